package plotting

import (
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Averages draws the average effect on everyone, that on the treated and the
// overlap-weighted one, each with its 95% interval. With several treatments it
// draws the first of these for each.
func Averages(s tatee.Summary, a *tatee.Analysis) *Figure {
	chart, averages := newRowChart(wording.Averages(a), func(n wording.Named) string { return n.Name }, effectLabel(s), "")
	var estimates []tatee.Estimate
	for _, average := range averages {
		estimates = append(estimates, average.Estimate)
	}
	return chart.figure(22, chart.intervals("estimate", estimates)...)
}

// Groups draws each group's observed effect with its 95% interval, and just
// below it the mean of the model's predictions. The groups are an analysis's
// Quantiles or Groups, and by says what divides them.
func Groups(s tatee.Summary, by string, groups []tatee.Group) *Figure {
	chart, groups := newRowChart(groups, func(g tatee.Group) string { return g.Label }, effectLabel(s), fitted(by, 75))
	var estimates []tatee.Estimate
	predicted := scatter(nil, ink, 2.8, draw.PyramidGlyph{})
	for i, group := range groups {
		estimates = append(estimates, group.Effect)
		predicted.XYs = append(predicted.XYs, chart.at(float64(i)+0.3, group.Predicted)...)
	}
	legend := chart.intervals(wording.Observed, estimates)
	chart.panel.Add(predicted)
	return chart.figure(24, append(legend, Key{wording.Predicted, predicted})...)
}

// intervals draws an estimate in each row, against a line at zero, and returns
// their keys. An estimate with no interval is a ring.
func (c *rowChart) intervals(name string, estimates []tatee.Estimate) []Key {
	bar := func(ends plotter.XYs) *plotter.Line { return line(ends, green, 1.5, nil) }
	dots, rings := scatter(nil, green, 3, draw.CircleGlyph{}), scatter(nil, green, 3, draw.RingGlyph{})
	c.rule(0, nil)
	for i, e := range estimates {
		row := float64(i)
		if e.HasInterval {
			c.panel.Add(bar(c.at(row, e.Lower, e.Upper)))
			dots.XYs = append(dots.XYs, c.at(row, e.Value)...)
		} else {
			rings.XYs = append(rings.XYs, c.at(row, e.Value)...)
		}
	}
	c.panel.Add(dots, rings)
	legend := []Key{{name, dots}, {wording.Interval, bar(nil)}}
	if len(rings.XYs) > 0 {
		legend = append(legend, Key{"no interval", rings})
	}
	return legend
}
