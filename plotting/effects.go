package plotting

import (
	"fmt"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Effects draws each row's estimated effect against its true one, on equal
// axes. Exact estimates lie on the diagonal. A dashed line marks the baseline
// to beat: the best constant, which is the mean true effect.
//
// It fails if the two slices differ in length.
func Effects(estimate, truth []float64) (*Figure, error) {
	if len(estimate) != len(truth) {
		return nil, fmt.Errorf("plotting: %d estimated effects for %d true ones", len(estimate), len(truth))
	}
	var points plotter.XYs
	var drawn []float64
	scale := emptySpan()
	for i, effect := range truth {
		if drawable(effect) && drawable(estimate[i]) {
			points = append(points, plotter.XY{X: effect, Y: estimate[i]})
			drawn = append(drawn, effect)
			scale.include(effect, estimate[i])
		}
	}
	scale = scale.opened()

	rows, exact := scatter(points, faded(green, 0.6), 2.2, draw.CircleGlyph{}), diagonal(scale)
	panel := newPanel("", "true effect", "estimated effect")
	panel.Add(rows, exact)
	legend := []Key{{"one row", rows}, {"exact", exact}}
	if len(drawn) > 0 {
		constant := horizontal(scale, stat.Mean(drawn, nil), grey, dashed)
		panel.Add(constant)
		legend = append(legend, Key{"best constant", constant})
	}
	scale.apply(&panel.X)
	scale.apply(&panel.Y)

	return &Figure{
		Panels: [][]*plot.Plot{{panel}},
		Legend: legend,
		Note:   leftOut(len(truth) - len(points)),
		Width:  4.2 * vg.Inch, Height: 4.4 * vg.Inch,
	}, nil
}
