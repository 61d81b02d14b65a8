package infer

// This file says which averages the data can support. Where some rows had no real
// chance of an arm, their outcome under it is the model's guess. A standard error
// knows nothing of that guess, so an average over many such rows gets no interval.

// extrapolated reports whether too many of the rows for which among holds had a chance of an arm that is under the bound.
// Among few rows it takes a third of them, since an estimated chance is then noisy. Among many it takes a tenth.
func extrapolated(s *Scores, arm int, among func(Row) bool) bool {
	var weight, extremeWeight float64
	extremeRows := 0
	for _, i := range s.Rows {
		if r := s.Row(i); among(r) {
			weight += s.Weight[i]
			if r.Propensity[arm] < s.Clip.Bound {
				extremeWeight, extremeRows = extremeWeight+s.Weight[i], extremeRows+1
			}
		}
	}
	return extremeWeight > weight/3 || extremeRows >= 100 && extremeWeight > weight/10
}

// SupportsMean reports whether the mean outcome of all the rows under an arm can be estimated.
func SupportsMean(s *Scores, arm int) bool {
	return !extrapolated(s, arm, func(Row) bool { return true })
}

// SupportsATE reports whether a treatment's average effect over all the rows can be estimated.
func SupportsATE(s *Scores, arm int) bool { return SupportsMean(s, control) && SupportsMean(s, arm) }

// SupportsATT reports whether its average effect on the rows that had it can be estimated.
func SupportsATT(s *Scores, arm int) bool {
	return !extrapolated(s, control, func(r Row) bool { return r.Arm == arm })
}

// FollowsARule reports whether the covariates all but decide between a treatment and the control,
// so that no average can be estimated. It is asked only where the ATE is not supported.
//
// If rows near the boundary could go either way, the squared residuals of the treatment
// add up to Σ e (1 − e), for chances e. Under a rule the model's chances only blur a sharp
// line, and the ratio falls to 2 ln 2 − 1 = 0.39 for a logistic curve. The limit is halfway.
// Residuals worth under five rows at even chances leave nothing to compare, either.
func FollowsARule(s *Scores, arm int) bool {
	var observed, expected float64
	for _, i := range s.Rows {
		if r := s.Row(i); r.Arm == arm || r.Arm == control {
			residual, _ := r.Partialled(arm)
			e := r.PairPropensity(arm)
			observed, expected = observed+residual*residual, expected+e*(1-e)
		}
	}
	return observed < 0.7*expected || observed < 5*0.25
}

// WithoutInterval returns the estimate as one that cannot be vouched for.
func (e Estimate) WithoutInterval() Estimate { return Estimate{Value: e.Value} }
