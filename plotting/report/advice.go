package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

const adviceTitle = "What to do"

// advice puts a [tatee.Decision] into words.
func (c comparison) advice() Section {
	section := Section{Topic: Advice, Title: adviceTitle}
	d, u := c.contrast.Decide(c.Goal.Better, c.cost), c.units()
	mark := "zero"
	if c.cost != 0 {
		mark = "the cost of " + u.cost(c.cost)
	}
	average := "The average benefit is " + u.estimate(c.Goal.Better.Benefit(c.contrast.ATE))
	verb := "Treat"
	if c.Plan.Dose {
		verb = "Raise the dose for"
	}
	switch d.Action {
	case tatee.NeedsDirection:
		section.Finding = fmt.Sprintf("That depends on whether you want to raise or to lower %s.", wording.Outcome(c.Summary))
		section.Guide = []string{"Say which with --higher-is-better or --lower-is-better, and give any cost with --cost. In Go they are Config.Better and Config.Costs."}
		return section
	case tatee.CannotTell:
		section.Finding = "No advice: these data do not show what treating everyone would do."
		if c.contrast.Response.Bends() {
			section.Finding = "Choose a dose by the curve, since more is not equally good at every dose."
		}
		return section
	case tatee.Undecided:
		section.Finding = "It is too early to say: gather more data."
		section.Guide = []string{fmt.Sprintf("%s, so it could be on either side of %s.", average, mark)}
	case tatee.TreatAll:
		section.Finding = verb + " everyone."
		section.Guide = []string{fmt.Sprintf("%s, clearly over %s, and there is no group to leave out.", average, mark)}
		if differences := c.contrast.Verdict().Differences; len(differences) > 0 {
			best := slices.MaxFunc(telling(differences[0]), func(a, b tatee.Group) int {
				return cmp.Compare(c.Goal.Better.Benefit(a.Effect).Value, c.Goal.Better.Benefit(b.Effect).Value)
			})
			section.Guide = append(section.Guide, fmt.Sprintf("If you cannot, start with: %s.", groupName(differences[0], best)))
		}
	case tatee.TreatNone:
		section.Finding = verb + " no one."
		section.Guide = []string{fmt.Sprintf("%s, clearly under %s, and no group is shown to be over it.", average, mark)}
	case tatee.TreatSome:
		section.Finding, section.Guide = c.targeted(d, verb, mark)
	}
	if c.cost == 0 && d.Action != tatee.TreatNone && d.Action != tatee.Undecided {
		section.Guide = append(section.Guide, "This counts no cost of treating.")
	}
	switch {
	case d.Action == tatee.Undecided:
	case c.Plan.Instrument != "":
		section.Finding = "Among compliers: " + section.Finding
	case c.Plan.Dose:
		section.Guide = append(section.Guide, "This is for one unit more, within the doses that were tried.")
	}
	if c.contrast.Verdict().Fragile {
		section.Guide = append(section.Guide, "A hidden cause as strong as a measured one could overturn this. If you can, run an experiment first.")
	}
	return section
}

func (c comparison) targeted(d tatee.Decision, verb, mark string) (finding string, points []string) {
	names := func(groups []tatee.Group) string {
		const most = 6
		var all []string
		for _, g := range groups[:min(len(groups), most)] {
			all = append(all, groupName(d.Difference, g))
		}
		if len(groups) > most {
			all = append(all, fmt.Sprintf("%d more", len(groups)-most))
		}
		return strings.Join(all, "; ")
	}
	finding = fmt.Sprintf("%s everyone but: %s.", verb, names(d.NotWorth))
	points = []string{fmt.Sprintf("Their benefit is clearly under %s, though the average is over it.", mark)}
	if len(d.Worth) > 0 {
		finding, points = fmt.Sprintf("%s: %s.", verb, names(d.Worth)), []string{fmt.Sprintf("Their benefit is clearly over %s.", mark)}
		if len(d.NotWorth) > 0 {
			points = append(points, fmt.Sprintf("It is clearly under that for: %s.", names(d.NotWorth)))
		}
		if len(d.Unclear) > 0 {
			points = append(points, fmt.Sprintf("It could be on either side for: %s.", names(d.Unclear)))
		}
	}
	if !c.Plan.HasArms() {
		return finding, points
	}
	if d.Difference.Source == tatee.Ranked {
		return finding, append(points, `"tatee predict --choose" lists the rows.`)
	}
	return finding, append(points, `"tatee policy" finds the best rule, and what it is worth.`)
}
