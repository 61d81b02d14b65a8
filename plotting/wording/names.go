package wording

import "github.com/tatee-go/tatee/tatee"

// The names of the quantities that both a figure and a table show.
const (
	Interval  = "95% interval"
	Observed  = "observed"
	Predicted = "predicted"
	Before    = "before weighting"
	After     = "after weighting"
	Chance    = "chance of treatment"
	Share     = "share treated"
	Gain      = "rise over random"
	Change    = "change in predicted effect"
)

// BalanceLimit is the customary largest acceptable [tatee.Imbalance].
const BalanceLimit = 0.1

// Named is an estimate with its name.
type Named struct {
	Name string
	tatee.Estimate
}

// IntervalOf names an estimate's interval by its level.
func IntervalOf(e tatee.Estimate) string {
	if e.Level == 0 {
		return Interval
	}
	return Percent(e.Level) + " interval"
}

// Averages returns the average effects of an analysis or, if it has several treatments, the ATE of each.
func Averages(s tatee.Summary, a *tatee.Analysis) (averages []Named) {
	switch {
	case a.Instrument != nil:
		return []Named{{"on compliers", a.ATE}, {"of the instrument itself", a.Instrument.Assignment}}
	case !s.Plan.HasArms():
		return []Named{{"mean slope", a.ATE}, {"variance-weighted slope", a.OverlapEffect}}
	}
	for _, c := range a.Contrasts {
		averages = append(averages, Named{c.Arm, c.ATE})
	}
	if averages != nil {
		return averages
	}
	return []Named{{"everyone (ATE)", a.ATE}, {"the treated (ATT)", a.ATT}, {"overlap-weighted", a.OverlapEffect}}
}

// Outcome names the quantity on which effects are measured.
func Outcome(s tatee.Summary) string {
	if s.Plan.Status != "" {
		return "the mean of " + Quote(s.Outcome) + " up to " + Exact(s.Plan.Horizon)
	}
	if s.Event != "" {
		return "the probability that " + Quote(s.Outcome) + " is " + Quote(s.Event)
	}
	if s.Probability {
		return "the probability of " + Quote(s.Outcome)
	}
	return Quote(s.Outcome)
}
