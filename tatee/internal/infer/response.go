package infer

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Response is a partially linear model of a dose's curve, Y = g(D) + h(X), in which g is a line with a bend at each knot.
// Its coefficients are those of the outcome's residual on the residuals of the dose and of each bend (Robinson, 1988).
type Response struct {
	Doses, Knots []float64
	// Bends has, for each knot, max(D − knot, 0) less its expectation given the covariates.
	Bends [][]float64
	// Modifiers are functions of the covariates with which a straight slope may vary. Without
	// them, steeper rows that also get higher doses would be taken for a bend.
	Modifiers [][]float64
}

// Curve returns the mean outcome if every row had each of the given doses, and the p-value against
// a straight line. That is not tested if there are no knots, or too few clusters. All the study's rows must be in use.
func (r Response) Curve(s *Scores, at []float64) (means []Estimate, p float64, tested bool) {
	const ridge = 1e-9
	regressor, outcome := make([]float64, len(s.Y)), make([]float64, len(s.Y))
	for i, slope := range s.Slopes {
		regressor[i], outcome[i] = slope.Regressor, slope.Outcome
	}
	columns := append([][]float64{regressor}, r.Bends...)
	terms := len(columns)
	for _, modifier := range r.Modifiers {
		column, mean := make([]float64, len(modifier)), stat.Mean(modifier, s.Weight)
		for i, v := range modifier {
			column[i] = (v - mean) * regressor[i]
		}
		columns = append(columns, column)
	}
	fit := newRegression(columns, s.Weight, ridge)
	slopes, residuals := fit.slopes(outcome), fit.residuals(outcome)

	// basis gives the terms of g at a dose, on the scale of the standardised columns.
	basis := func(dose float64) []float64 {
		values := make([]float64, len(columns))
		values[0] = dose / fit.deviations[0]
		for k, knot := range r.Knots {
			values[1+k] = max(dose-knot, 0) / fit.deviations[1+k]
		}
		return values
	}
	// levels are the outcomes less g, and usual is the mean of the basis.
	levels, usual := make([]float64, len(s.Y)), make([]float64, len(columns))
	for i, dose := range r.Doses {
		own := basis(dose)
		levels[i] = s.Y[i] - floats.Dot(own, slopes)
		floats.AddScaled(usual, fit.weights[i], own)
	}
	for _, dose := range at {
		own := basis(dose)
		g, z := floats.Dot(own, slopes), fit.combined(fit.solved(floats.SubTo(own, own, usual)))
		means = append(means, s.ratio(nil, func(i int) term { return term{top: levels[i] + g + z[i]*residuals[i], bottom: 1, slope: 1 + z[i]} }).estimate())
	}

	var bends []ratio
	for k := 1; k < terms; k++ {
		unit := make([]float64, len(columns))
		unit[k] = 1
		bends = append(bends, fit.coefficient(s, fit.combined(fit.solved(unit)), outcome, residuals, func(int) float64 { return 1 }))
	}
	p, tested = allZero(bends)
	return means, p, tested
}
