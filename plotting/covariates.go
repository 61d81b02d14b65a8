package plotting

import (
	"fmt"

	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Balance draws how far apart the arms are in each covariate, before and after
// weighting, beside the customary limit.
func Balance(balance []tatee.Imbalance) *Figure {
	chart, balance := newRowChart(balance, MostRows, func(b tatee.Imbalance) string { return b.Covariate }, "gap between arms (standard deviations)", "")
	before, after := scatter(nil, ink, 3, draw.RingGlyph{}), scatter(nil, green, 3, draw.CircleGlyph{})
	chart.rule(0, nil)
	limit := chart.rule(wording.BalanceLimit, dashed)
	for i, b := range balance {
		ends := chart.at(float64(i), b.Before, b.After)
		if ends != nil {
			chart.panel.Add(line(ends, tint(grey, 0.4), 1, nil))
			before.XYs, after.XYs = append(before.XYs, ends[0]), append(after.XYs, ends[1])
		}
	}
	chart.panel.Add(before, after)
	return chart.figure(15, Key{wording.Before, before}, Key{wording.After, after}, Key{fmt.Sprint("limit of ", wording.BalanceLimit), limit})
}

// Drivers draws how much the predicted effect depends on each covariate.
func Drivers(drivers []tatee.Driver) *Figure {
	chart, drivers := newRowChart(drivers, MostRows, func(d tatee.Driver) string { return d.Covariate }, wording.Change, "")
	for i, driver := range drivers {
		chart.panel.Add(line(chart.at(float64(i), 0, driver.Change), green, 9, nil))
	}
	chart.rule(0, nil)
	return chart.figure(15)
}
