package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// withInterval writes an estimate as it stands in a sentence.
func withInterval(e tatee.Estimate, p wording.Precision) string {
	return fmt.Sprintf("%s (%s: %s)", p.Number(e.Value), wording.IntervalOf(e), p.Interval(e))
}

// contrast says what an average effect means, in the data's own terms.
func contrast(s tatee.Summary, over string, effect float64, p wording.Precision) string {
	direction := "higher"
	if effect < 0 {
		direction = "lower"
	}
	size, points := p.Number(math.Abs(effect)), max(p-2, 0).Number(100*math.Abs(effect))+" percentage points"
	switch {
	case s.Event != "":
		size += " (" + points + ")"
	case s.Binary && math.Abs(effect) <= 1: // Any two numbers make a binary outcome, which keeps their units.
		size += " (" + points + ", for an outcome of 0 or 1)"
	default:
		size += " of its own units"
	}
	return fmt.Sprintf("On average%s, %s is %s by %s when %s is %s rather than %s.",
		over, wording.Outcome(s), direction, size, wording.Quote(s.Treatment), wording.Quote(s.Treated), wording.Quote(s.Control))
}

func meanPrediction(s tatee.Summary) Section {
	return Section{
		Topic: Answer, Title: answerTitle,
		Finding: contrast(s, "", s.ATE.Value, wording.PrecisionOf(s.ATE)) + " That is the mean of the model's predictions; an interval needs the analysis.",
	}
}

const answerTitle = "Average effect"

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
func headline(s tatee.Summary, c tatee.Contrast, p wording.Precision) string {
	const notEveryone = "No average over everyone can be estimated"
	if c.Estimand == tatee.NoEstimand {
		return notEveryone + ", nor any other: the covariates all but decide each row's arm, so there are no similar rows to compare."
	}
	e := c.Headline()
	certainty := fmt.Sprintf("The effect's %s is %s", wording.Interval, p.Interval(e))
	switch {
	case !e.HasInterval:
		certainty = "There are too few rows or clusters to say how sure that is"
	case e.Lower <= 0 && e.Upper >= 0:
		certainty += ", which includes zero: these data do not show that there is an effect"
	}
	if c.Estimand == "" {
		return contrast(s, "", e.Value, p) + " " + certainty + "."
	}
	return contrast(s, " over "+averagedOver(c.Estimand), e.Value, p) + " " + certainty + ". " + notEveryone + ", since many rows had no real chance of one arm."
}

func answer(s tatee.Summary, a *tatee.Analysis) Section {
	p := wording.PrecisionOf(a.Headline())
	grounds := "All three assume that the covariates account for who was treated."
	if s.Plan.Known {
		grounds = "All three rest on the known chances of treatment."
	}
	table := Table{Header: []string{"average over", "effect", wording.Interval}}
	for _, average := range wording.Averages(a) {
		table.add(average.Name, p.Number(average.Value), p.Interval(average.Estimate))
	}
	return Section{
		Topic: Answer, Title: answerTitle,
		Finding: headline(s, a.Contrast, p),
		Guide: []string{"The ATE compares treating everyone with treating no one. The ATT is the effect on the rows that were treated. " +
			"The overlap-weighted effect counts most the rows that could have gone either way, and needs the least overlap. An average that the data cannot support has no interval, and is only the model's guess. " +
			grounds},
		Figure: plotting.Averages(s, a), Table: table,
	}
}

func quantiles(s tatee.Summary, a *tatee.Analysis, p wording.Precision) Section {
	if len(a.Quantiles) < 2 {
		return Section{}
	}
	section := groupSection(s, "predicted rank", a.Quantiles, p)
	section.Topic, section.Title = Quantiles, "Who benefits?"
	observed := func(g tatee.Group) string {
		if !g.Effect.HasInterval {
			return "unknown"
		}
		return p.Number(g.Effect.Value)
	}
	section.Finding = fmt.Sprintf("The observed effect is %s where the model predicts the highest, and %s where it predicts the lowest.",
		observed(a.Quantiles[len(a.Quantiles)-1]), observed(a.Quantiles[0]))
	if !a.Heterogeneity.Detected {
		section.Finding += " Any difference could be chance."
	}
	section.Guide = append([]string{"The rows are ranked by their predicted effect, each by a model that never saw it, and cut into groups from the lowest to the highest. " +
		"Rows that served only to train those models are not counted. " +
		"A group's observed effect comes from its own outcomes, so it checks the prediction. " +
		"A higher effect is a benefit only if a higher outcome is good."}, section.Guide...)
	return section
}

func groups(s tatee.Summary, a *tatee.Analysis, p wording.Precision) Section {
	if len(a.Groups) == 0 {
		return Section{}
	}
	section := groupSection(s, a.By, a.Groups, p)
	section.Topic, section.Title = Groups, "Effect by "+wording.Quote(a.By)
	section.Guide = append([]string{"Each interval is for its group alone. Among many groups, about one in twenty will miss its true effect, " +
		"so be wary of a single group that stands out."}, section.Guide...)
	return section
}

// groupSection returns what every section about groups of rows has.
func groupSection(s tatee.Summary, by string, groups []tatee.Group, p wording.Precision) Section {
	section := Section{Figure: plotting.Groups(s, by, groups)}
	section.Table.Header = []string{wording.Plain(by), "rows", wording.Predicted, wording.Observed, wording.Interval}
	for _, g := range groups {
		section.Table.add(g.Label, strconv.Itoa(g.Rows), p.Number(g.Predicted), p.Number(g.Effect.Value), p.Interval(g.Effect))
		if !g.Effect.HasInterval {
			section.Guide = []string{"A group with no interval has too few rows or clusters in an arm, or too little overlap. Do not rely on its effect."}
		}
	}
	return section
}

func heterogeneity(h tatee.Heterogeneity) Section {
	verdict := "Not shown: the data are consistent with one effect for everyone"
	if h.Detected {
		verdict = "Yes: rows with a higher predicted effect show a higher effect"
	}
	p := wording.PrecisionOf(h.Qini)
	finding := fmt.Sprintf("%s (%s). The calibration slope is %s, and the Qini area is %s.",
		verdict, wording.PValue(h.P), withInterval(h.Slope, wording.PrecisionOf(h.Slope)), withInterval(h.Qini, p))
	if !h.Slope.HasInterval {
		finding = "Not tested: the rows are too few or overlap too little, or their predicted effects do not differ."
	}

	table := Table{Header: []string{wording.Share, wording.Gain, wording.Interval}}
	const steps = 10
	for i := 1; i < len(h.Curve)-1; i++ { // The gain at each end is zero.
		if point := h.Curve[i]; i%max(1, (len(h.Curve)-1)/steps) == 0 {
			table.add(wording.Percent(point.Share), p.Number(point.Gain.Value), p.Interval(point.Gain))
		}
	}
	return Section{
		Topic: Heterogeneity, Title: "Are the differences real?", Finding: finding,
		Guide: []string{
			"The calibration slope is 1 if the predicted differences are the right size, and 0 if they are noise. " +
				"The test asks whether it is above 0. A study can be too small to show differences that exist.",
			"The Qini curve is what the mean outcome gains if a share of the rows is treated in order of predicted effect rather than at random. " +
				"Choosing by the model pays where the whole band is above zero. The Qini area sums this up over all shares.",
		},
		Figure: plotting.Qini(h.Curve), Table: table,
	}
}
