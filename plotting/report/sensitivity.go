package report

import (
	"fmt"
	"math"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// strength writes a share that may be very small.
func strength(v float64) cell {
	if v >= 0.095 {
		return share(v)
	}
	return cell{fmt.Sprintf("%.1f%%", 100*v), []float64{v}}
}

// hiddenCause says how strong a hidden confounder must be to matter, beside the strongest measured one. It is empty if that is not known.
func hiddenCause(s tatee.Summary, c tatee.Contrast) string {
	found, v := c.Sensitivity, c.Verdict()
	if found == nil || len(found.Benchmarks) == 0 {
		return ""
	}
	strongest := found.Benchmarks[0]
	if v.Average == tatee.Around {
		return fmt.Sprintf("A hidden cause could also mask an effect. One as strong as %s, the strongest measured, could move the estimate by %s.",
			wording.Quote(strongest.Covariate), unitsOf(s, c.Headline()).change(strongest.Bias))
	}
	consequence := "The effect would still be shown if a hidden one were as strong."
	switch {
	case strongest.Bias >= math.Abs(c.Headline().Value):
		consequence = "A hidden one as strong could erase the effect."
	case v.Fragile:
		consequence = "A hidden one as strong could bring zero into the interval."
	}
	return fmt.Sprintf("To erase the effect, a hidden cause would have to explain %s of what is left unexplained, in both who was treated and the outcome. "+
		"The strongest measured one, %s, explains %s. %s", strength(found.Robustness).text, wording.Quote(strongest.Covariate), strength(strongest.Strength).text, consequence)
}

func sensitivity(s tatee.Summary, c tatee.Contrast, p wording.Precision) Section {
	finding, found := hiddenCause(s, c), c.Sensitivity
	if finding == "" {
		return Section{}
	}
	if found.IntervalRobustness > 0 {
		finding += fmt.Sprintf(" It takes %s to bring zero into the interval.", strength(found.IntervalRobustness).text)
	}
	guide := []string{"The table gives the shares that each covariate alone explains, the one strength that they amount to, and the most that a hidden cause like it could move the estimate. " +
		"Covariates that stand in for each other each look weak, and several hidden causes can add up."}
	if found.EValue > 0 {
		finding += fmt.Sprintf(" The E-value is %.2f, and %.2f for the interval.", found.EValue, found.IntervalEValue)
		guide = append(guide, "The E-value is the least risk ratio, with both the treatment and the outcome, by which a hidden cause could erase the effect.")
	}
	table := Table{Header: []string{"covariate", "of the outcome", "of the treatment", "strength", "most bias"}}
	for _, b := range found.Benchmarks {
		table.add(b.Covariate, strength(b.Outcome), strength(b.Treatment), strength(b.Strength), number(p, b.Bias))
	}
	return Section{Topic: Sensitivity, Title: "How much hidden confounding would it take?", Finding: finding, Guide: guide, Table: table}
}
