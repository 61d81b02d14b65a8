package report

import (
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
	if c.Estimand != "" {
		opening, closing = "On average over "+averagedOver(c.Estimand)+", ", " "+notEveryone+", since many rows had no real chance of one arm."
	}
	switch e, average := c.Headline(), c.Verdict().Average; {
	case c.Estimand == tatee.NoEstimand:
		return notEveryone + ", nor any other: the covariates all but decide each row's arm, so there are no similar rows to compare."
	case average == tatee.Unknown:
		return fmt.Sprintf("%sthe effect of %s on %s is put at %s. There are too few rows or clusters to say how sure that is.%s",
			opening, subject(s), wording.Outcome(s), unitsOf(s, e).change(e.Value), closing)
	case average == tatee.Around:
		return fmt.Sprintf("%s%s is not shown to change %s. The effect is put at %s, and that %s includes zero.%s",
			opening, subject(s), wording.Outcome(s), unitsOf(s, e).estimate(e), wording.Interval, closing)
	default:
		return opening + moves(s, e) + "." + closing
	}
}

func answer(s tatee.Summary, c tatee.Contrast) Section {
	p := wording.PrecisionOf(c.Headline())
	grounds := "All three assume that the covariates account for who was treated."
	if s.Plan.Known {
		grounds = "All three rest on the known chances of treatment."
	}
	table := Table{Header: []string{"estimate", "value", "standard error", wording.Interval}}
	a := &tatee.Analysis{Contrast: c}
	for _, average := range wording.Averages(a) {
		table.add(average.Name, number(p, average.Value), standardError(p, average.Estimate), interval(p, average.Estimate))
	}
	if raw := c.RawDifference; raw.HasInterval {
		table.add("raw difference", number(p, raw.Value), standardError(p, raw), interval(p, raw))
	}
	if lift := times(100, c.Lift); lift.HasInterval {
		p := wording.PrecisionOf(lift)
		table.add("relative lift, %", number(p, lift.Value), standardError(p, lift), interval(p, lift))
	}
	return Section{
		Topic: Answer, Title: answerTitle, Finding: headline(s, c),
		Guide: []string{"The ATE compares treating everyone with treating no one. The ATT is the effect on the rows that were treated. " +
			"The overlap-weighted effect counts most the rows that could have gone either way, and needs the least overlap. " + grounds +
			" An average that the data cannot support has no interval, and is only the model's guess."},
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
