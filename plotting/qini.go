package plotting

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Qini draws a Qini curve in the band of its points' 95% intervals. Treating
// rows at random gives the line at zero.
func Qini(curve []tatee.QiniPoint) *Figure {
	var points []tatee.Point
	for _, point := range curve {
		points = append(points, tatee.Point{At: point.Share, Mean: point.Gain})
	}
	shares, height := span{0, 1}, span{}
	gain, edge := traced(points, &shares, &height)
	random := horizontal(shares, 0, grey, dashed)
	panel := newPanel("", wording.Share+", highest predicted effect first", wording.Gain)
	if len(gain) > 0 {
		panel.Add(band(edge), meanLine(gain))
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
