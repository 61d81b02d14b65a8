package plotting

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/tatee"
)

// mostWindows bounds the points on a loss curve, so that a long fit is as
// quick to draw, and as easy to read, as a short one.
const mostWindows = 100

// Losses draws each term of the loss in a panel of its own. history holds one
// entry for each optimiser step, in order. steps is the length of the whole
// fit, which keeps the axis still while a live history grows; 0 means
// len(history).
//
// The steps are grouped into at most 100 windows. A curve shows each window's
// mean, in a band from its lowest value to its highest.
func Losses(history []tatee.Losses, steps int) *Figure {
	terms := []struct {
		title string
		of    func(tatee.Losses) float64
	}{
		{"Outcome", func(l tatee.Losses) float64 { return l.Outcome }},
		{"Balance", func(l tatee.Losses) float64 { return l.Balance }},
		{"Topology", func(l tatee.Losses) float64 { return l.Topo }},
	}
	steps = max(steps, len(history), 1)
	window := (steps + mostWindows - 1) / mostWindows

	figure := &Figure{Panels: make([][]*plot.Plot, 1), Width: 8.4 * vg.Inch, Height: 2.7 * vg.Inch}
	omitted := 0
	for _, term := range terms {
		values := make([]float64, len(history))
		for i, losses := range history {
			values[i] = term.of(losses)
		}
		curve := summarise(values, window)
		omitted += curve.omitted

		panel := newPanel(term.title, "optimiser step", "loss")
		if len(curve.mean) > 0 {
			panel.Add(band(outline(curve.lowest, curve.highest)), meanLine(curve.mean))
		}
		span{0, float64(steps)}.apply(&panel.X)
		curve.extent.apply(&panel.Y)
		figure.Panels[0] = append(figure.Panels[0], panel)
	}

	figure.Legend = []Key{{"mean of nearby steps", meanLine(nil)}, {"their range", band(nil)}}
	figure.Note = leftOut(omitted)
	return figure
}

// lossCurve has a point for each window that holds a drawable value.
type lossCurve struct {
	mean, lowest, highest plotter.XYs
	extent                span // of the values and zero
	omitted               int
}

// summarise reduces values, the first of which is step 1, window by window.
func summarise(values []float64, window int) lossCurve {
	var curve lossCurve
	for start := 0; start < len(values); start += window {
		end := min(start+window, len(values))
		extent, sum, count := emptySpan(), 0.0, 0
		for _, v := range values[start:end] {
			if drawable(v) {
				extent.include(v)
				sum += v
				count++
			}
		}
		curve.omitted += end - start - count
		if count == 0 {
			continue
		}
		middle := float64(start+1+end) / 2
		curve.mean = append(curve.mean, plotter.XY{X: middle, Y: sum / float64(count)})
		curve.lowest = append(curve.lowest, plotter.XY{X: middle, Y: extent.lo})
		curve.highest = append(curve.highest, plotter.XY{X: middle, Y: extent.hi})
		curve.extent.include(extent.lo, extent.hi)
	}
	return curve
}
