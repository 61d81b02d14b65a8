package plotting

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// tile is a labelled cell of a heat map, one unit wide and high.
type tile struct {
	x, y  float64
	fill  color.Color
	label string
}

// draw returns where it drew the tile.
func (t tile) draw(c draw.Canvas, p *plot.Plot) vg.Rectangle {
	const gap = 0.8
	toX, toY := p.Transforms(&c)
	box := vg.Rectangle{
		Min: vg.Point{X: toX(t.x-0.5) + gap, Y: toY(t.y-0.5) + gap},
		Max: vg.Point{X: toX(t.x+0.5) - gap, Y: toY(t.y+0.5) - gap},
	}
	c.SetColor(t.fill)
	c.Fill(box.Path())
	c.FillText(centred(ink, 9), vg.Point{X: toX(t.x), Y: toY(t.y)}, t.label)
	return box
}

// tiles is a plotter.
type tiles []tile

func (all tiles) Plot(c draw.Canvas, p *plot.Plot) {
	for _, t := range all {
		t.draw(c, p)
	}
}

// labelTiles makes an axis show just a row of tiles, with a tick for each.
func labelTiles(axis *plot.Axis, ticks plot.ConstantTicks) {
	scale := emptySpan()
	for _, tick := range ticks {
		scale.include(tick.Value-0.5, tick.Value+0.5)
	}
	scale.apply(axis)
	axis.Tick.Marker, axis.Tick.Length, axis.Tick.Width, axis.Width, axis.Padding = ticks, 0, 0, 0, 3
}

// heat runs from pale to dark in one hue, so it reads the same to every eye.
func heat(strength float64) color.NRGBA { return tint(green, 0.15+0.7*strength) }

func swatch(c color.Color) *plotter.Polygon { return &plotter.Polygon{Color: c} }
