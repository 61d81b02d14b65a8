package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// This file makes the first screen. Every claim on it follows from a [tatee.Verdict].

// comparison is one treatment against the control, with the summary as a fit of those two arms would have it.
type comparison struct {
	tatee.Summary
	contrast tatee.Contrast
	cost     float64
}

func comparisons(s tatee.Summary, a *tatee.Analysis) (all []comparison) {
	for k, c := range a.Each() {
		pair := s
		pair.Treated, pair.Treatments = cmp.Or(c.Arm, s.Treated), nil
		all = append(all, comparison{pair, c, s.Goal.Cost(k)})
	}
	return all
}

func (c comparison) units() units { return unitsOf(c.Summary, c.contrast.Headline()) }

func brief(s tatee.Summary, a *tatee.Analysis) []Section {
	all := comparisons(s, a)
	if len(all) == 1 {
		return []Section{all[0].headline(a.Means), all[0].who(), all[0].advice(), risks(s, all)}
	}
	return []Section{armsHeadline(s, a), armsWho(all), armsAdvice(all), risks(s, all)}
}

const headlineTitle = "The answer"

func (c comparison) headline(means []tatee.ArmMean) Section {
	section := Section{Topic: Headline, Title: headlineTitle, Finding: headline(c.Summary, c.contrast), Guide: c.kindPoints()}
	e, u := c.contrast.Headline(), c.units()
	if !e.HasInterval {
		return section
	}
	if len(means) == 2 && c.contrast.Estimand == "" {
		section.Guide = append(section.Guide, fmt.Sprintf("The adjusted mean is %s with %s, and %s with %s.",
			u.level(means[1].Adjusted.Value), wording.Quote(c.Treated), u.level(means[0].Adjusted.Value), wording.Quote(c.Control)))
	}
	if lift := times(100, c.contrast.Lift); lift.HasInterval {
		p := wording.PrecisionOf(lift)
		section.Guide = append(section.Guide, fmt.Sprintf("The relative lift is %s%% (%s%% to %s%%).", p.Number(lift.Value), p.Number(lift.Lower), p.Number(lift.Upper)))
	}
	last := fmt.Sprintf("The standard error is %s.", u.change(e.StandardError))
	if raw := c.contrast.RawDifference; raw.HasInterval {
		last += fmt.Sprintf(" The raw difference, with no adjustment, is %s.", u.change(raw.Value))
	}
	section.Guide = append(section.Guide, last)
	return section
}

func whoTitle(s tatee.Summary) string {
	if s.Goal.Better == "" {
		return "Who is affected"
	}
	return "Who benefits"
}

func (c comparison) who() Section {
	section := Section{Topic: Who, Title: whoTitle(c.Summary)}
	differences := c.contrast.Verdict().Differences
	switch {
	case c.contrast.Estimand == tatee.NoEstimand || c.contrast.Instrument.Weak():
		section.Finding = "That cannot be told."
		return section
	case len(differences) == 0:
		section.Finding = "No groups are shown to differ in their effect."
		section.Guide = []string{"A study can be too small to show differences that exist."}
		return section
	}
	d, u := differences[0], c.units()
	switch d.Source {
	case tatee.Found:
		section.Finding = "The effect differs between these groups."
	case tatee.Asked:
		section.Finding = fmt.Sprintf("The effect differs by %s.", wording.Quote(d.By))
	case tatee.Ranked:
		section.Finding = "The effect differs between rows, but no groups that can be said in words are confirmed."
	}
	var drawn []wording.Named
	for _, g := range telling(d) {
		section.Guide = append(section.Guide, groupName(d, g)+": "+u.estimate(g.Effect))
		if g.Effect.HasInterval {
			drawn = append(drawn, wording.Named{Name: groupName(d, g), Estimate: u.scaled(g.Effect)})
		}
	}
	axis := "effect on " + wording.Outcome(c.Summary)
	if u.percent {
		axis = "effect, in percentage points"
	}
	if len(drawn) > 1 && len(drawn) <= 3 { // more would not fit on the screen
		section.Figure = plotting.Estimates(drawn, axis)
	}
	for _, other := range differences[1:] {
		if other.Source == tatee.Asked && !slices.ContainsFunc(d.Groups, func(g tatee.Group) bool { return strings.Contains(g.Label, other.By+" ") }) {
			section.Guide = append(section.Guide, fmt.Sprintf("It also differs by %s.", wording.Quote(other.By)))
		}
	}
	return section
}

// telling returns a difference's groups, or of many and of ranks the lowest and the highest.
func telling(d tatee.Difference) []tatee.Group {
	const most = 5
	sure := slices.DeleteFunc(slices.Clone(d.Groups), func(g tatee.Group) bool { return !g.Effect.HasInterval })
	switch {
	case d.Source == tatee.Ranked && len(d.Groups) > 2:
		return []tatee.Group{d.Groups[0], d.Groups[len(d.Groups)-1]}
	case len(d.Groups) <= most || len(sure) < 2:
		return d.Groups
	}
	slices.SortStableFunc(sure, func(a, b tatee.Group) int { return cmp.Compare(a.Effect.Value, b.Effect.Value) })
	return []tatee.Group{sure[0], sure[len(sure)-1]}
}

func groupName(d tatee.Difference, g tatee.Group) string { return wording.Plain(d.Name(g)) }

// risks lists what could make the answer wrong, the gravest first.
func risks(s tatee.Summary, all []comparison) Section {
	section := Section{Topic: Risks, Title: "What could make it wrong"}
	section.Finding = "This holds only if " + condition(s) + "."
	for _, c := range all {
		add := func(text string) {
			if len(all) > 1 {
				text = wording.Quote(c.Treated) + ": " + text
			}
			section.Guide = append(section.Guide, text)
		}
		if names := beyondChance(c.Summary, c.contrast.Balance); s.Plan.Known && len(names) > 0 {
			add(fmt.Sprintf("The arms differ by more than chance in %s. Exclude any column that was measured after treatment, and fit again.", Names(names)))
		}
		if text := hiddenCause(c.Summary, c.contrast); text != "" {
			add(text)
		}
	}
	section.Guide = append(section.Guide, "No covariate may have been changed by the treatment, and the rows that you act on must be like these.")
	if len(s.Notices) > 0 {
		section.Guide = append(section.Guide, "Read the notices too.")
	}
	return section
}
