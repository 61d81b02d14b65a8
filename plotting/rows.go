package plotting

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// MostRows is the most covariates or labels that a figure shows. A note says
// when there are more. A figure of groups shows them all.
const MostRows = 20

// analysisWidth is that of every figure of an analysis. It can still be read on a telephone.
const analysisWidth = 4.8 * vg.Inch

// nameRoom is the width of a row's name, and titleRoom that of a title, in a caption's font.
const nameRoom, titleRoom = 112, 230

// rowChart is a panel with a named row for each of several things, from the top
// down, and one horizontal scale that includes zero.
type rowChart struct {
	panel   *plot.Plot
	names   []plot.Tick
	scale   span
	total   int // of things, shown or not
	omitted int
}

// newRowChart returns a chart for at most so many of the first things, and those things.
func newRowChart[T any](things []T, most int, name func(T) string, xLabel, title string) (*rowChart, []T) {
	chart := &rowChart{panel: newPanel(folded(title, titleRoom*3/4), folded(xLabel, titleRoom*3/4), ""), total: len(things)}
	things = things[:min(len(things), most)]
	taken := map[string]bool{}
	for i, thing := range things {
		label := folded(name(thing), nameRoom)
		if taken[label] { // they differ only in what was cut
			label += fmt.Sprintf("\n(row %d)", i+1)
		}
		chart.names, taken[label] = append(chart.names, plot.Tick{Value: -float64(i), Label: label}), true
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

// figure finishes the chart, giving each row the height pitch, or more if its name needs that.
func (c *rowChart) figure(pitch vg.Length, legend ...Key) *Figure {
	c.scale.apply(&c.panel.X)
	c.height().apply(&c.panel.Y)
	c.panel.Y.Tick.Marker = plot.ConstantTicks(c.names)
	c.panel.Y.Tick.Length, c.panel.Y.Width = 0, 0

	figure := &Figure{Panels: [][]*plot.Plot{{c.panel}}, Legend: legend, Note: leftOut(c.omitted), Width: analysisWidth}
	if c.total > len(c.names) {
		figure.Note = strings.TrimSpace(fmt.Sprintf("The first %d of %d are shown. %s", len(c.names), c.total, figure.Note))
	}
	for _, name := range c.names {
		pitch = max(pitch, c.panel.Y.Tick.Label.Height(name.Label)+4)
	}
	labels := c.panel.X.Label.TextStyle.Height(c.panel.X.Label.Text) + c.panel.Title.TextStyle.Height(c.panel.Title.Text)
	figure.Height = 47 + labels + pitch*vg.Length(max(len(c.names), 3)) + figure.captionHeight()
	return figure
}
