package plotting

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/topo"
)

// Diagrams draws the persistence diagrams of the two arms side by side, on the
// same axes. Each bar is a point at (birth, death). Bars that never die lie on
// a dotted line above all the others.
func Diagrams(control, treated topo.Persistence) *Figure {
	var scale span
	for _, diagram := range []topo.Diagram{control.H0, control.H1, treated.H0, treated.H1} {
		finite, _ := barPoints(diagram, 0)
		for _, point := range finite {
			scale.include(point.X, point.Y)
		}
	}
	scale = scale.opened()
	never := scale.hi + 0.08*(scale.hi-scale.lo)
	scale.include(never)
	ceiling := horizontal(scale, never, grey, dotted)

	figure := &Figure{
		Panels: make([][]*plot.Plot, 1),
		Legend: []Key{{"components (H0)", components(nil)}},
		Width:  7.4 * vg.Inch, Height: 3.9 * vg.Inch,
	}
	omitted := 0
	for i, persistence := range []topo.Persistence{control, treated} {
		h0, omitted0 := barPoints(persistence.H0, never)
		h1, omitted1 := barPoints(persistence.H1, never)
		omitted += omitted0 + omitted1

		panel := newPanel(arms[i].name+loopless(len(h1) == 0), "birth", "death")
		panel.Add(diagonal(scale), ceiling, components(h0), loops(h1, arms[i].colour))
		scale.apply(&panel.X)
		scale.apply(&panel.Y)
		figure.Panels[0] = append(figure.Panels[0], panel)
		figure.Legend = append(figure.Legend, Key{arms[i].name + " loops (H1)", loops(nil, arms[i].colour)})
	}

	figure.Legend = append(figure.Legend, Key{"never dies", ceiling}, Key{"birth = death", diagonal(scale)})
	figure.Note = leftOut(omitted)
	return figure
}

// loopless is the end of a panel's title, which says why it is bare.
func loopless(bare bool) string {
	if bare {
		return " (no loops)"
	}
	return ""
}

func components(points plotter.XYs) *plotter.Scatter {
	return scatter(points, faded(grey, 0.6), 2, draw.RingGlyph{})
}

func loops(points plotter.XYs, c color.NRGBA) *plotter.Scatter {
	return scatter(points, faded(c, 0.7), 2.8, draw.PyramidGlyph{})
}

// barPoints places each bar at (birth, death), with never for a death at +Inf,
// and counts the bars that cannot be placed.
func barPoints(diagram topo.Diagram, never float64) (points plotter.XYs, omitted int) {
	for _, bar := range diagram {
		death := bar.Death
		if math.IsInf(death, 1) {
			death = never
		}
		if drawable(bar.Birth) && drawable(death) {
			points = append(points, plotter.XY{X: bar.Birth, Y: death})
		}
	}
	return points, len(diagram) - len(points)
}
