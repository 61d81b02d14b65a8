package infer

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Projection is the best linear projection of an effect on some columns (Semenova and
// Chernozhukov, 2021): the weighted least squares of its doubly robust scores.
type Projection struct{ *regression }

// NewProjection takes columns with a value for each row of the study, and the rows' weights.
// If one is constant or follows from the others, it returns the last such as redundant, and otherwise −1.
func NewProjection(columns [][]float64, weights []float64) (p Projection, redundant int) {
	const ridge, mostInflation = 1e-11, 1e8
	p, redundant = Projection{newRegression(columns, weights, ridge)}, -1
	for j := range columns {
		if p.precision.At(j, j) > mostInflation {
			redundant = j
		}
	}
	return p, redundant
}

// Of returns the intercept, and then the slope on each column. All the study's rows must be in use.
func (p Projection) Of(s *Scores, arm int) (coefficients []Estimate) {
	scores := make([]float64, len(s.Y))
	for i := range scores {
		scores[i] = s.Row(i).Effect(arm)
	}
	residuals := floats.SubTo(make([]float64, len(scores)), scores, p.combined(p.slopes(scores)))
	floats.AddConst(-stat.Mean(scores, p.weights), residuals)

	// Each coefficient is Σ w z Γ for some z, so a row's influence on it is w z times its residual.
	estimate := func(z []float64) Estimate {
		var value, squares float64
		for i, w := range p.weights {
			value, squares = value+w*z[i]*scores[i], squares+w*z[i]*z[i]
		}
		return s.ratio([]int{control, arm}, func(i int) term {
			leverage := z[i] * z[i] / squares
			return term{top: value*leverage + z[i]*residuals[i], bottom: leverage, slope: z[i] * effectTerm(s.Row(i), arm).slope}
		}).estimate()
	}
	atZero := floats.DivTo(make([]float64, len(p.means)), p.means, p.deviations)
	floats.Scale(-1, atZero)
	ofIntercept := p.combined(p.solved(atZero))
	floats.AddConst(1, ofIntercept)
	coefficients = append(coefficients, estimate(ofIntercept))
	for j, deviation := range p.deviations {
		unit := make([]float64, len(p.means))
		unit[j] = 1 / deviation
		coefficients = append(coefficients, estimate(p.combined(p.solved(unit))))
	}
	return coefficients
}
