package learn

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
)

// Slopes is a study whose effect is for one unit of an amount, once what the covariates predict is taken out.
// What is left is the R-learner's problem (Nie and Wager, 2021):
//
//	outcome = τ(x) × regressor + noise
//
// [Slopes.Design] puts it as one of two arms, so that every method can learn τ.
type Slopes struct {
	// Partial are the scores, but for each slope's Score, and for a dose its Top, which need τ.
	Partial *infer.Scores
	// variance is the regressor's, given the covariates.
	variance []float64
	// asTreated has, under an instrument, what is left of the outcome and of the treatment itself.
	asTreated []infer.Slope
	// Response is nil under an instrument. Explained is then 0, and otherwise the share of the dose's variance that the covariates explain.
	Response  *infer.Response
	Explained float64
}

var errOneSided = errors.New("too few rows or clusters have more of the treatment than their covariates predict, or too few have less")

// Design returns two arms whose effect is τ times unit, in the units of d's target. restore turns a target into an outcome.
//
// With r the regressor over unit, a row's arm is the sign of r, its target is outcome / 2|r|, and its weight is
// multiplied by r². So a target has the mean ±τ/2, and least squares is the R-loss. A baseline takes up what the first fit missed.
func (s *Slopes) Design(d design.Design, restore func(float32) float64) (_ design.Design, unit float64, _ error) {
	arms, unit := armsOf(s.Partial.Slopes, d, restore)
	if lacksAnArm(arms) {
		return arms, 0, errOneSided
	}
	if s.asTreated != nil {
		treated, treatedUnit := armsOf(s.asTreated, d, restore)
		for i := range treated.Target {
			treated.Target[i] *= float32(unit / treatedUnit)
		}
		arms.AsTreated = &treated
	}
	return arms, unit, nil
}

func armsOf(slopes []infer.Slope, d design.Design, restore func(float32) float64) (_ design.Design, unit float64) {
	// A row whose |r| is smaller says little, and its target would be wild.
	const leastSize = 0.125
	var products, squares, total float64
	outcomes, scale := make([]float64, len(d.Y)), restore(1)-restore(0)
	for i, slope := range slopes {
		outcomes[i] = (slope.Outcome - d.Y[i] + restore(d.Target[i])) / scale // as winsorised
		products += d.Weight[i] * slope.Regressor * outcomes[i]
		squares += d.Weight[i] * slope.Regressor * slope.Regressor
		total += d.Weight[i]
	}
	squares = max(squares, 1e-300)
	unit = 2 * math.Sqrt(squares/total) // two even arms differ by two of their standard deviations
	average := unit * products / squares

	arms := design.Design{Sample: d.Sample, X: d.X, Target: make([]float32, len(d.Y))}
	arms.Arm, arms.Weight, arms.Stratum = make([]int, len(d.Y)), make([]float64, len(d.Y)), nil
	for i, slope := range slopes {
		r := slope.Regressor / unit
		size := max(math.Abs(r), leastSize)
		// The average is taken out and put back, so that the floor on the size shrinks only the differences from it.
		arms.Target[i] = float32((outcomes[i]-average*r)/(2*size) + math.Copysign(0.5, r)*average)
		if arms.Weight[i] = d.Weight[i] * 4 * size * size; r > 0 {
			arms.Arm[i] = 1
		}
	}
	arms.Propensity, arms.Efficiency = slices.Repeat(arms.Shares(), len(d.Y)), d.EffectiveRows()/arms.EffectiveRows()
	return arms, unit
}

// Scores completes the scores, from those of the two arms, whose outcomes are in the units of τ.
//
//	Γ = τ + regressor / variance × (outcome − τ × regressor)
//
// Its mean is that of the true τ if either τ or the variance is right.
func (s *Slopes) Scores(ofArms *infer.Scores) *infer.Scores {
	scores := *s.Partial
	scores.Fold, scores.Slopes = ofArms.Fold, slices.Clone(s.Partial.Slopes)
	effects := make([]float64, len(scores.Slopes))
	for i := range scores.Slopes {
		slope, mu := &scores.Slopes[i], ofArms.Row(i).Mu
		riesz := slope.Regressor / s.variance[i]
		effects[i] = mu[1] - mu[control]
		slope.Score = effects[i] + riesz*(slope.Outcome-effects[i]*slope.Regressor)
		if !scores.Instrumented {
			slope.Top, slope.Bottom, slope.Riesz = slope.Score, 1, riesz
		}
	}
	if s.Response != nil {
		s.Response.Modifiers = append(s.Response.Modifiers[:1], effects)
	}
	return &scores
}

// standardised returns values as a target, and the function that restores one.
func standardised(values, weights []float64) ([]float32, func(float64) float64) {
	mean, deviation := stat.PopMeanStdDev(values, weights)
	target := make([]float32, len(values))
	for i, v := range values {
		target[i] = float32((v - mean) / max(deviation, 1e-300))
	}
	return target, func(v float64) float64 { return mean + deviation*v }
}
