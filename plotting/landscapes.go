package plotting

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/topo"
)

// Landscapes draws the persistence landscapes of the two arms side by side, on
// the same axes. The first level is the boldest, and each after it is fainter.
func Landscapes(control, treated topo.Landscape) *Figure {
	levels := max(control.Levels(), treated.Levels())
	figure := &Figure{Panels: make([][]*plot.Plot, 1), Width: 7.4 * vg.Inch, Height: 2.9 * vg.Inch}
	scale, height := emptySpan(), span{}
	omitted := 0
	for i, landscape := range []topo.Landscape{control, treated} {
		panel := newPanel(arms[i].name, "distance", "height")
		var own span
		for k := landscape.Levels() - 1; k >= 0; k-- { // the first level goes on top
			var points plotter.XYs
			for j, y := range landscape.Level(k) {
				x := landscape.Grid.At(j)
				if !drawable(x) || !drawable(y) {
					omitted++
					continue
				}
				points = append(points, plotter.XY{X: x, Y: y})
				scale.include(x)
				own.include(y)
			}
			panel.Add(levelLine(points, arms[i].colour, k, levels))
		}
		panel.Title.Text += loopless(own.hi == 0)
		height.include(own.hi)
		figure.Panels[0] = append(figure.Panels[0], panel)
	}
	for _, panel := range figure.Panels[0] {
		scale.apply(&panel.X)
		height.apply(&panel.Y)
	}

	const mostKeys = 6 // that fit in the legend's line
	for k := range levels {
		if k < mostKeys-1 || k == levels-1 {
			figure.Legend = append(figure.Legend, Key{fmt.Sprintf("level %d", k+1), levelLine(nil, ink, k, levels)})
		}
	}
	figure.Note = leftOut(omitted)
	return figure
}

// levelLine draws level k, counted from 0, of a landscape with that many levels.
func levelLine(points plotter.XYs, c color.NRGBA, k, levels int) *plotter.Line {
	weight := 1 - float64(k)/float64(levels)
	return line(points, tint(c, 0.15+0.85*weight), vg.Length(0.4+1.4*weight), nil)
}
