package infer

import "gonum.org/v1/gonum/floats"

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
	residuals := p.residuals(scores)
	estimate := func(z []float64) Estimate {
		return p.coefficient(s, z, scores, residuals, func(i int) float64 { return effectTerm(s.Row(i), arm).slope }).estimate()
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
