package report

import (
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// This file has the sections on how an effect differs between rows.

// groupSection returns what every section about groups of rows has.
func groupSection(s tatee.Summary, by string, groups []tatee.Group, p wording.Precision, guide string) Section {
	section := Section{Figure: plotting.Groups(s, by, groups), Guide: []string{guide}}
	section.Table.Header = []string{wording.Plain(by), "rows", wording.Predicted, wording.Observed, wording.Interval}
	for _, g := range groups {
		section.Table.add(g.Label, count(g.Rows), number(p, g.Predicted), number(p, g.Effect.Value), interval(p, g.Effect))
	}
	if slices.ContainsFunc(groups, func(g tatee.Group) bool { return !g.Effect.HasInterval }) {
		section.Guide = append(section.Guide, "A group with no interval has too few rows or clusters in an arm, or too little overlap. Do not rely on its effect.")
	}
	return section
}

func found(s tatee.Summary, c tatee.Contrast, p wording.Precision) Section {
	if len(c.Found) == 0 {
		return Section{}
	}
	section := groupSection(s, "group", c.Found, p, "One half of the rows was searched for these groups, and the other half confirmed them. "+
		"The observed effects come from that other half alone, so their intervals hold although the groups were searched for. "+
		"An edge is where the data divide best, and may be off by a little. The effect may also vary within a group.")
	section.Topic, section.Title = Found, "Groups that differ"
	return section
}

func breakdowns(s tatee.Summary, c tatee.Contrast, p wording.Precision) (sections []Section) {
	all := c.Breakdowns()
	for _, b := range all {
		section := groupSection(s, b.By, b.Groups, p, "Each interval is for its group alone. Among many groups, about one in twenty will miss its true effect. "+
			"The test asks whether any differ, and allows for their number.")
		section.Topic, section.Title = Groups, "Effect by "+wording.Quote(b.By)
		switch {
		case b.GroupsP == nil:
			section.Finding = "Whether these groups differ is not tested."
		case c.Verdict().DiffersBy(b.By):
			section.Finding = fmt.Sprintf("The effect differs between these groups (%s).", wording.PValue(*b.GroupsP))
		case *b.GroupsP < 0.05:
			section.Finding = fmt.Sprintf("These groups are not shown to differ: %s is not small enough, since %d columns were tried.", wording.PValue(*b.GroupsP), len(all))
		default:
			section.Finding = fmt.Sprintf("These groups are not shown to differ (%s).", wording.PValue(*b.GroupsP))
		}
		sections = append(sections, section)
	}
	return sections
}

func projection(c tatee.Contrast) Section {
	if len(c.Projection) == 0 {
		return Section{}
	}
	table := Table{Header: []string{"term", "coefficient", "standard error", wording.Interval}}
	for _, coefficient := range c.Projection {
		e, p := coefficient.Slope, wording.PrecisionOf(coefficient.Slope)
		table.add(coefficient.Term, number(p, e.Value), standardError(p, e), interval(p, e))
	}
	return Section{
		Topic: Projection, Title: "Best linear projection", Table: table,
		Guide: []string{"This is the straight line that best describes the effect, even if the effect is not straight. " +
			"A coefficient is how far the effect moves with one unit of its term, while the others are held. The intercept is the effect where all are zero."},
	}
}

func curves(s tatee.Summary, c tatee.Contrast, p wording.Precision) (sections []Section) {
	for _, d := range c.Drivers {
		if len(d.Curve) == 0 {
			continue
		}
		section := groupSection(s, d.Covariate, d.Curve, p, "The model relies on this covariate, and it was chosen for that, so its intervals are a little optimistic. "+
			"The other covariates vary along it as they do in the data.")
		section.Topic, section.Title, section.Figure = Curves, "The effect along "+wording.Quote(d.Covariate), plotting.Along(s, d)
		sections = append(sections, section)
	}
	return sections
}

func quantiles(s tatee.Summary, c tatee.Contrast, p wording.Precision) Section {
	if len(c.Quantiles) < 2 {
		return Section{}
	}
	section := groupSection(s, "predicted rank", c.Quantiles, p,
		"The rows are ranked by their predicted effect, each by a model that never saw it, and cut into groups from the lowest to the highest. "+
			"Rows that served only to train those models are not counted. A group's observed effect comes from its own outcomes, so it checks the prediction.")
	section.Topic, section.Title = Quantiles, "Effect by predicted effect"
	observed := func(g tatee.Group) string {
		if !g.Effect.HasInterval {
			return "unknown"
		}
		return p.Number(g.Effect.Value)
	}
	section.Finding = fmt.Sprintf("The observed effect is %s where the model predicts the highest, and %s where it predicts the lowest.",
		observed(c.Quantiles[len(c.Quantiles)-1]), observed(c.Quantiles[0]))
	if !c.Heterogeneity.Detected {
		section.Finding += " Any difference could be chance."
	}
	return section
}

func heterogeneity(s tatee.Summary, h tatee.Heterogeneity) Section {
	verdict := "Not shown: on held-out rows the model does no better than one effect for everyone"
	if h.Detected {
		verdict = "Yes: rows with a higher predicted effect show a higher effect"
	}
	p := wording.PrecisionOf(h.Qini)
	finding := fmt.Sprintf("%s (%s). The calibration slope is %s", verdict, wording.PValue(h.P), withInterval(h.Slope, wording.PrecisionOf(h.Slope)))
	if s.Plan.HasArms() {
		finding += ", and the Qini area is " + withInterval(h.Qini, p)
	}
	finding += "."
	if !h.Slope.HasInterval {
		finding = "Not tested: the rows are too few or overlap too little, or their predicted effects do not differ."
	}
	section := Section{Topic: Heterogeneity, Title: "Does the model rank the rows rightly?", Finding: finding}
	section.Guide = []string{"The calibration slope is 1 if the predicted differences are the right size, and 0 if they are noise. " +
		"The test asks whether it is above 0. A study can be too small to show differences that exist."}
	if s.Plan.HasArms() {
		addQini(&section, s, h.Curve, p)
	}
	return section
}

func addQini(section *Section, s tatee.Summary, curve []tatee.QiniPoint, p wording.Precision) {
	moves, first, gain := "rises", "highest", wording.Gain
	if s.Goal.Better == tatee.LowerIsBetter {
		curve, moves, first, gain = fromTheLowest(curve), "falls", "lowest", "fall over random"
	}
	figure, table := plotting.Qini(curve), Table{Header: []string{wording.Share, gain, wording.Interval}}
	axes := figure.Panels[0][0]
	axes.X.Label.Text, axes.Y.Label.Text = fmt.Sprintf("%s, %s predicted effect first", wording.Share, first), gain
	const steps = 10
	for i := 1; i < len(curve)-1; i++ { // The gain at each end is zero.
		if point := curve[i]; i%max(1, (len(curve)-1)/steps) == 0 {
			table.add(wording.Percent(point.Share), number(p, point.Gain.Value), interval(p, point.Gain))
		}
	}
	section.Figure, section.Table = figure, table
	section.Guide = append(section.Guide, fmt.Sprintf("The Qini curve is how much further the mean outcome %s if a share of the rows is treated, the %s predicted effect first, rather than at random. "+
		"The ranking is real where the whole band is above zero. The Qini area sums this up over all shares.", moves, first))
}

// fromTheLowest returns the Qini curve of a low outcome. What the lowest share lacks of the average, the others have in excess.
func fromTheLowest(curve []tatee.QiniPoint) (mirrored []tatee.QiniPoint) {
	for _, point := range slices.Backward(curve) {
		mirrored = append(mirrored, tatee.QiniPoint{Share: 1 - point.Share, Gain: point.Gain})
	}
	return mirrored
}

func drivers(c tatee.Contrast, p wording.Precision) Section {
	if len(c.Drivers) == 0 {
		return Section{}
	}
	table := Table{Header: []string{"covariate", wording.Change}}
	for _, d := range c.Drivers {
		table.add(d.Covariate, number(p, d.Change))
	}
	finding := fmt.Sprintf("The predicted effect depends most on %s.", wording.Quote(c.Drivers[0].Covariate))
	switch {
	case p.Number(c.Drivers[0].Change) == p.Number(0):
		finding = "The predicted effect hardly depends on any covariate."
	case !c.Heterogeneity.Detected:
		finding += " The model's ranking is not confirmed, so this order may be noise."
	}
	return Section{
		Topic: Drivers, Title: "What drives the effect?", Finding: finding,
		Guide: []string{"Each number is how far the predictions move, as a standard deviation, when one covariate is shuffled among the rows. " +
			"It describes the model, and does not show that changing the covariate would change the effect. Related covariates can stand in for each other."},
		Figure: plotting.Drivers(c.Drivers), Table: table,
	}
}
