package infer

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// regression is weighted least squares on some columns, and an intercept.
type regression struct {
	// z has a row for each column, standardised by its mean and deviation.
	z                 *mat.Dense
	means, deviations []float64
	// weights add up to 1.
	weights []float64
	// precision is the inverse of the columns' correlation matrix.
	precision mat.SymDense
}

// newRegression adds ridge to the diagonal of the correlations, which lets columns depend on each other.
func newRegression(columns [][]float64, weights []float64, ridge float64) *regression {
	r := &regression{z: mat.NewDense(len(columns), len(weights), nil), weights: floats.ScaleTo(make([]float64, len(weights)), 1/floats.Sum(weights), weights)}
	rooted := mat.NewDense(len(columns), len(weights), nil)
	for j, column := range columns {
		mean, deviation := stat.PopMeanStdDev(column, r.weights)
		if !(deviation > 1e-12*math.Abs(mean)) {
			deviation = math.Inf(1) // a constant becomes 0
		}
		r.means, r.deviations = append(r.means, mean), append(r.deviations, deviation)
		z, root := r.z.RawRowView(j), rooted.RawRowView(j)
		for k, v := range column {
			z[k] = (v - mean) / deviation
			root[k] = z[k] * math.Sqrt(r.weights[k])
		}
	}
	var correlation mat.SymDense
	correlation.SymOuterK(1, rooted)
	for j := range columns {
		correlation.SetSym(j, j, correlation.At(j, j)+ridge)
	}
	var cholesky mat.Cholesky
	cholesky.Factorize(&correlation)     // the ridge makes it positive definite
	_ = cholesky.InverseTo(&r.precision) // it only warns of a large condition number
	return r
}

// solved returns the precision times a vector.
func (r *regression) solved(v []float64) []float64 {
	var product mat.VecDense
	product.MulVec(&r.precision, mat.NewVecDense(len(v), v))
	return product.RawVector().Data
}

// slopes returns those of y on the standardised columns.
func (r *regression) slopes(y []float64) []float64 {
	weighted, covariances := floats.MulTo(make([]float64, len(y)), y, r.weights), make([]float64, len(r.means))
	for j := range covariances {
		covariances[j] = floats.Dot(r.z.RawRowView(j), weighted)
	}
	return r.solved(covariances)
}

// combined returns each row's sum of the standardised columns, times the coefficients.
func (r *regression) combined(coefficients []float64) []float64 {
	sums := make([]float64, len(r.weights))
	for j, c := range coefficients {
		floats.AddScaled(sums, c, r.z.RawRowView(j))
	}
	return sums
}

// residuals returns y less its fitted values.
func (r *regression) residuals(y []float64) []float64 {
	residuals := floats.SubTo(make([]float64, len(y)), y, r.combined(r.slopes(y)))
	floats.AddConst(-stat.Mean(y, r.weights), residuals)
	return residuals
}

// coefficient estimates one that is Σ w z y, over all of a study's rows. A row's influence on it
// is w z times its residual. slope says how far its y moves with its outcome.
func (r *regression) coefficient(s *Scores, z, y, residuals []float64, slope func(i int) float64) ratio {
	var value, squares float64
	for i, w := range r.weights {
		value, squares = value+w*z[i]*y[i], squares+w*z[i]*z[i]
	}
	return s.ratio([]int{control}, func(i int) term {
		leverage := z[i] * z[i] / squares
		return term{top: value*leverage + z[i]*residuals[i], bottom: leverage, slope: z[i] * slope(i)}
	})
}

// ownPart returns the part of each row's fitted value that is lost without the columns from first up to end,
// since the others cannot stand in for it. For that block J, its coefficients are P·J (P_JJ)⁻¹ slopes_J.
func (r *regression) ownPart(slopes []float64, first, end int) []float64 {
	padded := make([]float64, len(slopes))
	block := mat.NewVecDense(end-first, padded[first:end])
	_ = block.SolveVec(r.precision.SliceSym(first, end), mat.NewVecDense(end-first, slopes[first:end])) // as above
	return r.combined(r.solved(padded))
}
