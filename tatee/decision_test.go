package tatee_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
)

func around(value, margin float64) tatee.Estimate {
	return tatee.Estimate{Value: value, Lower: value - margin, Upper: value + margin, HasInterval: true}
}

func groupsAround(values ...float64) (groups []tatee.Group) {
	for _, v := range values {
		groups = append(groups, tatee.Group{Label: fmt.Sprint(v), Effect: around(v, 0.5)})
	}
	return groups
}

func TestDecisionsFollowTheVerdictAndTheGoal(t *testing.T) {
	const higher, lower = tatee.HigherIsBetter, tatee.LowerIsBetter
	steps := tatee.Contrast{ATE: around(3, 0.3), Found: groupsAround(0, 6)}
	ranked := tatee.Contrast{ATE: around(0.5, 0.3), Quantiles: groupsAround(-1, 0.5, 1.2), Heterogeneity: tatee.Heterogeneity{Detected: true}}
	unconfirmed := ranked
	unconfirmed.Heterogeneity.Detected = false
	asked := func(p float64, columns int) tatee.Contrast {
		b := tatee.Breakdown{By: "sex", Groups: groupsAround(-2, 2), GroupsP: &p}
		return tatee.Contrast{ATE: around(0, 0.3), Breakdown: b, AlsoBy: make([]tatee.Breakdown, columns-1)}
	}
	for name, c := range map[string]struct {
		contrast tatee.Contrast
		better   tatee.Direction
		cost     float64
		want     tatee.Action
		worth    string
	}{
		"no direction":                     {steps, "", 0, tatee.NeedsDirection, ""},
		"one group gains":                  {steps, higher, 0, tatee.TreatSome, "6"},
		"that group is harmed":             {steps, lower, 0, tatee.TreatNone, ""},
		"only it repays a high cost":       {steps, higher, 5, tatee.TreatSome, "6"},
		"both gain":                        {tatee.Contrast{ATE: around(4, 0.3), Found: groupsAround(2, 6)}, higher, 1, tatee.TreatAll, ""},
		"every rank is under the cost":     {ranked, higher, 2, tatee.TreatNone, ""},
		"the lowest rank is the best":      {ranked, lower, 0, tatee.TreatSome, "-1"},
		"the ranks are not confirmed":      {unconfirmed, lower, 0, tatee.TreatNone, ""},
		"the average is near the cost":     {unconfirmed, higher, 0.6, tatee.Undecided, ""},
		"a named column differs":           {asked(0.03, 1), higher, 0, tatee.TreatSome, "2"},
		"it was one of two that are tried": {asked(0.03, 2), higher, 0, tatee.Undecided, ""},
		"there is no ATE":                  {tatee.Contrast{Estimand: tatee.OnTheTreated, ATT: around(3, 1)}, higher, 0, tatee.CannotTell, ""},
	} {
		d, worth := c.contrast.Decide(c.better, c.cost), ""
		for _, g := range d.Worth {
			worth += g.Label
		}
		if d.Action != c.want || worth != c.worth || !strings.Contains(d.String(), c.worth+".") {
			t.Errorf("where %s, the decision is %+v", name, d)
		}
	}
}
