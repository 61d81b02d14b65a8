package plotting

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee/experiments"
)

const errorsKey = "median root PEHE under noise (lower is better)"

// Pairwise draws how often each method is at least as robust as each other, with its absolute errors beside.
func Pairwise(r *experiments.Ranking) *Figure {
	n := float64(len(r.Methods))
	var cells tiles
	var across, down plot.ConstantTicks
	for i, m := range r.Errors.Methods {
		down = append(down, plot.Tick{Value: -float64(i), Label: string(m)})
		for k, e := range r.Errors.Median[i] {
			cells = append(cells, tile{n + 1.6 + float64(k), -float64(i), blank, brief(e)})
		}
	}
	share := func(x float64, i int, v float64) {
		cells = append(cells, tile{x, -float64(i), heat(v), fmt.Sprintf("%.2f", v)})
	}
	for i, row := range r.AtLeast {
		across = append(across, plot.Tick{Value: float64(i), Label: string(r.Methods[i])})
		for j, v := range row {
			share(float64(j), i, v)
		}
		share(n+0.3, i, stat.Mean(row, nil))
	}
	across = append(across, plot.Tick{Value: n + 0.3, Label: "row mean"})
	for k, data := range r.Errors.Data {
		across = append(across, plot.Tick{Value: n + 1.6 + float64(k), Label: data})
	}
	panel := tilePanel("Share of data sets and noise cells in which the row's ρ is at least the column's", "", cells, across, down)
	panel.X.Tick.Label.Rotation, panel.X.Tick.Label.XAlign, panel.X.Tick.Label.YAlign = math.Pi/5, draw.XRight, draw.YTop
	legend := []Key{{"never", swatch(heat(0))}, {"always", swatch(heat(1))}, {errorsKey, swatch(blank)}}
	return stamped(&Figure{Panels: [][]*plot.Plot{{panel}}, Legend: legend}, 4*vg.Inch, r.Stamp, "")
}

// Ranks draws each method's mean rank by ρ in each noise cell, with its absolute errors below.
func Ranks(r *experiments.Ranking) *Figure {
	var cells tiles
	var across, down plot.ConstantTicks
	for c, cell := range r.Cells {
		down = append(down, plot.Tick{Value: -float64(c), Label: wording.Noise(cell)})
		for i, rank := range r.Ranks[c] {
			cells = append(cells, tile{float64(i), -float64(c), heat(1 - (rank-1)/float64(len(r.Methods)-1)), fmt.Sprintf("%.2f", rank)})
		}
	}
	below := -0.5 - float64(len(r.Cells))
	for k, data := range r.Errors.Data {
		down = append(down, plot.Tick{Value: below - float64(k), Label: "error on " + data})
	}
	for i, m := range r.Errors.Methods {
		across = append(across, plot.Tick{Value: float64(i), Label: string(m)})
		for k, e := range r.Errors.Median[i] {
			cells = append(cells, tile{float64(i), below - float64(k), blank, brief(e)})
		}
	}
	panel := tilePanel("Rank by ρ, averaged over the data sets", "noise cell", cells, across, down)
	legend := []Key{{"rank 1, the most robust", swatch(heat(1))}, {"rank 8", swatch(heat(0))}, {errorsKey, swatch(blank)}}
	return stamped(&Figure{Panels: [][]*plot.Plot{{panel}}, Legend: legend}, 60+14.5*vg.Length(len(down)), r.Stamp, "")
}

func tilePanel(title, yLabel string, cells tiles, across, down plot.ConstantTicks) *plot.Plot {
	panel := newPanel(title, "", yLabel)
	panel.Add(cells)
	labelTiles(&panel.X, across)
	labelTiles(&panel.Y, down)
	return panel
}

// brief writes an error narrowly enough for a tile.
func brief(e float64) string {
	if e > 0 && e < 1 {
		return fmt.Sprintf("%.3f", e)
	}
	return wording.Significant(e)
}
