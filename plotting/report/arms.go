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

// This file reports a fit of three or more arms.

// armsAnswer gives each treatment's average effect, and the joint test if there is an analysis.
func armsAnswer(s tatee.Summary, a *tatee.Analysis) Section {
	p := wording.PrecisionOf(s.Treatments[0].ATE)
	section := Section{Topic: Answer, Title: answerTitle + "s", Table: Table{Header: []string{"arm", "rows", "effect", "standard error", wording.Interval}}}
	for _, arm := range s.Treatments {
		label := arm.Label
		if arm.Estimand != "" {
			label += ", over " + averagedOver(arm.Estimand)
		}
		if arm.Estimand == tatee.NoEstimand {
			label = arm.Label + ", which cannot be estimated"
		}
		section.Table.add(label, count(arm.Rows), number(p, arm.ATE.Value), standardError(p, arm.ATE), interval(p, arm.ATE))
	}
	section.Finding = fmt.Sprintf("Each effect is on %s, against %s, and is averaged over everyone. ", wording.Outcome(s), wording.Quote(s.Control))
	if a != nil && a.JointP == nil {
		section.Finding = strings.TrimSuffix(section.Finding, ". ") + " unless it says otherwise. Some arms overlap too little for that, so there is no joint test."
		return section
	}
	if a == nil {
		section.Finding += "It is the mean of the model's predictions; an interval needs the analysis."
		return section
	}
	section.Finding += jointTest(*a.JointP)
	section.Guide = []string{"Each interval is for its arm alone, so among many arms one may exclude zero by chance. The joint test allows for their number."}
	section.Figure = plotting.Averages(s, a)
	return section
}

func jointTest(p float64) string {
	verdict := "do not show that any arm differs from the control"
	if p < 0.05 {
		verdict = "show that the arms differ"
	}
	return fmt.Sprintf("Taken together, they %s (joint test: %s).", verdict, wording.PValue(p))
}

// armSections returns what a report of two arms would say of each treatment and the control.
func armSections(s tatee.Summary, a *tatee.Analysis) (sections []Section) {
	for _, c := range comparisons(s, a) {
		for _, section := range slices.Insert(details(c.Summary, c.contrast), 0, answer(c.Summary, c.contrast)) {
			section.Arm, section.Title = wording.Plain(c.Treated), wording.Quote(c.Treated)+": "+section.Title
			sections = append(sections, section)
		}
	}
	return sections
}

func armsHeadline(s tatee.Summary, a *tatee.Analysis) Section {
	section := Section{Topic: Headline, Title: headlineTitle, Finding: fmt.Sprintf("The average effects on %s, against %s:", wording.Outcome(s), wording.Quote(s.Control))}
	for k, c := range comparisons(s, a) {
		u := c.units()
		point := wording.Quote(c.Treated) + ": " + u.estimate(c.contrast.Headline())
		switch {
		case !c.contrast.Headline().HasInterval:
		case c.contrast.Estimand != "":
			point += ", over " + averagedOver(c.contrast.Estimand)
		case len(a.Means) > k+1:
			point += fmt.Sprintf(", from %s to %s", u.level(a.Means[0].Adjusted.Value), u.level(a.Means[k+1].Adjusted.Value))
		}
		if text := c.survivalEffect(); text != "" {
			point += ". " + text
		}
		section.Guide = append(section.Guide, point)
	}
	if a.JointP != nil {
		section.Guide = append(section.Guide, jointTest(*a.JointP))
	}
	return section
}

func armsWho(all []comparison) Section {
	section := Section{Topic: Who, Title: whoTitle(all[0].Summary), Finding: "No groups are shown to differ in the effect of any treatment."}
	var differing []string
	for _, c := range all {
		if len(c.contrast.Verdict().Differences) > 0 {
			differing, section.Guide = append(differing, c.Treated), append(section.Guide, wording.Quote(c.Treated)+": "+strings.Join(c.who().Guide, "; "))
		}
	}
	if len(differing) > 0 {
		section.Finding = fmt.Sprintf("The effect differs between rows for %s.", Names(differing))
	}
	return section
}

// armsAdvice sets each treatment against the control. To choose among them is the job of a rule.
func armsAdvice(all []comparison) Section {
	if all[0].Goal.Better == "" {
		return all[0].advice()
	}
	section := Section{Topic: Advice, Title: adviceTitle}
	section.Finding = `Run "tatee policy" to choose among the treatments.`
	for _, c := range all {
		section.Guide = append(section.Guide, fmt.Sprintf("If %s were the only one: %s", wording.Quote(c.Treated), c.advice().Finding))
	}
	net := func(c comparison) float64 { return c.Goal.Better.Benefit(c.contrast.ATE).Value - c.cost }
	best := slices.MaxFunc(all, func(a, b comparison) int { return cmp.Compare(net(a), net(b)) })
	if tatee.SideOf(best.Goal.Better.Benefit(best.contrast.ATE), best.cost) == tatee.Above {
		section.Finding = fmt.Sprintf("%s is estimated to do best on average, after any costs. %s", wording.Quote(best.Treated), section.Finding)
	}
	return section
}
