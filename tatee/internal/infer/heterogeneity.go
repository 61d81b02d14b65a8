package infer

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// The questions in this file check predicted effects against outcomes. They hold
// only if each fold's predictions come from the folds before it, which is sequential
// validation (Wager, 2024). Each fold's error then has mean zero given the earlier
// ones, so the errors are uncorrelated and their sum is near normal. Under plain
// cross-fitting two folds would predict each other, and count chance agreement twice.

// TestSize is the chance that the test of a constant effect rejects a true one.
const TestSize = 0.05

// centred returns each row's predicted effect less its fold's mean under overlap
// weights. Folds have different models, whose levels say nothing about who benefits.
func centred(s *Scores, arm int, predicted []float64) []float64 {
	folds := slices.Max(s.Fold) + 1
	sums, weights := make([]float64, folds), make([]float64, folds)
	for _, i := range s.Rows {
		r := s.Row(i)
		w := s.Weight[i] * (r.Propensity[control]*r.PairPropensity(arm) + 1e-9)
		sums[s.Fold[i]] += w * predicted[i]
		weights[s.Fold[i]] += w
	}
	differences := make([]float64, len(predicted))
	for _, i := range s.Rows {
		differences[i] = predicted[i] - sums[s.Fold[i]]/weights[s.Fold[i]]
	}
	return differences
}

// Calibration returns the slope of the effect on its prediction, and the one-sided
// p-value of that slope against zero. The interval is the one that goes with the
// test: it lies above zero just when p is under [TestSize], so its level is 90%.
//
// The slope is that of the outcome's residual on the treatment's residual times the
// centred prediction (Chernozhukov, Demirer, Duflo and Fernández-Val, 2018). A fold
// weighs in proportion to the number of folds that its model learnt from.
// Predictions that differ by less than floor are rounding, and have no slope.
func Calibration(s *Scores, arm int, predicted []float64, floor float64) (slope Estimate, p float64) {
	differences, level := centred(s, arm, predicted), OverOverlap(arm).Of(s).Value
	if slices.Max(differences)-slices.Min(differences) < floor {
		return Estimate{}, 1
	}
	r := s.ratio([]int{control, arm}, func(i int) term {
		treatment, outcome := s.Row(i).Partialled(arm)
		regressor := treatment * differences[i]
		weighted := float64(s.Fold[i]) * regressor
		return term{top: weighted * (outcome - level*treatment), bottom: weighted * regressor, slope: weighted}
	})
	if r.freedom == 0 || !(r.standardError() > 0) {
		return Estimate{Value: r.value}, 1
	}
	const confidence = 1 - 2*TestSize
	slope = r.interval(confidence)
	slope.Level = confidence
	return slope, r.studentsT().Survival(r.value / r.standardError())
}

// Ranks returns the share of the rows' weight that has a lower predicted effect than
// each row, counting half of the row's own. Ties fall at random, since the order of
// a file may follow its outcome.
func Ranks(s *Scores, arm int, predicted []float64, rng *rand.Rand) []float64 {
	differences, order := centred(s, arm, predicted), slices.Clone(s.Rows)
	rng.Shuffle(len(order), func(j, k int) { order[j], order[k] = order[k], order[j] })
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(differences[i], differences[j]) })
	ranks, below := make([]float64, len(predicted)), 0.0
	for _, i := range order {
		ranks[i] = below + s.Weight[i]/2
		below += s.Weight[i]
	}
	for _, i := range order {
		ranks[i] /= below
	}
	return ranks
}

// Qini returns the gain from treating the highest-ranked share of rows over a
// random share, at each of the shares 0, 1/steps, ..., 1, and the area under that
// curve (Yadlowsky et al., 2021). With Γ a row's score, and u its rank, they are
//
//	mean (1{u > 1 − share} − share) (Γ − ATE)  and  mean (u − 1/2) (Γ − ATE)
func Qini(s *Scores, arm int, ranks []float64, steps int) (gains []Estimate, area Estimate) {
	mean := OverAll(arm).Of(s).Value
	effects := make([]struct{ top, slope float64 }, len(ranks))
	for _, i := range s.Rows {
		t := effectTerm(s.Row(i), arm)
		effects[i].top, effects[i].slope = t.top, t.slope
	}
	weighted := func(priority func(rank float64) float64) Estimate {
		return s.ratio([]int{control, arm}, func(i int) term {
			w := priority(ranks[i])
			return term{top: w * (effects[i].top - mean), bottom: 1, slope: w * effects[i].slope}
		}).estimate()
	}
	for step := range steps + 1 {
		share := float64(step) / float64(steps)
		gains = append(gains, weighted(func(rank float64) float64 { return indicator(rank > 1-share) - share }))
	}
	return gains, weighted(func(rank float64) float64 { return rank - 0.5 })
}
