package encode

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/table"
)

// Outcome maps between the outcome's own units and those of the estimators,
// in which it is (y - Centre) / Scale.
type Outcome struct {
	Column        string
	Centre, Scale float64
	// Binary says that the outcome has two values, which become 0 and 1.
	Binary bool
	// Event is the label that counts as 1, if one does.
	Event string
	// Lowest and Highest, where they are not nil, bound the values that are possible.
	Lowest, Highest *float64
}

// IsProbability reports whether the outcome is 0 or 1.
func (o Outcome) IsProbability() bool { return o.Binary && o.Centre == 0 && o.Scale == 1 }

// Restore converts a prediction to the outcome's units.
func (o Outcome) Restore(y float32) float64 {
	if o.Binary {
		y = min(max(y, 0), 1)
	}
	return o.Centre + o.Scale*float64(y)
}

// KeepPossible moves one row's predicted outcomes into the possible range. It moves
// them together, and so changes an effect only if that is wider than the range.
func (o Outcome) KeepPossible(outcomes []float64) {
	if o.Lowest != nil {
		floats.AddConst(max(*o.Lowest-slices.Min(outcomes), 0), outcomes)
	}
	if o.Highest != nil {
		floats.AddConst(min(*o.Highest-slices.Max(outcomes), 0), outcomes)
	}
	for arm := range outcomes {
		if o.Lowest != nil {
			outcomes[arm] = max(outcomes[arm], *o.Lowest)
		}
		if o.Highest != nil {
			outcomes[arm] = min(outcomes[arm], *o.Highest)
		}
	}
}

// WidestEffect returns the width of the possible range, which may be infinite.
func (o Outcome) WidestEffect() float64 {
	switch {
	case o.Binary:
		return o.Scale
	case o.Lowest != nil && o.Highest != nil:
		return *o.Highest - *o.Lowest
	}
	return math.Inf(1)
}

// learnRange sets the bounds that the values show: an extreme on which many pile up, zero
// if they are all on one side of it, and one if they are all shares.
func (o *Outcome) learnRange(values []float64, low, high float64) {
	piled := func(extreme float64) bool {
		return floats.Count(func(v float64) bool { return v == extreme }, values) >= max(5, len(values)/100)
	}
	switch {
	case piled(low):
		o.Lowest = &low
	case low >= 0:
		o.Lowest = new(0.0)
	}
	switch {
	case piled(high):
		o.Highest = &high
	case high <= 0:
		o.Highest = new(0.0)
	case low >= 0 && high <= 1:
		o.Highest = new(1.0)
	}
}

// readOutcome returns the column as numbers, and the label that became 1 if it had labels.
func readOutcome(column table.Column, event string) ([]float64, string, error) {
	if column.Kind() != table.Text && event == "" {
		values, err := numbers(column)
		return values, "", err
	}
	codes, labels := levelsOf(column)
	if len(labels) != 2 {
		return nil, "", fmt.Errorf("the outcome %q must be numeric or have two labels, and has %d: %s", column.Name(), len(labels), quoted(labels))
	}
	leans := leanings(labels)
	one, lean := indexOf(labels, event), leans[1]-leans[0]
	switch {
	case event == "" && lean > 0:
		one = 1
	case event == "" && lean < 0:
		one = 0
	case one < 0:
		return nil, "", fmt.Errorf("the outcome %q has the labels %s; name the one that counts as 1 with --event (Config.Event)", column.Name(), quoted(labels))
	}
	values := make([]float64, len(codes))
	for i, code := range codes {
		if code < 0 {
			values[i] = math.NaN()
		} else if int(code) == one {
			values[i] = 1
		}
	}
	return values, labels[one], nil
}

// learnOutcome sets the outcome's units, and fills the design's target.
func (s *Study) learnOutcome(scaling Scaling) error {
	values := slices.Clone(s.Design.Y)
	low, high := slices.Min(values), slices.Max(values)
	o := &s.Schema.Outcome
	o.Binary = !slices.ContainsFunc(values, func(v float64) bool { return v != low && v != high })
	switch {
	case low == high:
		return fmt.Errorf("the outcome %q is the same in every row, so there is no effect to estimate", o.Column)
	case s.FollowUp != nil:
		o.Binary, o.Lowest, o.Highest = false, new(0.0), new(s.Plan.Horizon)
		o.Centre, o.Scale = stat.PopMeanStdDev(values, nil)
	case o.Binary:
		o.Centre, o.Scale = low, high-low
	case scaling == Raw:
		o.Scale = 1
	default:
		o.learnRange(values, low, high)
		if scaling == Robust {
			s.winsoriseOutcome(values)
		}
		o.Centre, o.Scale = stat.PopMeanStdDev(values, nil)
	}
	s.Design.Target, s.Design.Binary = make([]float32, len(values)), o.Binary
	for k, v := range values {
		s.Design.Target[k] = float32((v - o.Centre) / o.Scale)
	}
	return nil
}

// winsoriseOutcome pulls in values that stand alone, so that they do not wreck the training.
// The fences are wide because a long tail is part of the mean that is being estimated.
func (s *Study) winsoriseOutcome(values []float64) {
	sorted := slices.Sorted(slices.Values(values))
	low, high := bulk(sorted)
	lowest, highest := loneFences(sorted)
	if len(sorted) < 30 || low == high {
		return
	}
	for i, v := range values {
		if v < lowest || v > highest {
			values[i] = min(max(v, low), high)
			s.Extremes.Rows = append(s.Extremes.Rows, i)
			s.Extremes.Cells = append(s.Extremes.Cells, fmt.Sprintf("%v in %s", v, s.columns.outcome.Where(s.TableRows[i])))
			s.Extremes.Excess = append(s.Extremes.Excess, v-values[i])
		}
	}
}

// Extremes are the outcomes that were winsorised for training.
type Extremes struct {
	// Rows are the design's. Cells says what and where each outcome is, and Excess is what was taken from it.
	Rows   []int
	Cells  []string
	Excess []float64
}
