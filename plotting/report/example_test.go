package report_test

import (
	"fmt"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

func ExampleNew() {
	// A fit gives these as model.Summary() and model.Analysis().
	summary := tatee.Summary{Treatment: "offer", Treated: "coupon", Control: "none", Outcome: "bought", Binary: true, Probability: true, Event: "yes"}
	analysis := &tatee.Analysis{ATE: tatee.Estimate{Value: 0.052, Lower: 0.031, Upper: 0.073, HasInterval: true}}

	r := report.New(summary, analysis) // r.WriteHTML(file) would write the whole page
	fmt.Println(r.Title)
	fmt.Println(r.Sections[0].Finding)
	// Output:
	// The effect of "offer" on "bought"
	// On average, "offer" being "coupon" rather than "none" raises the probability that "bought" is "yes" by 5.2 percentage points (95% interval: 3.1 to 7.3).
}
