package plotting

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Along draws how the effect changes along a main driver: the observed effect in each range of
// its values, and the model's mean prediction there. One that is not a number is drawn as [Groups].
func Along(s tatee.Summary, d tatee.Driver) *Figure {
	const leastRanges = 3
	var ranges []tatee.Group
	for _, g := range d.Curve {
		if g.Mean != nil && drawable(*g.Mean) && drawable(g.Predicted) && drawable(g.Effect.Upper-g.Effect.Lower+g.Effect.Value) {
			ranges = append(ranges, g)
		}
	}
	if len(ranges) < leastRanges {
		return Groups(s, d.Covariate, d.Curve)
	}

	panel := newPanel(folded(effectLabel(s), titleRoom), folded(d.Covariate, titleRoom), "")
	width, height := emptySpan(), span{}
	predicted, marks := line(nil, ink, 1, dashed), newIntervalMarks(panel)
	for _, g := range ranges {
		at := func(values ...float64) (points plotter.XYs) {
			for _, v := range values {
				points = append(points, plotter.XY{X: *g.Mean, Y: v})
			}
			height.include(values...)
			return points
		}
		width.include(*g.Mean)
		marks.add(g.Effect, at)
		predicted.XYs = append(predicted.XYs, at(g.Predicted)...)
	}
	pad := (width.hi - width.lo) / 20
	width = span{width.lo - pad, width.hi + pad}
	panel.Add(horizontal(width, 0, grey, nil), predicted)
	legend := append(marks.finish(wording.Observed), Key{wording.Predicted, predicted})
	width.apply(&panel.X)
	height.apply(&panel.Y)

	figure := &Figure{Panels: [][]*plot.Plot{{panel}}, Legend: legend, Width: analysisWidth, Height: 3 * vg.Inch}
	if len(ranges) < len(d.Curve) {
		figure.Note = "Rows in which it is missing are not drawn."
	}
	return figure
}
