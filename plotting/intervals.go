package plotting

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Averages draws the average effect on everyone, that on the treated and the
// overlap-weighted one, each with its 95% interval. With several treatments it
// draws the first of these for each.
func Averages(s tatee.Summary, a *tatee.Analysis) *Figure {
	return Estimates(wording.Averages(s, a), effectLabel(s))
}

// Estimates draws each with its interval, on an axis with the given label.
func Estimates(all []wording.Named, axis string) *Figure {
	chart, _ := newRowChart(all, len(all), func(n wording.Named) string { return n.Name }, axis, "")
	var estimates []tatee.Estimate
	for _, named := range all {
		estimates = append(estimates, named.Estimate)
	}
	return chart.figure(22, chart.intervals("estimate", estimates)...)
}

// Groups draws each group's observed effect with its 95% interval, and just
// below it the mean of the model's predictions. The groups are an analysis's
// Found, Quantiles or Groups, and by says what divides them.
func Groups(s tatee.Summary, by string, groups []tatee.Group) *Figure {
	chart, groups := newRowChart(groups, len(groups), func(g tatee.Group) string { return g.Label }, effectLabel(s), by)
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
	marks := newIntervalMarks(c.panel)
	c.rule(0, nil)
	for i, e := range estimates {
		marks.add(e, func(values ...float64) plotter.XYs { return c.at(float64(i), values...) })
	}
	return marks.finish(name)
}

// intervalMarks draws estimates as dots on bars. One with no interval is a ring.
type intervalMarks struct {
	panel       *plot.Plot
	dots, rings *plotter.Scatter
}

func newIntervalMarks(panel *plot.Plot) intervalMarks {
	return intervalMarks{panel, scatter(nil, green, 3, draw.CircleGlyph{}), scatter(nil, green, 3, draw.RingGlyph{})}
}

func intervalBar(ends plotter.XYs) *plotter.Line { return line(ends, green, 1.5, nil) }

// add draws an estimate. at gives the points of its values.
func (m intervalMarks) add(e tatee.Estimate, at func(values ...float64) plotter.XYs) {
	if !e.HasInterval {
		m.rings.XYs = append(m.rings.XYs, at(e.Value)...)
		return
	}
	m.panel.Add(intervalBar(at(e.Lower, e.Upper)))
	m.dots.XYs = append(m.dots.XYs, at(e.Value)...)
}

// finish returns the keys, with a name for the dots.
func (m intervalMarks) finish(name string) []Key {
	m.panel.Add(m.dots, m.rings)
	legend := []Key{{name, m.dots}, {wording.Interval, intervalBar(nil)}}
	if len(m.rings.XYs) > 0 {
		legend = append(legend, Key{"no interval", m.rings})
	}
	return legend
}
