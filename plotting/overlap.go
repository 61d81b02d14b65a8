package plotting

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Overlap draws each arm's histogram of the chance of treatment, the
// treated upwards and the controls downwards. Heights are shares of the arm, so
// arms of unequal size can be compared.
func Overlap(s tatee.Summary, o tatee.Overlap) *Figure {
	chance := "estimated " + wording.Chance
	if s.Plan.Known {
		chance = "known " + wording.Chance
	}
	panel := newPanel("", chance, "share of the arm")
	figure := &Figure{Panels: [][]*plot.Plot{{panel}}, Width: analysisWidth, Height: 3 * vg.Inch}
	var height span
	for i, counts := range [][]int{o.Control, o.Treated} {
		rows := 0
		for _, count := range counts {
			rows += count
		}
		bars := &plotter.Polygon{Color: arms[i].colour}
		for bin, count := range counts {
			if count == 0 {
				continue
			}
			const gap = 0.04 // of a bin, on each side of its bar
			left, right := (float64(bin)+gap)/float64(len(counts)), (float64(bin+1)-gap)/float64(len(counts))
			y := float64(2*i-1) * float64(count) / float64(rows)
			bars.XYs = append(bars.XYs, plotter.XYs{{X: left}, {X: left, Y: y}, {X: right, Y: y}, {X: right}})
			height.include(y, -y)
		}
		panel.Add(bars)
		figure.Legend = append(figure.Legend, Key{arms[i].name + ": " + fitted([]string{s.Control, s.Treated}[i], 95), bars})
	}

	chances := span{0, 1}
	panel.Add(horizontal(chances, 0, ink, nil))
	chances.apply(&panel.X)
	height.apply(&panel.Y)
	panel.X.Tick.Marker = relabelled(wording.Percent)
	panel.Y.Tick.Marker = relabelled(func(y float64) string { return wording.Percent(math.Abs(y)) })
	return figure
}
