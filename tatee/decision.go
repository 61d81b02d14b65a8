package tatee

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Direction says which outcomes are good.
type Direction string

// The directions. Until one is given, nothing is advised that would depend on it.
const (
	HigherIsBetter Direction = "higher"
	LowerIsBetter  Direction = "lower"
)

// Goal says what a treatment is worth.
type Goal struct {
	Better Direction `json:"better,omitzero"`
	// Costs are the least benefits that are worth treating a row for, in the outcome's
	// units: one for all the treatments, or one for each in order of label. None means 0.
	Costs []float64 `json:"costs,omitzero"`
}

func (g Goal) check(treatments int) error {
	switch {
	case g.Better != "" && g.Better != HigherIsBetter && g.Better != LowerIsBetter:
		return fmt.Errorf("unknown direction %q; use %q or %q", g.Better, HigherIsBetter, LowerIsBetter)
	case g.Better == "" && len(g.Costs) > 0:
		return errors.New("a cost is set against a benefit, so also say whether a higher or a lower outcome is better")
	case len(g.Costs) > 1 && len(g.Costs) != treatments:
		return fmt.Errorf("there are %d costs for %d treatments; give one cost, or one for each", len(g.Costs), treatments)
	case !allFinite(g.Costs):
		return fmt.Errorf("the costs are %v; they must be finite", g.Costs)
	}
	return nil
}

// Cost returns that of treatment k, counted from 0.
func (g Goal) Cost(k int) float64 {
	if len(g.Costs) == 0 {
		return 0
	}
	return g.Costs[k%len(g.Costs)]
}

// Benefit returns an effect as a benefit, which is positive if it is good.
func (d Direction) Benefit(effect Estimate) Estimate {
	if d == LowerIsBetter {
		effect.Value, effect.Lower, effect.Upper = -effect.Value, -effect.Upper, -effect.Lower
	}
	return effect
}

// Action is what the data advise.
type Action int

// The actions.
const (
	// NeedsDirection says that the user has not said which outcomes are good.
	NeedsDirection Action = iota
	// CannotTell says that the data support no average over everyone, or that a dose has no one slope.
	CannotTell
	// Undecided says that the average benefit could be on either side of the cost.
	Undecided
	TreatNone
	TreatSome
	TreatAll
)

// Decision is the advice on a treatment.
type Decision struct {
	Action Action
	// For TreatSome, these part the groups of a Difference by where their benefit lies beside the cost.
	// It is clearly over it in the Worth groups, and clearly under it in the NotWorth ones.
	Difference               Difference
	Worth, NotWorth, Unclear []Group
}

// Decide advises on the treatment, given which outcomes are good and the least benefit that is worth it.
//
// Rows are treated differently only between groups whose effects the [Verdict] shows to differ. If the average
// is worth the cost, a group is left out only if it is clearly under the average and not clearly over the cost.
func (c Contrast) Decide(better Direction, cost float64) Decision {
	if better == "" {
		return Decision{Action: NeedsDirection}
	}
	if c.Response.Bends() {
		return Decision{Action: CannotTell}
	}
	side := func(effect Estimate) Side { return SideOf(better.Benefit(effect), cost) }
	average := side(c.ATE)
	for k, difference := range c.Verdict().Differences {
		if difference.Source == Ranked && k > 0 && average == Above {
			break // the groups in words have spoken
		}
		on := func(sides ...Side) []Group {
			return slices.DeleteFunc(slices.Clone(difference.Groups), func(g Group) bool { return !slices.Contains(sides, side(g.Effect)) })
		}
		d := Decision{TreatSome, difference, on(Above), on(Below), on(Around, Unknown)}
		lags := func(g Group) bool {
			return average != Above || SideOf(better.Benefit(g.Effect), better.Benefit(c.ATE).Value) == Below
		}
		if len(d.Worth) > 0 && slices.ContainsFunc(on(Below, Around, Unknown), lags) || average == Above && len(d.NotWorth) > 0 {
			return d
		}
	}
	return Decision{Action: [...]Action{Unknown: CannotTell, Around: Undecided, Above: TreatAll, Below: TreatNone}[average]}
}

// String gives the decision in a sentence. It speaks of acting and of a mark, so it also suits an action that is not the treatment.
func (d Decision) String() string {
	names := func(groups []Group) string {
		var all []string
		for _, g := range groups {
			all = append(all, d.Difference.Name(g))
		}
		return strings.Join(all, "; ")
	}
	switch {
	case d.Action == TreatSome && len(d.Worth) > 0:
		return fmt.Sprintf("Act for those who are clearly over the mark: %s.", names(d.Worth))
	case d.Action == TreatSome:
		return fmt.Sprintf("Act for all but those who are clearly under the mark: %s.", names(d.NotWorth))
	}
	return [...]string{
		NeedsDirection: "No decision: say which outcomes are good.",
		CannotTell:     "No decision: these data support no one average over everyone.",
		Undecided:      "Gather more data: the average could be on either side of the mark.",
		TreatNone:      "Act for no one: the average is clearly under the mark, and no group is shown to be over it.",
		TreatAll:       "Act for everyone: the average is clearly over the mark, and there is no group to leave out.",
	}[d.Action]
}
