package encode

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// This file reads an outcome that is the time until an event, or until follow-up ended.

// FollowUp has, for each row of the design, its Time and whether that Ended in the event.
type FollowUp struct {
	Time  []float64
	Ended []bool
}

// readStatus returns 1 for each row of the table whose time ended in the event, and 0 for each that was censored.
func (s *Study) readStatus(event string) ([]float64, error) {
	column := *s.columns.status
	s.Plan.StatusEvent = event
	_, labels := levelsOf(column)
	const meaning = "1 where the event was seen, and 0 where the time is censored"
	isCode := func(label string) bool { return label == "0" || label == "1" }
	switch {
	case len(labels) > 2:
		return nil, fmt.Errorf("the status %q must be %s, and has %s; competing risks are not supported", column.Name(), meaning, quoted(labels))
	case event == "" && column.Kind() != table.Text && slices.ContainsFunc(labels, func(label string) bool { return !isCode(label) }):
		return nil, fmt.Errorf("the status %q has %s; make it %s, or name the event's value with --event (Config.Event)", column.Name(), quoted(labels), meaning)
	}
	status, _, err := readOutcome(column, event)
	if err != nil {
		return nil, fmt.Errorf("as a status, %w", err)
	}
	return status, nil
}

// readFollowUp checks the times and the horizon. Until they are corrected for censoring, the outcomes are the times cut at the horizon.
func (s *Study) readFollowUp(status []float64, horizon float64) error {
	d, f := &s.Design, &FollowUp{Time: slices.Clone(s.Design.Y)}
	for i, row := range s.TableRows {
		if f.Ended = append(f.Ended, status[row] == 1); f.Time[i] < 0 {
			return cellError(s.columns.outcome, row, "the time is %v; it cannot be negative", f.Time[i])
		}
		d.Y[i] = min(f.Time[i], horizon)
	}
	s.FollowUp, s.Plan.Status, s.Plan.Horizon = f, s.columns.status.Name(), horizon

	longest, limiting := math.Inf(1), 0
	for arm, rows := range d.ByArm() {
		if own := f.longestHorizon(rows, d.Weight); own < longest {
			longest, limiting = own, arm
		}
	}
	if math.IsInf(longest, 1) { // censoring sets no limit, but beyond the last time nothing can differ
		longest, limiting = slices.Max(f.Time), -1
	}
	switch {
	case !(horizon > 0) || math.IsInf(horizon, 0):
		return fmt.Errorf("--status needs a positive --horizon (Config.Horizon), the time up to which %q is compared; follow-up supports one of up to %v", s.Schema.Outcome.Column, longest)
	case horizon > longest && limiting < 0:
		return fmt.Errorf("the horizon of %v is beyond the longest time, which is %v; give it in the units of %q", horizon, longest, s.Schema.Outcome.Column)
	case horizon > longest:
		return fmt.Errorf("the horizon of %v is beyond what follow-up supports: in the arm %q, under %v%% of the rows would still be followed after %v; choose one of at most that",
			horizon, s.Schema.Arms.Labels[limiting], 100*LeastFollowed, longest)
	case !slices.ContainsFunc(d.Rows, func(i int) bool { return f.Ended[i] && f.Time[i] < horizon }):
		return fmt.Errorf("no event is seen before the horizon of %v, so there is no effect to estimate; check %q and the horizon", horizon, s.Plan.Status)
	}
	return nil
}

// LeastFollowed is the least chance of being followed to the horizon that a correction for censoring can rest on.
const LeastFollowed = 0.05

// longestHorizon returns the time at which the Kaplan-Meier chance of being followed falls under that, or +∞.
func (f *FollowUp) longestHorizon(rows []int, weight []float64) float64 {
	// At one time, events come before censoring.
	slices.SortFunc(rows, func(i, j int) int {
		return cmp.Or(cmp.Compare(f.Time[i], f.Time[j]), cmp.Compare(indicator(f.Ended[j]), indicator(f.Ended[i])))
	})
	atRisk, followed := 0.0, 1.0
	for _, i := range rows {
		atRisk += weight[i]
	}
	for _, i := range rows {
		if !f.Ended[i] {
			followed *= 1 - weight[i]/atRisk
		}
		if atRisk -= weight[i]; followed < LeastFollowed {
			return f.Time[i]
		}
	}
	return math.Inf(1)
}

var (
	timeName   = regexp.MustCompile(`(?i)time|days|weeks|months|years|duration|tenure|surviv|follow`)
	statusName = regexp.MustCompile(`(?i)^(.*[^a-z])?(event|censor(ed|ing)?|cens|dead|death|died|churn(ed)?|relapsed?)$|^((vital|fu|os|pfs|surv(ival)?|event)[^a-z]?)?stat(us)?$`)
)

// checkForStatus looks for a column of two values that is named as a status, beside an outcome that is named as a time.
// It refuses one that would be a covariate by default, and gives a notice of one that the user has left out.
func (s *Study) checkForStatus(data *table.Table) error {
	outcome := s.Schema.Outcome
	if s.columns.status != nil || outcome.Binary || slices.Min(s.Design.Y) < 0 || !timeName.MatchString(outcome.Column) {
		return nil
	}
	for _, column := range data.Columns() {
		name := column.Name()
		if !statusName.MatchString(name) || s.columns.has(name) || s.choice.named[name] {
			continue
		}
		if _, labels := levelsOf(column); len(labels) != 2 {
			continue
		}
		if s.choice.byDefault(name) {
			return fmt.Errorf("the outcome %q looks like a time that column %q marks as censored; give --status %[2]q and --horizon (Config.Status and Config.Horizon). "+
				"If it is not, exclude that column, or name it among the covariates", outcome.Column, name)
		}
		s.notef("If column %q marks the times in %q as censored, this effect is biased. Give --status and --horizon.", name, outcome.Column)
	}
	return nil
}
