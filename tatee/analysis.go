package tatee

import (
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/learn"
)

// Estimate is a Value with its StandardError, and a 95% interval from Lower to Upper.
// HasInterval is false where there are too few rows for one, or the method gives
// none. Level is set only for an interval of another confidence.
type Estimate = infer.Estimate

// Analysis answers the questions around a fit, in the outcome's units. It rests on
// predictions that were each made without their own row's cluster, and its effects
// are doubly robust. Every number in it is finite.
type Analysis struct {
	// Contrast has the answers for two arms. With more it is empty.
	Contrast
	// Contrasts has those of each treatment, with more than two arms.
	Contrasts []Contrast `json:"contrasts,omitempty"`
	// JointP is then the p-value against no treatment having an average effect. It is nil if an ATE cannot be estimated.
	JointP *float64 `json:"joint_p,omitempty"`
	// Means has each arm's, the control first. A dose or an instrument has none.
	Means []ArmMean `json:"means,omitempty"`
	// Candidates are the outcome models that were blended.
	Candidates []Candidate `json:"candidates"`
}

// ArmMean is an Arm's mean outcome. Raw is that of the rows that had it, and Adjusted that which all the rows would have.
type ArmMean struct {
	Arm      string   `json:"arm"`
	Raw      Estimate `json:"raw"`
	Adjusted Estimate `json:"adjusted"`
	// Survival, for a censored time, is the adjusted chance of being free of the event, up to the horizon.
	Survival []Point `json:"survival,omitempty"`
}

// Each returns the answers for each treatment, however many there are.
func (a *Analysis) Each() []Contrast {
	if len(a.Contrasts) == 0 {
		return []Contrast{a.Contrast}
	}
	return a.Contrasts
}

// Contrast compares a treatment with the control.
type Contrast struct {
	// Arm is the treatment's label, with more than two arms.
	Arm string `json:"arm,omitempty"`
	// Estimand names the average to report instead of the ATE, where the arms overlap
	// too little for that. An average that the data do not support has no interval.
	Estimand Estimand `json:"estimand,omitempty"`
	// ATE is the average effect over all rows, and ATT that among those that had the treatment.
	ATE Estimate `json:"ate,omitzero"`
	ATT Estimate `json:"att,omitzero"`
	// OverlapEffect weighs each row by π(1-π), where π is its chance of treatment.
	// It stays reliable where the arms barely overlap.
	OverlapEffect Estimate `json:"overlap_effect,omitzero"`
	// WithoutExtremes is the ATE without the rows whose outcomes are far beyond all others, if there are any.
	WithoutExtremes Estimate `json:"ate_without_extremes,omitzero"`
	// RawDifference is that between the arms' raw means, which confounding may bias.
	RawDifference Estimate `json:"raw_difference,omitzero"`
	// Lift is the headline as a share of the same rows' mean outcome under the control. It is
	// zero if the outcome can be negative, or that mean is not clearly positive.
	Lift Estimate `json:"lift,omitzero"`
	// Survival, for a censored time, is the effect on the chance of being free of the event at the horizon.
	Survival Estimate `json:"survival,omitzero"`
	// Response is set for a dose, whose ATE is the mean of the rows' slopes. Instrument is set if there is one.
	Response   *Response   `json:"response,omitempty"`
	Instrument *Instrument `json:"instrument,omitempty"`
	// Sensitivity is nil if the chances of treatment are known, if the headline has no interval, and for a dose or an instrument.
	Sensitivity *Sensitivity `json:"sensitivity,omitempty"`

	// Found are a few groups, said in words, between which the effect differs. On noise there are none.
	// Their effects come from the half of the clusters that the search did not see.
	Found []Group `json:"found,omitempty"`
	// Quantiles are the effects in fifths of the rows, from the lowest predicted
	// effect to the highest. A small table has fewer. Like Heterogeneity, they leave
	// out the first fold, since each fold is predicted from those before it.
	Quantiles []Group `json:"quantiles,omitempty"`
	// Breakdown is by the column that Config.By named, and AlsoBy by those of Config.AlsoBy.
	Breakdown
	AlsoBy []Breakdown `json:"also_by,omitempty"`
	// Projection is the best linear one of the effect on the columns of Config.Project, the intercept first.
	Projection []Coefficient `json:"projection,omitempty"`

	Heterogeneity Heterogeneity `json:"heterogeneity,omitzero"`
	Overlap       Overlap       `json:"overlap,omitzero"`
	// Balance lists the covariates, least balanced first.
	Balance []Imbalance `json:"balance,omitempty"`
	// Drivers lists the covariates by how much the predicted effect depends on them, most first.
	Drivers []Driver `json:"drivers,omitempty"`
}

// Estimand names the rows over which an effect is averaged. The zero value is all of them: the ATE.
type Estimand string

// The other estimands.
const (
	OnTheTreated Estimand = "att"
	OnTheOverlap Estimand = "overlap"
	// NoEstimand says that the covariates all but decide the arm, so no average can be estimated.
	NoEstimand Estimand = "none"
)

// Headline returns the average that Estimand names.
func (c Contrast) Headline() Estimate {
	switch c.Estimand {
	case OnTheTreated:
		return c.ATT
	case OnTheOverlap:
		return c.OverlapEffect
	}
	return c.ATE
}

func (e Estimand) average(arm int) infer.Average {
	switch e {
	case OnTheTreated:
		return infer.OverTreated(arm)
	case OnTheOverlap:
		return infer.OverOverlap(arm)
	}
	return infer.OverAll(arm)
}

// Coefficient is how far the effect moves with one unit of a Term, while the others are held.
type Coefficient struct {
	Term  string   `json:"term"`
	Slope Estimate `json:"slope"`
}

// Heterogeneity says whether the differences in predicted effect are real.
type Heterogeneity struct {
	// Slope is that of the observed effect on the predicted one: 1 if the
	// predictions are calibrated, and 0 if they are noise. Its interval has the
	// level 90%, so that it lies above zero just when the test rejects.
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

// Overlap describes the chances of treatment.
type Overlap struct {
	// Control and Treated count each arm's rows in equal bins of the chance, from 0 to 1.
	Control []int `json:"control"`
	Treated []int `json:"treated"`
	// Extreme counts the rows whose chance is within Bound of 0 or 1. Weights are
	// computed as if it were at that bound. Known chances have no bound, so both are then 0.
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
	// StandardError is that of a difference due to chance: of After if the chances
	// are known, and otherwise of Before. A model file of format 1 has none.
	StandardError float64 `json:"standard_error,omitzero"`
}

// Driver is how far the predicted effect moves, as a standard deviation, when one
// covariate is shuffled among the rows.
type Driver struct {
	Covariate string  `json:"covariate"`
	Change    float64 `json:"change"`
	// Curve, for a main driver of an effect that is shown to differ, is the effect within its levels or within ranges of its values.
	Curve []Group `json:"curve,omitempty"`
}

// Candidate is an outcome model's Name, its root mean squared Error on
// out-of-fold rows, and its Weight in the ensemble.
type Candidate = learn.Candidate

// Analysis returns the analysis of the fit, or nil if it has none. See [Config.Analyse].
func (m *Model) Analysis() *Analysis { return analysisFromWire(analysisToWire(m.analysis)) } // which is a deep copy
