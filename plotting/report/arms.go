package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// This file reports a fit of three or more arms.

// armsAnswer gives each treatment's average effect, and the joint test if there is an analysis.
func armsAnswer(s tatee.Summary, a *tatee.Analysis) Section {
	p := wording.PrecisionOf(s.Treatments[0].ATE)
	section := Section{Topic: Answer, Title: answerTitle + "s", Table: Table{Header: []string{"arm", "rows", "effect", wording.Interval}}}
	for _, arm := range s.Treatments {
		label := arm.Label
		if arm.Estimand != "" {
			label += ", over " + averagedOver(arm.Estimand)
		}
		if arm.Estimand == tatee.NoEstimand {
			label = arm.Label + ", which cannot be estimated"
		}
		section.Table.add(label, strconv.Itoa(arm.Rows), p.Number(arm.ATE.Value), p.Interval(arm.ATE))
	}
	section.Finding = fmt.Sprintf("Each effect is on %s, against %s, and is averaged over everyone. ", wording.Outcome(s), wording.Quote(s.Control))
	if a != nil && a.JointP == nil {
		section.Finding = strings.TrimSuffix(section.Finding, ". ") + " unless the table says otherwise. Some arms overlap too little for that, so there is no joint test."
		return section
	}
	if a == nil {
		section.Finding += "It is the mean of the model's predictions; an interval needs the analysis."
		return section
	}
	verdict := "Taken together, they do not show that any arm differs from the control"
	if *a.JointP < 0.05 {
		verdict = "Taken together, they show that the arms differ"
	}
	section.Finding += fmt.Sprintf("%s (joint test: %s).", verdict, wording.PValue(*a.JointP))
	section.Guide = []string{"Each interval is for its arm alone, so among many arms one may exclude zero by chance. The joint test allows for their number."}
	section.Figure = plotting.Averages(s, a)
	return section
}

// armSections returns what a report of two arms would say of each treatment and the control.
func armSections(s tatee.Summary, a *tatee.Analysis) (sections []Section) {
	for _, c := range a.Contrasts {
		pair, own := s, &tatee.Analysis{Contrast: c}
		pair.Treated, pair.Treatments = c.Arm, nil
		for _, section := range slices.Insert(details(pair, own), 0, answer(pair, own)) {
			section.Arm, section.Title = wording.Plain(c.Arm), wording.Quote(c.Arm)+": "+section.Title
			sections = append(sections, section)
		}
	}
	return sections
}
