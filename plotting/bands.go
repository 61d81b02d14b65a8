package plotting

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// traced returns a curve's points and the outline of its intervals, and makes the spans include them.
func traced(curve []tatee.Point, width, height *span) (means, edge plotter.XYs) {
	var lower, upper plotter.XYs
	for _, point := range curve {
		e := point.Mean
		if !e.HasInterval {
			e.Lower, e.Upper = e.Value, e.Value
		}
		if !drawable(e.Value) || !drawable(e.Lower) || !drawable(e.Upper) {
			continue
		}
		means = append(means, plotter.XY{X: point.At, Y: e.Value})
		lower, upper = append(lower, plotter.XY{X: point.At, Y: e.Lower}), append(upper, plotter.XY{X: point.At, Y: e.Upper})
		width.include(point.At)
		height.include(e.Lower, e.Value, e.Upper)
	}
	return means, outline(lower, upper)
}

// DoseResponse draws the mean outcome if every row had the same dose, in the band of its points' 95% intervals.
func DoseResponse(s tatee.Summary, r *tatee.Response) *Figure {
	panel := newPanel(folded(wording.Outcome(s), titleRoom), folded(s.Treatment, titleRoom), "")
	width, height := emptySpan(), emptySpan()
	if means, edge := traced(r.Curve, &width, &height); len(means) > 0 {
		panel.Add(band(edge), meanLine(means))
	}
	width.apply(&panel.X)
	height.apply(&panel.Y)
	return &Figure{
		Panels: [][]*plot.Plot{{panel}}, Legend: []Key{{"if every row had this dose", meanLine(nil)}, {wording.Interval, band(nil)}},
		Width: analysisWidth, Height: 3 * vg.Inch,
	}
}

// Survival draws each arm's adjusted chance of being free of the event, for the first few arms. Up to three have their bands.
func Survival(s tatee.Summary, means []tatee.ArmMean) *Figure {
	colours := []color.NRGBA{blue, vermilion, green, orange, purple, sky}
	panel := newPanel("", folded(s.Outcome, titleRoom), "free of the event")
	figure := &Figure{Panels: [][]*plot.Plot{{panel}}, Width: analysisWidth, Height: 3 * vg.Inch}
	if len(means) > len(colours) {
		means, figure.Note = means[:len(colours)], "The first six arms are shown."
	}
	width, height := span{}, span{0, 1}
	var lines []plot.Plotter
	for k, m := range means {
		points, edge := traced(append([]tatee.Point{{Mean: tatee.Estimate{Value: 1}}}, m.Survival...), &width, &height)
		if len(means) <= 3 {
			panel.Add(line(edge, tint(colours[k], 0.5), 0.6, dotted))
			figure.Note = "Dotted lines are 95% intervals."
		}
		own := line(points, colours[k], 1.5, nil)
		lines, figure.Legend = append(lines, own), append(figure.Legend, Key{fitted(m.Arm, 220/vg.Length(len(means))), own})
	}
	panel.Add(lines...)
	width.apply(&panel.X)
	height.apply(&panel.Y)
	panel.Y.Tick.Marker = relabelled(wording.Percent)
	return figure
}
