package report

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

const answerTitle = "Average effect"

// subject names a comparison, as the subject of a sentence.
func subject(s tatee.Summary) string {
	if s.Plan.Dose {
		return "one unit more of " + wording.Quote(s.Treatment)
	}
	return fmt.Sprintf("%s being %s rather than %s", wording.Quote(s.Treatment), wording.Quote(s.Treated), wording.Quote(s.Control))
}

// moves says which way an effect moves the outcome, and how far.
func moves(s tatee.Summary, e tatee.Estimate) string {
	verb, u := "raises", unitsOf(s, e)
	if e.Value < 0 {
		verb = "lowers"
	}
	text := fmt.Sprintf("%s %s %s by %s", subject(s), verb, wording.Outcome(s), u.change(math.Abs(e.Value)))
	if u.percent {
		text = strings.TrimSuffix(text, "points") + "percentage points"
	}
	if e.HasInterval {
		text += fmt.Sprintf(" (%s: %s)", wording.Interval, u.p.Interval(u.scaled(size(e))))
	}
	return text
}

func meanPrediction(s tatee.Summary) Section {
	return Section{
		Topic: Answer, Title: answerTitle,
		Finding: "On average, " + moves(s, s.ATE) + ". That is the mean of the model's predictions; an interval needs the analysis.",
	}
}

// averagedOver names the rows of an estimand, as in "On average over the treated rows".
func averagedOver(estimand tatee.Estimand) string {
	switch estimand {
	case tatee.OnTheTreated:
		return "the treated rows (ATT)"
	case tatee.OnTheOverlap:
		return "the rows that could have had either arm (overlap-weighted)"
	}
	return "everyone"
}

// headline gives the average that the data support, or says that there is none.
func headline(s tatee.Summary, c tatee.Contrast) string {
	const notEveryone = "No average over everyone can be estimated"
	opening, closing := "On average, ", ""
	if s.Plan.Instrument != "" {
		opening = "On average among compliers, "
	}
	if c.Estimand != "" {
		opening, closing = "On average over "+averagedOver(c.Estimand)+", ", " "+notEveryone+", since many rows had no real chance of one arm."
	}
	switch e, average := c.Headline(), c.Verdict().Average; {
	case c.Estimand == tatee.NoEstimand && !s.Plan.HasArms():
		return fmt.Sprintf("No effect can be estimated: the covariates all but decide %s, so there are no similar rows to compare.", wording.Quote(cmp.Or(s.Plan.Instrument, s.Treatment)))
	case c.Instrument != nil && c.Instrument.Unbounded:
		return unbounded(s, c.Instrument)
	case c.Estimand == tatee.NoEstimand:
		return notEveryone + ", nor any other: the covariates all but decide each row's arm, so there are no similar rows to compare."
	case average == tatee.Unknown:
		return fmt.Sprintf("%sthe effect of %s on %s is put at %s. There are too few rows or clusters to say how sure that is.%s",
			opening, subject(s), wording.Outcome(s), unitsOf(s, e).change(e.Value), closing)
	case average == tatee.Around && c.Response.Bends():
		return fmt.Sprintf("%s changes %s, but in no one direction. Its mean slope is %s.", wording.Quote(s.Treatment), wording.Outcome(s), unitsOf(s, e).estimate(e))
	case average == tatee.Around:
		return fmt.Sprintf("%s%s is not shown to change %s. The effect is put at %s, and that %s includes zero.%s",
			opening, subject(s), wording.Outcome(s), unitsOf(s, e).estimate(e), wording.Interval, closing)
	default:
		return opening + moves(s, e) + "." + closing
	}
}

func answer(s tatee.Summary, c tatee.Contrast) Section {
	p := wording.PrecisionOf(c.Headline())
	table := Table{Header: []string{"estimate", "value", "standard error", wording.Interval}}
	a := &tatee.Analysis{Contrast: c}
	for _, average := range wording.Averages(s, a) {
		table.add(average.Name, number(p, average.Value), standardError(p, average.Estimate), interval(p, average.Estimate))
	}
	further := func(name string, e tatee.Estimate) {
		if p := wording.PrecisionOf(e); e.HasInterval {
			table.add(name, number(p, e.Value), standardError(p, e), interval(p, e))
		}
	}
	if c.Instrument != nil {
		further("first stage", c.Instrument.FirstStage)
	}
	further("chance of being free at the horizon", c.Survival)
	if raw := c.RawDifference; raw.HasInterval {
		table.add("raw difference", number(p, raw.Value), standardError(p, raw), interval(p, raw))
	}
	further("relative lift, %", times(100, c.Lift))
	return Section{
		Topic: Answer, Title: answerTitle, Finding: headline(s, c),
		Guide:  []string{averagesGuide(s)},
		Figure: plotting.Averages(s, a), Table: table,
	}
}

func means(s tatee.Summary, a *tatee.Analysis) Section {
	if len(a.Means) == 0 {
		return Section{}
	}
	p := wording.PrecisionOf(a.Each()[0].Headline())
	table := Table{Header: []string{wording.Plain(s.Treatment), "raw mean", "adjusted mean", "standard error", wording.Interval}}
	for _, m := range a.Means {
		table.add(m.Arm, number(p, m.Raw.Value), number(p, m.Adjusted.Value), standardError(p, m.Adjusted), interval(p, m.Adjusted))
	}
	return Section{
		Topic: Means, Title: "Each arm's mean", Table: table,
		Guide: []string{"The raw mean is that of the rows that had the arm. The adjusted one is what all the rows would have under it, so the ATE is the gap between two of those."},
	}
}
