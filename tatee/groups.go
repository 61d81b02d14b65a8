package tatee

import (
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/rules"
	"github.com/tatee-go/tatee/tatee/internal/traits"
)

// Group is the average effect among some rows.
type Group struct {
	Label string `json:"label"`
	// Rows counts them, and Share is their part of the weight of all the groups.
	Rows  int     `json:"rows"`
	Share float64 `json:"share,omitzero"`
	// Mean is that of the column's numbers, in a group that is a range of them.
	Mean *float64 `json:"mean,omitempty"`
	// Predicted is the mean of the model's predictions, and Effect what the rows'
	// outcomes show. If the group lacks an arm, Effect has no interval.
	Predicted float64  `json:"predicted"`
	Effect    Estimate `json:"effect"`
}

// Breakdown is the effect within the levels of the column By, or within ranges of its values.
type Breakdown struct {
	By     string  `json:"by,omitempty"`
	Groups []Group `json:"groups,omitempty"`
	// GroupsP is the p-value against one effect in all the Groups that have intervals. It is nil if that cannot be tested.
	GroupsP *float64 `json:"groups_p,omitempty"`
}

// Breakdowns returns those that Config.By and Config.AlsoBy asked for.
func (c Contrast) Breakdowns() []Breakdown {
	if len(c.Groups) == 0 {
		return nil
	}
	return append([]Breakdown{c.Breakdown}, c.AlsoBy...)
}

// group describes some rows. Its effect comes from those of them that are held.
func (c comparison) group(label string, rows, held []int) Group {
	g := Group{Label: label, Rows: len(rows), Effect: c.ate(c.scores.Select(held))}
	for _, i := range rows {
		g.Share += c.scores.Weight[i]
		g.Predicted += c.scores.Weight[i] * c.predicted[i]
	}
	g.Predicted /= g.Share
	return g
}

// withShares turns the groups' weights into shares.
func withShares(groups []Group) []Group {
	total := 0.0
	for _, g := range groups {
		total += g.Share
	}
	for k := range groups {
		groups[k].Share /= total
	}
	return groups
}

func (c comparison) groups(parts []traits.Group) (groups []Group) {
	for _, part := range parts {
		g := c.group(part.Label, part.Rows, part.Rows)
		g.Mean = part.Mean
		groups = append(groups, g)
	}
	return withShares(groups)
}

func (c comparison) breakdown(t traits.Trait) Breakdown {
	const quarters = 4
	parts := t.Groups(quarters)
	b := Breakdown{By: t.Name, Groups: c.groups(parts)}
	var compared [][]int
	for k, g := range b.Groups {
		if g.Effect.HasInterval {
			compared = append(compared, parts[k].Rows)
		}
	}
	if p, tested := infer.SameEffect(c.scores.Scores, infer.OverAll(c.arm), compared...); tested {
		b.GroupsP = &p
	}
	return b
}

// found returns the groups in words, if there are any.
func (c comparison) found(covariates []traits.Trait, rng *rand.Rand) (groups []Group) {
	for _, g := range rules.Groups(c.scores.Scores, c.arm, covariates, rng) {
		groups = append(groups, c.group(traits.Words(g.Conditions), slices.Concat(g.Searched, g.Held), g.Held))
	}
	return withShares(groups)
}

// addCurves gives the effect along each main driver: the first three, if they matter a fifth as much as the first.
func (c comparison) addCurves(drivers []Driver, covariates []traits.Trait) {
	const mostCurves, mostLevels, rowsPerRange = 3, 20, 200
	ranges := min(max(len(c.scores.Rows)/rowsPerRange, 3), 10)
	for k, d := range drivers[:min(len(drivers), mostCurves)] {
		at := slices.IndexFunc(covariates, func(t traits.Trait) bool { return t.Name == d.Covariate })
		if at < 0 || d.Change <= max(drivers[0].Change/5, c.leastDifference()) {
			continue
		}
		if parts := covariates[at].Groups(ranges); len(parts) <= mostLevels {
			drivers[k].Curve = c.groups(parts)
		}
	}
}
