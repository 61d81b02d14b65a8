package plotting

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments"
)

// Bounds draws the two bounds of Theorem 3.1 against the encoder's Lipschitz
// constant, and the threshold at which they cross against the noise's tails.
func Bounds(b *experiments.Bounds) *Figure {
	const alpha, reach = 1.5, 30
	noise := b.At(alpha).Noise
	threshold := noise.Threshold()
	across := span{threshold / reach, threshold * reach}
	up := span{noise.PointBound(across.lo), noise.PointBound(across.hi)}
	bound := func(f func(float64) float64) plotter.XYs {
		return plotter.XYs{{X: across.lo, Y: f(across.lo)}, {X: across.hi, Y: f(across.hi)}} // straight, on these axes
	}
	onPoints, onDiagram := line(bound(noise.PointBound), ink, 1.3, nil), line(bound(noise.DiagramBound), blue, 1.3, dashed)
	claimed := swatch(tint(orange, 0.2))
	claimed.XYs = []plotter.XYs{{{X: across.lo, Y: up.lo}, {X: threshold, Y: up.lo}, {X: threshold, Y: up.hi}, {X: across.lo, Y: up.hi}}}
	crossing := newPanel(fmt.Sprintf("The bounds at α = %g", alpha), "Lipschitz constant of the encoder", "bound on the shift from noise")
	crossing.Add(claimed, onPoints, onDiagram)
	across.applyLog(&crossing.X)
	up.applyLog(&crossing.Y)

	var labels []string
	var thresholds []tatee.Estimate
	for _, t := range b.Tails {
		labels, thresholds = append(labels, fmt.Sprint(t.Alpha)), append(thresholds, t.Threshold)
	}
	curve, scale := series{look: look{orange, draw.CircleGlyph{}}, xs: steps(0, len(labels)), estimates: thresholds}, span{}
	scale.cover(thresholds, true)
	tails := newPanel("The threshold", "α, from light tails to heavy", "threshold Λ")
	tails.Add(curve)
	span{0, 1.05 * scale.hi}.apply(&tails.Y)
	categories(&tails.X, labels)

	legend := []Key{{"bound on the points", onPoints}, {"bound on the diagram", onDiagram}, {"below Λ", claimed}, {"Λ: median and 95% interval", curve}}
	return stamped(&Figure{Panels: [][]*plot.Plot{{crossing, tails}}, Legend: legend}, 3*vg.Inch, b.Stamp,
		"The theorem says that the diagram's bound is the smaller below Λ. Its open constants are set to p = 2 and k = C = 1.")
}
