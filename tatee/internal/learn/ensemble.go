package learn

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// An ensemble is a blend of candidates, with the weights that predict out-of-fold rows best (Breiman, 1996).

// residualProducts holds Σ w r_j r_k over some rows, where r_j is the residual of candidate j.
// A blend with the weights b has the squared error bᵀ P b on those rows.
type residualProducts struct {
	*mat.SymDense
	// weight and squaredWeight are Σ w and Σ w².
	weight, squaredWeight float64
}

func newResidualProducts(candidates int) *residualProducts {
	return &residualProducts{SymDense: mat.NewSymDense(candidates, nil)}
}

// observe adds a row, with each candidate's residual.
func (p *residualProducts) observe(residuals []float64, w float64) {
	for j, a := range residuals {
		for k, b := range residuals[:j+1] {
			p.SetSym(j, k, p.At(j, k)+w*a*b)
		}
	}
	p.weight, p.squaredWeight = p.weight+w, p.squaredWeight+w*w
}

// residualsOf fills dst with the candidates' errors in one column of a row, whose truth is y.
func residualsOf(dst []float64, candidates []matrix.Matrix, row, column int, y float32) []float64 {
	for k, candidate := range candidates {
		dst[k] = float64(candidate.Row(row)[column] - y)
	}
	return dst
}

func (p *residualProducts) add(more *residualProducts) {
	p.AddSym(p.SymDense, more.SymDense)
	p.weight, p.squaredWeight = p.weight+more.weight, p.squaredWeight+more.squaredWeight
}

// outcomeProducts returns the products of the candidates' errors in the outcomes of the given rows.
func outcomeProducts(d design.Design, candidates []matrix.Matrix, rows []int) *residualProducts {
	p, residuals := newResidualProducts(len(candidates)), make([]float64, len(candidates))
	for _, i := range rows {
		p.observe(residualsOf(residuals, candidates, i, d.Arm[i], d.Target[i]), d.Weight[i])
	}
	return p
}

// meanSquares returns each candidate's own mean squared error.
func (p *residualProducts) meanSquares() []float64 {
	errors := make([]float64, p.SymmetricDim())
	for j := range errors {
		errors[j] = p.At(j, j) / max(p.weight, 1e-300)
	}
	return errors
}

// bestWeights returns the weights b, not negative and adding up to 1, that minimise bᵀ P b + ridge |b|².
func (p *residualProducts) bestWeights(ridge float64) []float64 {
	count := p.SymmetricDim()
	rows := make([][]float64, count)
	for j := range rows {
		rows[j] = mat.Row(nil, j, p)
		rows[j][j] += ridge
	}
	// Move weight between each pair in turn, exactly.
	weights := slices.Repeat([]float64{1 / float64(count)}, count)
	for range 100 {
		for j := range weights {
			for k := range j {
				if curvature := rows[j][j] + rows[k][k] - 2*rows[j][k]; curvature > 1e-12*p.weight {
					move := (floats.Dot(rows[k], weights) - floats.Dot(rows[j], weights)) / curvature
					move = min(max(move, -weights[j]), weights[k])
					weights[j], weights[k] = weights[j]+move, weights[k]-move
				}
			}
		}
	}
	return weights
}

// steadyWeights is for few rows. It is the posterior mode under a normal prior with the
// mean and variance of weights that are uniform on the simplex: for c candidates, a
// ridge of c (c + 1) times the noise of one effective row. With no rows the weights are equal.
func (p *residualProducts) steadyWeights() []float64 {
	c := float64(p.SymmetricDim())
	return p.bestWeights(c * (c + 1) * p.rowNoise())
}

// rowNoise is the best candidate's squared error in one effective row.
func (p *residualProducts) rowNoise() float64 {
	return p.squaredWeight / max(p.weight, 1e-300) * slices.Min(p.meanSquares())
}

// weightsNear is the posterior mode under a prior that gives all the weight to a favourite. Each
// other's is normal about 0, with its own deviation, which may be 0. With no rows the favourite has it all.
func (p *residualProducts) weightsNear(favourite int, deviations []float64) []float64 {
	penalised := newResidualProducts(p.SymmetricDim())
	penalised.add(p)
	for k, deviation := range deviations {
		if k != favourite {
			penalised.SetSym(k, k, p.At(k, k)+(p.rowNoise()+1e-9)/(deviation*deviation+1e-9))
		}
	}
	return penalised.bestWeights(0)
}

// weighted returns the sum of the formulas that have weight.
func weighted(weights []float32, terms []*formula.Formula) *formula.Formula {
	var keptWeights []float32
	var kept []*formula.Formula
	for k, w := range weights {
		if w > 0 {
			keptWeights, kept = append(keptWeights, w), append(kept, terms[k])
		}
	}
	return formula.Sum(keptWeights, kept...)
}

// blendInto writes the blend of the candidates' predictions for the given rows.
func blendInto(dst matrix.Matrix, candidates []matrix.Matrix, weights []float64, rows []int) {
	for _, i := range rows {
		blended := dst.Row(i)
		clear(blended)
		for c, candidate := range candidates {
			for j, v := range candidate.Row(i) {
				blended[j] += float32(weights[c]) * v
			}
		}
	}
}

// withoutEach returns, for each part, the products of all the others.
func withoutEach(parts []*residualProducts) []*residualProducts {
	others := make([]*residualProducts, len(parts))
	for k, own := range parts {
		others[k] = newResidualProducts(own.SymmetricDim())
		for _, p := range parts {
			if p != own {
				others[k].add(p)
			}
		}
	}
	return others
}

// blendOutcomes blends out-of-fold outcomes. A row's weights come from the other
// clusters of its own fold. Those of other folds would not do, since the models that
// predict them have learnt from the row's outcome.
func blendOutcomes(d design.Design, folds design.Folds, candidates []matrix.Matrix) matrix.Matrix {
	const partsOfAFold = 10
	blended := matrix.New(d.X.Rows, d.Arms)
	for k := range folds.Count {
		parts := make([][]int, partsOfAFold)
		for _, i := range folds.In(k) {
			part := d.Cluster[i] % partsOfAFold
			parts[part] = append(parts[part], i)
		}
		var products []*residualProducts
		for _, rows := range parts {
			products = append(products, outcomeProducts(d, candidates, rows))
		}
		for part, others := range withoutEach(products) {
			blendInto(blended, candidates, others.steadyWeights(), parts[part])
		}
	}
	return blended
}

// blendPropensities blends out-of-fold propensities, which no outcome has touched,
// by their Brier score in the other folds. It also blends the candidates' fits, for each fold.
func blendPropensities(d design.Design, folds design.Folds, candidates []matrix.Matrix, fits [][]*formula.Formula) (matrix.Matrix, []*formula.Formula) {
	products, residuals := make([]*residualProducts, folds.Count), make([]float64, len(candidates))
	for k := range products {
		products[k] = newResidualProducts(len(candidates))
	}
	for arm := 1; arm < d.Arms; arm++ {
		indicators := inArm(d, arm)
		for _, i := range d.Rows {
			products[folds.Of[i]].observe(residualsOf(residuals, candidates, i, arm, indicators[i]), d.Weight[i])
		}
	}
	blended, blends := matrix.New(d.X.Rows, d.Arms), make([]*formula.Formula, folds.Count)
	for k, others := range withoutEach(products) {
		weights := others.bestWeights(0)
		blendInto(blended, candidates, weights, folds.In(k))
		shares, terms := make([]float32, len(fits)), make([]*formula.Formula, len(fits))
		for c, w := range weights {
			shares[c], terms[c] = float32(w), fits[c][k]
		}
		blends[k] = weighted(shares, terms)
	}
	return blended, blends
}
