package plotting

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/tatee/experiments"
)

// Architecture draws TATEE's network and its three losses.
func Architecture(a *experiments.Architecture) *Figure {
	network, values, losses := tint(blue, 0.2), tint(grey, 0.15), tint(orange, 0.35)
	layers := func(widths []int) string { return fmt.Sprintf("%d layers of %d, ELU", len(widths), widths[0]) }
	chart := flowChart{
		boxes: tiles{
			{0, 1, values, "covariates x\nof a batch"},
			{1, 1, network, "encoder φ\n" + layers(a.Encoder)},
			{2, 2, values, "representations\nof the controls"},
			{2, 0, values, "representations\nof the treated"},
			{3, 2, network, "head h0\n" + layers(a.Head)},
			{3, 0, network, "head h1\n" + layers(a.Head)},
			{4, 1, losses, "outcome loss\nerror in the observed y"},
			{2, 1, losses, fmt.Sprintf("balance loss × %.2f\nSinkhorn divergence", a.Balance)},
			{3, 1, losses, fmt.Sprintf("topology loss × %.2f\non H1 landscapes", a.Topo)},
		},
		arrows: [][2]int{{0, 1}, {1, 2}, {1, 3}, {2, 4}, {3, 5}, {4, 6}, {5, 6}, {2, 7}, {3, 7}, {2, 8}, {3, 8}},
	}
	panel := newPanel("", "", "")
	panel.Add(chart)
	panel.HideAxes()
	span{-0.45, 4.45}.apply(&panel.X)
	span{-0.3, 2.3}.apply(&panel.Y)
	legend := []Key{{"values", swatch(values)}, {"networks", swatch(network)}, {"losses, with their weights on IHDP", swatch(losses)}}
	return stamped(&Figure{Panels: [][]*plot.Plot{{panel}}, Legend: legend}, 2.6*vg.Inch, a.Stamp, "")
}

// flowChart is a plotter of boxes, and of arrows from one to another.
type flowChart struct {
	boxes  tiles
	arrows [][2]int
}

func (f flowChart) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	half := vg.Point{X: 49, Y: 16}
	centre := func(k int) vg.Point { return vg.Point{X: toX(f.boxes[k].x), Y: toY(f.boxes[k].y)} }
	for _, ends := range f.arrows {
		from, to := centre(ends[0]), centre(ends[1])
		along := to.Sub(from)
		inside := min(math.Abs(float64(half.X/along.X)), math.Abs(float64(half.Y/along.Y)))
		arrow(c, ink, from, to.Sub(along.Scale(vg.Length(inside))))
	}
	for k, box := range f.boxes {
		c.SetColor(box.fill)
		c.Fill(vg.Rectangle{Min: centre(k).Sub(half), Max: centre(k).Add(half)}.Path())
		c.FillText(centred(ink, 8.5), centre(k), box.label)
	}
}

func arrow(c draw.Canvas, colour color.Color, from, to vg.Point) {
	back := from.Sub(to)
	back = back.Scale(6 / vg.Length(math.Hypot(float64(back.X), float64(back.Y))))
	side := vg.Point{X: -back.Y, Y: back.X}.Scale(0.4)
	c.StrokeLines(draw.LineStyle{Color: colour, Width: 0.8}, []vg.Point{from, to.Add(back)})
	c.FillPolygon(colour, []vg.Point{to, to.Add(back).Add(side), to.Add(back).Sub(side)})
}
