package tatee

import "slices"

// Estimate is a number with its standard error and 95% interval. HasInterval is
// false where there are too few rows for one, or the method gives none.
type Estimate struct {
	Value         float64 `json:"value"`
	StandardError float64 `json:"standard_error"`
	Lower         float64 `json:"lower"`
	Upper         float64 `json:"upper"`
	HasInterval   bool    `json:"has_interval"`
}

// Analysis answers the questions around a fit, in the outcome's units. It rests
// on predictions that were each made without their own row, and its effects are
// doubly robust. Every number in it is finite.
type Analysis struct {
	Contrast
	// Candidates are the outcome models that were stacked.
	Candidates []Candidate `json:"candidates"`
}

// Contrast compares a treatment with the control.
type Contrast struct {
	// ATE is the average effect, and ATT that among the treated.
	ATE Estimate `json:"ate"`
	ATT Estimate `json:"att"`
	// OverlapEffect weighs each row by π(1-π), where π is its chance of treatment.
	// It stays reliable where the arms barely overlap.
	OverlapEffect Estimate `json:"overlap_effect"`

	// Quantiles are the effects in fifths of the rows, from the lowest predicted
	// effect to the highest. A small table has fewer.
	Quantiles []Group `json:"quantiles"`
	// By is the column that Config.By named, and Groups are the effects within
	// its levels, or within ranges of its values.
	By     string  `json:"by,omitempty"`
	Groups []Group `json:"groups,omitempty"`

	Heterogeneity Heterogeneity `json:"heterogeneity"`
	Overlap       Overlap       `json:"overlap"`
	// Balance lists the covariates, least balanced first.
	Balance []Imbalance `json:"balance"`
	// Drivers lists the covariates by how much the predicted effect depends on them, most first.
	Drivers []Driver `json:"drivers"`
}

// Group is the average effect among some rows.
type Group struct {
	Label string `json:"label"`
	Rows  int    `json:"rows"`
	// Predicted is the mean of the model's predictions, and Effect what the rows'
	// outcomes show. If the group lacks an arm, Effect has no interval.
	Predicted float64  `json:"predicted"`
	Effect    Estimate `json:"effect"`
}

// Heterogeneity says whether the differences in predicted effect are real.
type Heterogeneity struct {
	// Slope is that of the observed effect on the predicted one: 1 if the
	// predictions are calibrated, and 0 if they are noise.
	Slope Estimate `json:"slope"`
	// P is the one-sided p-value against the effect being constant, and Detected
	// says that it is under 0.05.
	P        float64 `json:"p"`
	Detected bool    `json:"detected"`
	// Curve is the Qini curve, from share 0 to share 1, and Qini the area under it.
	Curve []QiniPoint `json:"curve"`
	Qini  Estimate    `json:"qini"`
}

// QiniPoint is the gain from treating the Share of rows with the highest
// predicted effect, over treating as many at random, averaged over all rows.
type QiniPoint struct {
	Share float64  `json:"share"`
	Gain  Estimate `json:"gain"`
}

// Overlap describes the estimated chances of treatment.
type Overlap struct {
	// Control and Treated count each arm's rows in equal bins of the chance, from 0 to 1.
	Control []int `json:"control"`
	Treated []int `json:"treated"`
	// Extreme counts the rows whose chance is within Bound of 0 or 1. Weights are
	// computed as if it were at that bound.
	Extreme int     `json:"extreme"`
	Bound   float64 `json:"bound"`
}

// Imbalance is the difference between the arms' means of a covariate, in standard
// deviations, Before and After weighting by the inverse chance of each row's
// arm. For a categorical covariate it is the largest over the levels. It is never negative.
type Imbalance struct {
	Covariate string  `json:"covariate"`
	Before    float64 `json:"before"`
	After     float64 `json:"after"`
}

// Driver is how far the predicted effect moves, as a standard deviation, when one
// covariate is shuffled among the rows.
type Driver struct {
	Covariate string  `json:"covariate"`
	Change    float64 `json:"change"`
}

// Candidate is one outcome model, its root mean squared error on held-out rows,
// and its weight in the stack.
type Candidate struct {
	Name   string  `json:"name"`
	Error  float64 `json:"error"`
	Weight float64 `json:"weight"`
}

// Analysis returns the analysis of the fit, or nil if it has none. See [Config.Analyse].
func (m *Model) Analysis() *Analysis {
	if m.analysis == nil {
		return nil
	}
	a := *m.analysis
	a.Quantiles, a.Groups, a.Balance = slices.Clone(a.Quantiles), slices.Clone(a.Groups), slices.Clone(a.Balance)
	a.Drivers, a.Candidates, a.Heterogeneity.Curve = slices.Clone(a.Drivers), slices.Clone(a.Candidates), slices.Clone(a.Heterogeneity.Curve)
	a.Overlap.Control, a.Overlap.Treated = slices.Clone(a.Overlap.Control), slices.Clone(a.Overlap.Treated)
	return &a
}
