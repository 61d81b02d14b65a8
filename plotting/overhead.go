package plotting

import (
	"fmt"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/tatee/experiments"
)

// Overhead draws the time of the topological loss against the numbers of covariates and of rows.
func Overhead(o *experiments.Overhead) *Figure {
	figure := &Figure{Panels: make([][]*plot.Plot, 1)}
	for k, g := range []experiments.Growth{o.Covariates, o.Rows} {
		panel := newPanel(fmt.Sprintf("time grows with the power %.2f", g.Exponent.Value), []string{"covariates, at 3,200 rows", "rows, at 64 covariates"}[k], "seconds in an epoch")
		times, across, up := series{look: looks[experiments.TATEE], estimates: g.Seconds}, span{}, span{}
		var ticks plot.ConstantTicks
		for _, size := range g.Sizes {
			times.xs, ticks = append(times.xs, float64(size)), append(ticks, plot.Tick{Value: float64(size), Label: strconv.Itoa(size)})
		}
		ticks[1].Label = "" // it would touch the first
		across.include(times.xs...)
		up.cover(g.Seconds, true)
		panel.Add(times)
		span{0, 1.04 * across.hi}.apply(&panel.X)
		span{0, 1.15 * up.hi}.apply(&panel.Y)
		panel.X.Tick.Marker = ticks
		figure.Panels[0], figure.Legend = append(figure.Panels[0], panel), []Key{{"the topological loss and its gradient: median and 95% interval", times}}
	}
	return stamped(figure, 2.7*vg.Inch, o.Stamp, "")
}
