package learn

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// partialler cross-fits regressions over one set of folds.
type partialler struct {
	run   *Run
	folds design.Folds
}

// expected returns each row's expected value, given the inputs of d.
func (p partialler) expected(ctx context.Context, stage string, d design.Design, values []float64, learners []Learner) ([]float64, error) {
	target, restore := standardised(values, d.Weight)
	expected, err := regress(ctx, p.run, stage, d, p.folds, target, learners)
	for i, v := range expected {
		expected[i] = restore(v)
	}
	return expected, err
}

// Dose takes from the dose and from the outcome what the covariates predict of each. restore turns a target into an outcome.
func (m Auto) Dose(ctx context.Context, run *Run, d design.Design, doses []float64, restore func(float32) float64) (*Slopes, error) {
	p, learners := partialler{run, d.Folds(run.rng("folds of doses", 0), m.folds(d))}, propensityLearners(d, foldBudget(len(d.Rows)))
	usual, err := p.expected(ctx, "doses", d, doses, learners)
	if err != nil {
		return nil, err
	}
	sizes := make([]float64, len(doses))
	for i, dose := range doses {
		sizes[i] = math.Abs(dose - usual[i])
	}
	outcomes, err := p.meanOutcomes(ctx, d, doses, usual, restore)
	if err != nil {
		return nil, err
	}
	spreads, err := p.expected(ctx, "spreads of doses", d, sizes, learners)
	if err != nil {
		return nil, err
	}

	s := &Slopes{Partial: evenScores(d), variance: variances(sizes, spreads, d.Weight)}
	for i, dose := range doses {
		s.Partial.Slopes = append(s.Partial.Slopes, infer.Slope{Regressor: dose - usual[i], Outcome: d.Y[i] - outcomes[i]})
		s.Partial.Mu = append(s.Partial.Mu, outcomes[i], outcomes[i])
	}
	s.Explained = 1 - stat.MomentAbout(2, sizes, 0, d.Weight)/stat.PopVariance(doses, d.Weight)
	s.Response, err = p.response(ctx, withInputs(d, usual, spreads), doses, usual)
	return s, err
}

// meanOutcomes returns each row's expected outcome at its usual dose. It learns the outcome less a rough slope times
// the dose, which is less noisy. An error in the usual dose then enters both residuals alike, and cancels.
func (p partialler) meanOutcomes(ctx context.Context, d design.Design, doses, usual []float64, restore func(float32) float64) ([]float64, error) {
	rest, residuals := make([]float64, len(doses)), floats.SubTo(make([]float64, len(doses)), doses, usual)
	for i := range rest {
		rest[i] = restore(d.Target[i])
	}
	_, slope := stat.LinearRegression(residuals, rest, d.Weight, false)
	if math.IsNaN(slope) { // the covariates decide the dose
		slope = 0
	}
	floats.AddScaled(rest, -slope, doses)
	// The usual dose is no input: the errors of the two would then go together, and their product is the bias.
	outcomes, err := p.expected(ctx, "mean outcomes", d, rest, meanLearners(d))
	if err == nil {
		floats.AddScaled(outcomes, slope, usual)
	}
	return outcomes, err
}

// meanLearners returns the candidates for an outcome's mean: those for a propensity, with longer chains.
func meanLearners(d design.Design) []Learner {
	learners := propensityLearners(d, foldBudget(len(d.Rows)))
	for k, learner := range learners {
		if _, isSplines := learner.(splineLearner); isSplines {
			learners[k] = splineLearner{foldBudget(len(d.Rows)).splines}
		}
	}
	return learners
}

// withInputs returns the design whose inputs are the given columns, standardised.
func withInputs(d design.Design, columns ...[]float64) design.Design {
	d.X = matrix.New(d.X.Rows, len(columns))
	for j, column := range columns {
		values, _ := standardised(column, d.Weight)
		for i, v := range values {
			d.X.Row(i)[j] = v
		}
	}
	return d
}

// evenScores returns those of a sample whose arms stand only for its lower and higher doses.
func evenScores(d design.Design) *infer.Scores {
	s := infer.Scores{Sample: d.Sample, Propensity: slices.Repeat([]float64{0.5}, 2*len(d.Y))}
	s.Stratum = nil
	return s.Select(d.Rows)
}

// variances turns the expected sizes of some residuals into their variances. The sizes were
// learnt instead, since squares have long tails. None is taken to be under a tenth of the usual.
func variances(sizes, expected, weights []float64) []float64 {
	floor, all, ratios := stat.Mean(sizes, weights)*math.Sqrt(0.1), make([]float64, len(sizes)), make([]float64, len(sizes))
	for i, size := range expected {
		all[i] = math.Pow(max(size, floor, 1e-100), 2)
		ratios[i] = sizes[i] * sizes[i] / all[i]
	}
	factor := max(stat.Mean(ratios, weights), 1e-100)
	for i := range all {
		all[i] *= factor
	}
	return all
}

// response puts knots at the doses' quartiles. Each bend is predicted from d's inputs, which are the dose's mean and spread.
func (p partialler) response(ctx context.Context, d design.Design, doses, usual []float64) (*infer.Response, error) {
	sorted := slices.Sorted(slices.Values(doses))
	n, r := len(sorted), &infer.Response{Doses: doses, Modifiers: [][]float64{usual}}
	for _, knot := range slices.Compact([]float64{sorted[n/4], sorted[n/2], sorted[3*n/4]}) {
		// A bend needs rows on each side of it.
		if knot <= sorted[design.LeastPerArm-1] || knot >= sorted[n-design.LeastPerArm] {
			continue
		}
		bend := make([]float64, n)
		for i, dose := range doses {
			bend[i] = max(dose-knot, 0)
		}
		expected, err := p.expected(ctx, fmt.Sprint("bend ", len(r.Knots)+1), d, bend, []Learner{Constant{}, sampledLearner{Quadratic{}, linearRows}})
		if err != nil {
			return nil, err
		}
		for i := range bend {
			bend[i] -= expected[i]
		}
		r.Knots, r.Bends = append(r.Knots, knot), append(r.Bends, bend)
	}
	return r, nil
}
