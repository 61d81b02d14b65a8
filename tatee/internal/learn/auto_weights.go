package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// byConstant is the candidate after the outcome models: the splines, with each effect replaced by its mean.
const byConstant = outcomeModels

// Candidate is a model's standing in the ensemble.
type Candidate struct {
	Name string `json:"name"`
	// Error is its root mean squared error on out-of-fold rows.
	Error  float64 `json:"error"`
	Weight float64 `json:"weight"`
}

// Candidates describes those of the nuisances that CrossFit gave. It leaves out a network that was never trained.
func (n *Nuisances) Candidates() (candidates []Candidate) {
	for k, name := range [...]string{bySplines: "splines", byRival: "network", byLinear: "linear", byConstant: "constant effect"} {
		if k != byRival || n.hasRival() {
			candidates = append(candidates, Candidate{name, math.Sqrt(n.standing.meanSquares[k]), n.standing.weights[k]})
		}
	}
	return candidates
}

func (n *Nuisances) hasRival() bool {
	return slices.ContainsFunc(n.fits[byRival], func(f *formula.Formula) bool { return f != nil })
}

// standing has each candidate's weight in the final model, and its mean squared error in the outcomes.
type standing struct{ weights, meanSquares []float64 }

// priorDeviations are those of each candidate's weight about 0. The splines have already weighed the evidence,
// and a loss on out-of-fold rows is noisy, so they are the favourite. A network or a linear model does not
// shrink an effect's variation, and so is a rival only where that is plain enough for a network to be trained.
func priorDeviations(hasRival bool) []float64 {
	if hasRival {
		return []float64{byRival: 1, byLinear: 1, byConstant: 0.4}
	}
	return []float64{byConstant: 0.4}
}

// likeness narrows those priors where the folds' splines had far fewer rows than the final ones will,
// and so understate them. It is the square of their share of the rows, over the usual four fifths.
func likeness(rows, folds int) float64 {
	seen := min(float64(foldBudget(rows).splines.MostRows)/float64(rows), 1-1/float64(folds))
	ratio := min(seen/0.8, 1)
	return ratio * ratio
}

// weigh finds the candidates' standing on out-of-fold rows.
//
// The error in outcomes hardly sees an effect beside a large baseline. The R-loss (Nie and Wager, 2021)
// sees only the effect, since it gives every candidate the same baseline m:
//
//	Σ w (Y − m − Σ (1{A = a} − π(a)) μ(a))²,  where μ is the candidate's outcomes
//
// But it is blind wherever the arms do not overlap. So where a network competes, both losses have a say.
func (n *Nuisances) weigh(d design.Design) standing {
	const leastWeight = 0.05 // a candidate with less is not worth its time
	candidates := append(slices.Clip(n.candidates), withMeanEffects(d, n.Folds, n.candidates[bySplines]))
	rLoss, residuals := newResidualProducts(len(candidates)), make([]float64, len(candidates))
	for _, i := range d.Rows {
		baseline := n.expected(d, i, n.Outcomes)
		for k, mu := range candidates {
			residuals[k] = float64(d.Target[i]-mu.Row(i)[d.Arm[i]]) + n.expected(d, i, mu) - baseline
		}
		rLoss.observe(residuals, d.Weight[i])
	}
	outcomeLoss, deviations := outcomeProducts(d, candidates, d.Rows), priorDeviations(n.hasRival())
	// The splines see each covariate in bins. With almost no noise, what a bin hides is most of their error, and leaks into the effect.
	errors := outcomeLoss.meanSquares()
	linearIsCloser := errors[byLinear] < errors[bySplines]/2
	if linearIsCloser {
		deviations[byLinear] = 1
	}
	floats.Scale(likeness(len(d.Rows), n.Folds.Count), deviations)
	weights := rLoss.weightsNear(bySplines, deviations)
	if n.hasRival() || linearIsCloser {
		floats.Add(weights, outcomeLoss.weightsNear(bySplines, deviations))
		// Part of what blending gains on the folds is to average out the noise of single fits. The final
		// splines and network are each a mean of several already, so squaring gives the better one more.
		floats.Mul(weights, weights)
		floats.Scale(1/floats.Sum(weights), weights)
	}
	for k, w := range weights {
		if k != bySplines && w < leastWeight {
			weights[bySplines], weights[k] = weights[bySplines]+w, 0
		}
	}
	return standing{weights, errors}
}

// expected returns Σ π(a) μ(a), a row's outcome before its arm is known.
func (n *Nuisances) expected(d design.Design, row int, mu matrix.Matrix) float64 {
	var sum, total float64
	for arm, outcome := range mu.Row(row) {
		var chance float64
		if d.Propensity != nil {
			chance = d.Propensity[row*d.Arms+arm]
		} else {
			chance = max(float64(n.Propensity.Row(row)[arm]), 1e-12)
		}
		sum, total = sum+chance*float64(outcome), total+chance
	}
	return sum / total
}

// meanEffects returns each treatment's weighted mean effect over the rows. outcomes gives those of the k-th of them.
func meanEffects(d design.Design, rows []int, outcomes func(k int) []float32) []float32 {
	sums, total := make([]float64, d.Arms), 0.0
	for k, i := range rows {
		for arm, y := range outcomes(k) {
			sums[arm] += d.Weight[i] * float64(y)
		}
		total += d.Weight[i]
	}
	floats.Scale(1/total, sums)
	effects := make([]float32, d.Arms)
	for arm, mean := range sums {
		effects[arm] = float32(mean - sums[control])
	}
	return effects
}

// withMeanEffects gives each row the mean effects of its fold. Like [withEffects], it keeps the row's mean outcome.
func withMeanEffects(d design.Design, folds design.Folds, outcomes matrix.Matrix) matrix.Matrix {
	flat, shares := matrix.New(outcomes.Rows, outcomes.Cols), d.Shares()
	for fold := range folds.Count {
		rows := folds.In(fold)
		effects := meanEffects(d, rows, func(k int) []float32 { return outcomes.Row(rows[k]) })
		for _, i := range rows {
			var untreated float32
			for arm, y := range outcomes.Row(i) {
				untreated += float32(shares[arm]) * (y - effects[arm])
			}
			for arm, effect := range effects {
				flat.Row(i)[arm] = untreated + effect
			}
		}
	}
	return flat
}

// shrink moves a model's effects toward their means: it blends the model and its constant effects in the given proportions.
func shrink(outcomes *formula.Formula, d design.Design, own, constant float64) (*formula.Formula, error) {
	if constant == 0 {
		return outcomes, nil
	}
	rows := spaced(d.Rows, 20_000)
	predicted, err := outcomes.Rows(d.X, rows)
	if err != nil {
		return nil, err
	}
	same, share := formula.Chain(), float32(constant/(own+constant))
	flat := withEffects(same, formula.Constant(meanEffects(d, rows, predicted.Row)[1:]...), d.Shares())
	return formula.Chain(outcomes, formula.Sum([]float32{1 - share, share}, same, flat)), nil
}
