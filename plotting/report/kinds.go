package report

import (
	"fmt"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// This file has what a report adds for a dose, an instrument and a censored time.

// kindPoints are those that follow the answer on the first screen.
func (c comparison) kindPoints() (points []string) {
	if i := c.contrast.Instrument; i != nil {
		onTreatment := units{percent: c.Treated != ""}
		onTreatment.p = wording.PrecisionOf(onTreatment.scaled(i.FirstStage))
		points = append(points,
			fmt.Sprintf("Compliers are the rows whose treatment %s changes. The effect on others may differ.", wording.Quote(c.Plan.Instrument)),
			fmt.Sprintf("The effect of %s itself, %s against %s, is %s. On the treatment it is %s, with an F of %.0f.", wording.Quote(c.Plan.Instrument),
				wording.Quote(i.On), wording.Quote(i.Off), unitsOf(c.Summary, i.Assignment).estimate(i.Assignment), onTreatment.estimate(i.FirstStage), i.F))
	}
	if c.contrast.Response.Bends() {
		points = append(points, "The curve bends, so this slope does not hold at every dose.")
	}
	if text := c.survivalEffect(); text != "" {
		points = append(points, text)
	}
	return points
}

func (c comparison) survivalEffect() string {
	e := c.contrast.Survival
	if !e.HasInterval {
		return ""
	}
	return fmt.Sprintf("The chance of being free of the event at %s changes by %s.", wording.Exact(c.Plan.Horizon), unitsOf(tatee.Summary{Probability: true}, e).estimate(e))
}

// unbounded gives the 95% set of an instrument that is too weak to bound the effect.
func unbounded(s tatee.Summary, i *tatee.Instrument) string {
	set := "every number"
	if u := unitsOf(s, i.Excluded); i.Excluded.HasInterval {
		set = fmt.Sprintf("every number but those from %s to %s", u.change(i.Excluded.Lower), u.change(i.Excluded.Upper))
	}
	return fmt.Sprintf("The instrument %s is too weak to bound the effect of %s: its 95%% set is %s.", wording.Quote(s.Plan.Instrument), wording.Quote(s.Treatment), set)
}

// averagesGuide explains the table of averages.
func averagesGuide(s tatee.Summary) string {
	switch {
	case s.Plan.Instrument != "":
		return "The compliers' effect is the instrument's effect on the outcome, over its effect on the treatment, which is the first stage. " +
			"Its interval is Anderson and Rubin's, which holds even if the instrument is weak."
	case s.Plan.Dose:
		return "Each row has a slope of its own, and the first figure is their mean. The second counts most the rows whose dose the covariates leave most open."
	}
	grounds := "All three assume that the covariates account for who was treated."
	if s.Plan.Known {
		grounds = "All three rest on the known chances of treatment."
	}
	return "The ATE compares treating everyone with treating no one. The ATT is the effect on the rows that were treated. " +
		"The overlap-weighted effect counts most the rows that could have gone either way, and needs the least overlap. " + grounds +
		" An average that the data cannot support has no interval, and is only the model's guess."
}

func response(s tatee.Summary, r *tatee.Response) Section {
	if r == nil || len(r.Curve) == 0 {
		return Section{}
	}
	section := Section{Topic: Response, Title: "The dose-response curve", Figure: plotting.DoseResponse(s, r)}
	switch {
	case r.P == nil:
		section.Finding = "The doses have too few values, or too few clusters, to test a straight line."
	case r.Bends():
		section.Finding = fmt.Sprintf("A straight line misdescribes it (%s).", wording.PValue(*r.P))
	default:
		section.Finding = fmt.Sprintf("A straight line is not shown to misdescribe it (%s).", wording.PValue(*r.P))
	}
	section.Guide = []string{"The curve is adjusted for the covariates, and may bend at each quartile of the doses. It has one shape for all the rows."}
	section.Table.Header = []string{wording.Plain(s.Treatment), "mean outcome", wording.Interval}
	p := wording.PrecisionOf(r.Curve[len(r.Curve)/2].Mean)
	ofDoses := wording.PrecisionOf(tatee.Estimate{Value: r.Curve[len(r.Curve)-1].At - r.Curve[0].At})
	for k, point := range r.Curve {
		if k%2 == 0 || len(r.Curve) < 12 || k == len(r.Curve)-1 {
			section.Table.add(ofDoses.Number(point.At), number(p, point.Mean.Value), interval(p, point.Mean))
		}
	}
	return section
}

func survival(s tatee.Summary, means []tatee.ArmMean) Section {
	if len(means) == 0 || len(means[0].Survival) == 0 {
		return Section{}
	}
	const p, everyFew = wording.Precision(3), 4
	table := Table{Header: []string{wording.Plain(s.Treatment), "at", "free of the event", wording.Interval}}
	ofTimes := wording.PrecisionOf(tatee.Estimate{Value: s.Plan.Horizon})
	for _, m := range means {
		for k, point := range m.Survival {
			if (len(m.Survival)-1-k)%everyFew == 0 {
				table.add(m.Arm, number(ofTimes, point.At), number(p, point.Mean.Value), interval(p, point.Mean))
			}
		}
	}
	return Section{
		Topic: Survival, Title: "Each arm's curve", Figure: plotting.Survival(s, means), Table: table,
		Guide: []string{"Each curve is the share that would still be free of the event if every row had the arm. It is adjusted for the covariates and for censoring. " +
			"The area under it is the arm's mean time up to the horizon. The points are estimated one by one, so a curve may rise a little by chance."},
	}
}

// condition says what must hold for the effects to be causal. It follows "only if".
func condition(s tatee.Summary) string {
	text := "the covariates include every common cause of treatment and outcome"
	switch {
	case s.Plan.Instrument != "":
		text = fmt.Sprintf("%s is as good as random given the covariates, moves the outcome only through the treatment, and moves no one's treatment the opposite way", wording.Quote(s.Plan.Instrument))
	case s.Plan.Known && s.Plan.Dose:
		text = "the doses really were assigned at random"
	case s.Plan.Known:
		text = "the arms really were assigned at random"
	}
	if s.Plan.Status != "" {
		text += ", and those who left follow-up were like those who stayed, given their covariates and arm"
	}
	return text
}
