// Package infer turns cross-fitted nuisances into doubly robust estimates with
// standard errors. Everything is in the outcome's units.
package infer

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Estimate is a number with its standard error and 95% interval.
type Estimate struct {
	Value, StandardError, Lower, Upper float64
	HasInterval                        bool
}

// Row is an observation, and what models that never saw it predict for it.
type Row struct {
	Treated, Y float64
	Mu         [2]float64
	Propensity float64
	// Effect is the prediction of the model under study, and Fold the fold that held the row out.
	Effect float64
	Fold   int
}

func (r Row) residual() float64 { return r.Y - r.Mu[int(r.Treated)] }

// Sample is the rows of a study.
type Sample struct {
	Rows []Row
	// Bound keeps propensities away from 0 and 1 where they are inverted.
	Bound float64
}

// NewSample chooses the bound. It shrinks as the rows grow, so that the bias it
// causes vanishes faster than the standard error, and stays under the share of
// the smaller arm.
func NewSample(rows []Row) Sample {
	n, treated := float64(len(rows)), 0.0
	for _, r := range rows {
		treated += r.Treated
	}
	return Sample{rows, min(5/(math.Sqrt(n)*math.Log(n)), 0.05, min(treated, n-treated)/n/4)}
}

// Weight returns the inverse of the bounded chance of the row's own arm.
func (s Sample) Weight(r Row) float64 {
	return 1 / max(r.Treated*r.Propensity+(1-r.Treated)*(1-r.Propensity), s.Bound)
}

// score is the row's doubly robust estimate of its own effect.
func (s Sample) score(r Row) float64 {
	return r.Mu[1] - r.Mu[0] + (2*r.Treated-1)*s.Weight(r)*r.residual()
}

// ratio estimates sum(top)/sum(bottom), where terms gives the two for each row.
// With fewer than two rows in an arm it has no interval.
func (s Sample) ratio(terms func(i int) (top, bottom float64)) Estimate {
	var tops, bottoms, treated, squares, fourths float64
	for i, r := range s.Rows {
		top, bottom := terms(i)
		tops, bottoms, treated = tops+top, bottoms+bottom, treated+r.Treated
	}
	if !(bottoms > 0) {
		return Estimate{}
	}
	value, n := tops/bottoms, float64(len(s.Rows))
	freedom := min(treated, n-treated) - 1
	if freedom < 1 {
		return Estimate{Value: value}
	}
	for i := range s.Rows {
		top, bottom := terms(i)
		influence := (top - value*bottom) / bottoms
		squares, fourths = squares+influence*influence, fourths+influence*influence*influence*influence
	}
	// When a few heavy rows make most of the variance, it is known from those few (Satterthwaite).
	if effective := squares * squares / fourths; effective >= 1 && effective < freedom {
		freedom = effective
	}
	// The influence function leaves out the nuisances' own error, which fades as rows grow.
	standardError := math.Sqrt(squares*n/(n-1)) * (1 + 1/math.Sqrt(n))
	half := standardError * distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
	return Estimate{value, standardError, value - half, value + half, true}
}

// ATE is the average effect: augmented inverse-propensity weighting.
func (s Sample) ATE() Estimate {
	return s.ratio(func(i int) (_, _ float64) { return s.score(s.Rows[i]), 1 })
}

// ATT is the average effect among the treated.
func (s Sample) ATT() Estimate {
	return s.ratio(func(i int) (_, _ float64) {
		r := s.Rows[i]
		if r.Treated == 1 {
			return r.Y - r.Mu[0], 1
		}
		return -r.Propensity * s.Weight(r) * r.residual(), 0
	})
}

// OverlapEffect is the effect weighted by π(1-π): the slope of the outcome's
// surprise on the treatment's. It inverts no propensity.
func (s Sample) OverlapEffect() Estimate {
	return s.ratio(func(i int) (_, _ float64) {
		treatment, outcome := s.Rows[i].surprises()
		return treatment * outcome, treatment * treatment
	})
}

// surprises returns the treatment and the outcome, each less what the covariates predict.
func (r Row) surprises() (treatment, outcome float64) {
	return r.Treated - r.Propensity, r.Y - r.Mu[0] - r.Propensity*(r.Mu[1]-r.Mu[0])
}

// Select keeps the given rows, and the bound.
func (s Sample) Select(rows []int) Sample {
	kept := make([]Row, len(rows))
	for k, i := range rows {
		kept[k] = s.Rows[i]
	}
	return Sample{kept, s.Bound}
}
