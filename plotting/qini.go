package plotting

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Qini draws a Qini curve in the band of its points' 95% intervals. Treating
// rows at random gives the line at zero.
func Qini(curve []tatee.QiniPoint) *Figure {
	var gain, lower, upper plotter.XYs
	var height span
	for _, point := range curve {
		e := point.Gain
		if !e.HasInterval {
			e.Lower, e.Upper = e.Value, e.Value
		}
		if !drawable(e.Value) || !drawable(e.Lower) || !drawable(e.Upper) {
			continue
		}
		gain = append(gain, plotter.XY{X: point.Share, Y: e.Value})
		lower, upper = append(lower, plotter.XY{X: point.Share, Y: e.Lower}), append(upper, plotter.XY{X: point.Share, Y: e.Upper})
		height.include(e.Lower, e.Value, e.Upper)
	}

	shares := span{0, 1}
	random := horizontal(shares, 0, grey, dashed)
	panel := newPanel("", wording.Share+", highest predicted effect first", wording.Gain)
	if len(gain) > 0 {
		panel.Add(band(outline(lower, upper)), meanLine(gain))
	}
	panel.Add(random)
	shares.apply(&panel.X)
	height.apply(&panel.Y)
	panel.X.Tick.Marker = relabelled(wording.Percent)

	return &Figure{
		Panels: [][]*plot.Plot{{panel}},
		Legend: []Key{{"by predicted effect", meanLine(nil)}, {wording.Interval, band(nil)}, {"at random", random}},
		Note:   leftOut(len(curve) - len(gain)),
		Width:  analysisWidth, Height: 3 * vg.Inch,
	}
}
