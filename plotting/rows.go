package plotting

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// MostRows is the most groups or covariates that a figure shows. A note says
// when there are more.
const MostRows = 20

// analysisWidth is that of every figure of an analysis. It can still be read on a telephone.
const analysisWidth = 4.8 * vg.Inch

// rowChart is a panel with a named row for each of several things, from the top
// down, and one horizontal scale that includes zero.
type rowChart struct {
	panel   *plot.Plot
	names   []plot.Tick
	scale   span
	total   int // of things, shown or not
	omitted int
}

// newRowChart returns a chart for the first things, and those things.
func newRowChart[T any](things []T, name func(T) string, xLabel, yLabel string) (*rowChart, []T) {
	chart := &rowChart{panel: newPanel("", xLabel, yLabel), total: len(things)}
	things = things[:min(len(things), MostRows)]
	for i, thing := range things {
		chart.names = append(chart.names, plot.Tick{Value: -float64(i), Label: fitted(name(thing), 115)})
	}
	return chart, things
}

// at returns the points of values in a row, or none if one cannot be drawn.
func (c *rowChart) at(row float64, values ...float64) plotter.XYs {
	var points plotter.XYs
	for _, v := range values {
		if !drawable(v) {
			c.omitted++
			return nil
		}
		points = append(points, plotter.XY{X: v, Y: -row})
	}
	c.scale.include(values...)
	return points
}

func (c *rowChart) height() span { return span{0.4 - float64(max(len(c.names), 1)), 0.6} }

// rule draws a vertical line through every row.
func (c *rowChart) rule(x float64, dashes []vg.Length) *plotter.Line {
	c.scale.include(x)
	rule := line(plotter.XYs{{X: x, Y: c.height().lo}, {X: x, Y: c.height().hi}}, grey, 0.7, dashes)
	c.panel.Add(rule)
	return rule
}

// figure finishes the chart, giving each row the height pitch.
func (c *rowChart) figure(pitch vg.Length, legend ...Key) *Figure {
	c.scale.apply(&c.panel.X)
	c.height().apply(&c.panel.Y)
	c.panel.Y.Tick.Marker = plot.ConstantTicks(c.names)
	c.panel.Y.Tick.Length, c.panel.Y.Width = 0, 0

	figure := &Figure{Panels: [][]*plot.Plot{{c.panel}}, Legend: legend, Note: leftOut(c.omitted), Width: analysisWidth}
	if c.total > len(c.names) {
		figure.Note = strings.TrimSpace(fmt.Sprintf("The first %d of %d are shown. %s", len(c.names), c.total, figure.Note))
	}
	figure.Height = 58 + pitch*vg.Length(max(len(c.names), 3)) + figure.captionHeight()
	return figure
}
