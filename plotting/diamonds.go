package plotting

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments"
)

// Diamonds draws TATEE's gain over CFR on the diamond of stable noise, for each
// data set. A gain in ρ is a square, and one in error a circle.
func Diamonds(d *experiments.Diamonds) *Figure {
	var panels []*plot.Plot
	for k := range d.Gains {
		panels = append(panels, diamond(d, k, false))
	}
	const across = 2 // so that it fits the width of a paper
	figure := &Figure{Title: d.Quantity(), Panels: slices.Collect(slices.Chunk(panels, across)), Legend: diamondKeys(d), Width: 6.5 * vg.Inch}
	return stamped(figure, 3.1*vg.Inch*vg.Length(len(figure.Panels)), d.Stamp,
		"A mark's area is in proportion to the median gain, on each panel's own scale. Errors are median root PEHE over all cells.")
}

// Diamond draws the panel of [Diamonds] for one of d.Errors.Data, with each cell's number.
func Diamond(d *experiments.Diamonds, data int) *Figure {
	return stamped(&Figure{Title: d.Quantity(), Panels: [][]*plot.Plot{{diamond(d, data, true)}}, Legend: diamondKeys(d), Width: 5.4 * vg.Inch}, 5*vg.Inch, d.Stamp, "")
}

func diamondKeys(d *experiments.Diamonds) []Key {
	mark := func(e tatee.Estimate) *plotter.Scatter {
		return &plotter.Scatter{GlyphStyle: gainMark(d, e, 3.5)}
	}
	return []Key{
		{"TATEE is better", mark(tatee.Estimate{Value: 1, Lower: 1, Upper: 1, HasInterval: true})},
		{"CFR is better", mark(tatee.Estimate{Value: -1, Lower: -1, Upper: -1, HasInterval: true})},
		{"pale: the 95% interval includes 0", mark(tatee.Estimate{Value: 1})},
	}
}

func gainMark(d *experiments.Diamonds, e tatee.Estimate, radius vg.Length) draw.GlyphStyle {
	shape := edged{draw.CircleGlyph{}, draw.RingGlyph{}}
	if d.Robustness {
		shape = edged{draw.BoxGlyph{}, draw.SquareGlyph{}}
	}
	mark := draw.GlyphStyle{Color: gainColour(e), Radius: radius, Shape: shape}
	if e.Value > 0 {
		mark.Shape = shape.inside
	}
	return mark
}

// edged is a glyph with a dark edge, which tells a loss from a gain without colour.
type edged struct{ inside, edge draw.GlyphDrawer }

func (g edged) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	g.inside.DrawGlyph(c, style, at)
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: ink, Radius: style.Radius, Shape: g.edge}, at)
}

func gainColour(e tatee.Estimate) color.NRGBA {
	colour := orange
	if e.Value > 0 {
		colour = green
	}
	if e.HasInterval && (e.Lower > 0 || e.Upper < 0) {
		return colour
	}
	return tint(colour, 0.45)
}

func diamond(d *experiments.Diamonds, data int, numbers bool) *plot.Plot {
	gains, scale, errors := d.Gains[data], span{}, d.Errors.Median
	scale.cover(gains, false)
	// One fit that blew up would otherwise shrink every other mark to a dot.
	largest, number := min(max(-scale.lo, scale.hi), 1), wording.Significant
	size := number(largest)
	if largest == 1 {
		size = "1 or more"
	}
	panel := newPanel(d.Errors.Data[data], fmt.Sprintf("α\nlargest mark: %s\nerrors: TATEE %s, CFR %s\nbest constant: %s",
		size, number(errors[0][data]), number(errors[1][data]), number(errors[2][data])), "β")
	panel.X.Label.TextStyle.Font = sans(9)

	region := swatch(tint(grey, 0.1))
	region.XYs = []plotter.XYs{{{X: 1, Y: -1}, {X: 2, Y: 0}, {X: 1, Y: 1}, {X: 0.85, Y: 0.85}, {X: 0.85, Y: -0.85}}}
	panel.Add(region, struct{ plot.Plotter }{gainMarks(d, data, largest)}) // without its glyph boxes, so that the panels line up
	across := span{0.85, 2.12}
	if numbers {
		for c, cell := range d.Cells {
			panel.Add(note{cell.Alpha + 0.045, cell.Beta, number(gains[c].Value)})
		}
		across.hi = 2.25
	}
	across.apply(&panel.X)
	span{-1.12, 1.12}.apply(&panel.Y)
	panel.X.Tick.Marker = plot.ConstantTicks{{Value: 1, Label: "1"}, {Value: 1.25}, {Value: 1.5, Label: "1.5"}, {Value: 1.75}, {Value: 2, Label: "2"}}
	return panel
}

func gainMarks(d *experiments.Diamonds, data int, largest float64) *plotter.Scatter {
	marks := &plotter.Scatter{GlyphStyleFunc: func(c int) draw.GlyphStyle {
		share := min(math.Abs(d.Gains[data][c].Value)/max(largest, 1e-300), 1)
		return gainMark(d, d.Gains[data][c], max(1, 8*vg.Length(math.Sqrt(share))))
	}}
	for _, cell := range d.Cells {
		marks.XYs = append(marks.XYs, plotter.XY{X: cell.Alpha, Y: cell.Beta})
	}
	return marks
}

// note is a plotter of text that starts at a place.
type note struct {
	x, y float64
	text string
}

func (n note) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	c.FillText(captionStyle(ink), vg.Point{X: toX(n.x), Y: toY(n.y)}, n.text)
}
