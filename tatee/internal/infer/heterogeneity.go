package infer

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// mutual widens an estimate that compares predictions with outcomes. Each fold's
// rows helped to train the models that score the others, so chance agreement
// between two folds is counted from both sides. That multiplies the variance by
// between 1 and 2. With the allowance that every estimate has, this factor makes
// the test of a constant effect reject about one time in twenty, in simulations.
func mutual(e Estimate) Estimate {
	const factor = 1.17
	e.StandardError *= factor
	e.Lower, e.Upper = e.Value-factor*(e.Value-e.Lower), e.Value+factor*(e.Upper-e.Value)
	return e
}

// centredEffects returns each row's predicted effect less its fold's mean under
// overlap weights. Folds have different models, whose levels say nothing about
// who benefits.
func (s Sample) centredEffects() []float64 {
	sums, weights := map[int]float64{}, map[int]float64{}
	for _, r := range s.Rows {
		w := r.Propensity*(1-r.Propensity) + 1e-9
		sums[r.Fold], weights[r.Fold] = sums[r.Fold]+w*r.Effect, weights[r.Fold]+w
	}
	centred := make([]float64, len(s.Rows))
	for i, r := range s.Rows {
		centred[i] = r.Effect - sums[r.Fold]/weights[r.Fold]
	}
	return centred
}

// Calibration returns the slope of the effect on its prediction, and the
// one-sided p-value of that slope against zero. Predictions that differ by less
// than floor are rounding, and have no slope.
func (s Sample) Calibration(floor float64) (slope Estimate, p float64) {
	centred, level := s.centredEffects(), s.OverlapEffect().Value
	if slices.Max(centred)-slices.Min(centred) < floor {
		return Estimate{}, 1
	}
	slope = mutual(s.ratio(func(i int) (_, _ float64) {
		treatment, outcome := s.Rows[i].surprises()
		lever := treatment * centred[i]
		return lever * (outcome - level*treatment), lever * lever
	}))
	if !(slope.StandardError > 0) {
		return slope, 1
	}
	return slope, distuv.UnitNormal.Survival(slope.Value / slope.StandardError)
}

// Ranking lists the rows from the lowest predicted effect to the highest. Ties
// fall at random, since the order of a file may follow its outcome.
func (s Sample) Ranking(rng *rand.Rand) []int {
	centred, order := s.centredEffects(), rng.Perm(len(s.Rows))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(centred[i], centred[j]) })
	return order
}

// RankedATE is the ATE of rows that were chosen by their predicted effect.
func (s Sample) RankedATE() Estimate {
	e := s.ATE()
	if !e.HasInterval {
		return e
	}
	return mutual(e)
}

// Qini returns the gain from treating the highest-ranked share of rows over a
// random share, at each of the shares 0, 1/steps, ..., 1, and the area under that curve.
func (s Sample) Qini(ranking []int, steps int) (gains []Estimate, area Estimate) {
	n, mean := len(ranking), s.ATE().Value
	scores := make([]float64, n)
	for rank, i := range ranking {
		scores[rank] = s.score(s.Rows[i]) - mean
	}
	for step := range steps + 1 {
		top := step * n / steps
		gains = append(gains, mutual(s.ratio(func(rank int) (_, _ float64) {
			chosen := -float64(top) / float64(n)
			if rank >= n-top {
				chosen++
			}
			return chosen * scores[rank], 1
		})))
	}
	return gains, mutual(s.ratio(func(rank int) (_, _ float64) { return ((float64(rank)+0.5)/float64(n) - 0.5) * scores[rank], 1 }))
}
