package plotting

import (
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments"
)

// This file holds what the figures of the experiments share.

// pageWidth suits a paper's full width, and a notebook's cell.
const pageWidth = 8 * vg.Inch

// look is a colour and, for those who cannot tell colours apart, a shape.
type look struct {
	colour color.NRGBA
	shape  draw.GlyphDrawer
}

// looks gives a method the same look in every figure.
var looks = map[experiments.Method]look{
	experiments.TATEE:            {vermilion, draw.BoxGlyph{}},
	experiments.CFR:              {ink, draw.CircleGlyph{}},
	experiments.OurTATEE:         {blue, draw.CircleGlyph{}},
	experiments.Orthogonal:       {purple, draw.PyramidGlyph{}},
	experiments.Auto:             {green, draw.RingGlyph{}},
	experiments.TopologyOff:      {orange, draw.SquareGlyph{}},
	experiments.TopologyShuffled: {sky, draw.TriangleGlyph{}},
}

// series is estimates joined by a line, each with a bar for its interval. An
// interval may run off the panel.
type series struct {
	look
	xs        []float64
	estimates []tatee.Estimate
	// unjoined leaves out the line.
	unjoined bool
}

func (s series) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	at := func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(min(max(y, p.Y.Min), p.Y.Max))} }
	var points []vg.Point
	for k, e := range s.estimates {
		if !drawable(e.Value) {
			continue
		}
		if points = append(points, at(s.xs[k], e.Value)); e.HasInterval {
			c.StrokeLines(draw.LineStyle{Color: s.colour, Width: 0.7}, []vg.Point{at(s.xs[k], e.Lower), at(s.xs[k], e.Upper)})
		}
	}
	if !s.unjoined {
		c.StrokeLines(draw.LineStyle{Color: s.colour, Width: 1.2}, points)
	}
	for _, point := range points {
		c.DrawGlyphNoClip(s.glyph(), point)
	}
}

func (s series) glyph() draw.GlyphStyle {
	return draw.GlyphStyle{Color: s.colour, Radius: 2.8, Shape: s.shape}
}

func (s series) Thumbnail(c *draw.Canvas) { c.DrawGlyph(s.glyph(), c.Center()) }

// cover widens the span to hold the estimates that can be drawn and, if asked, their intervals.
func (s *span) cover(estimates []tatee.Estimate, intervals bool) {
	for _, e := range estimates {
		values := []float64{e.Value}
		if intervals && e.HasInterval {
			values = append(values, e.Lower, e.Upper)
		}
		for _, v := range values {
			if drawable(v) {
				s.include(v)
			}
		}
	}
}

// padded returns s with a margin at each end, as a share of its length.
func (s span) padded(share float64) span {
	s = s.opened()
	return span{s.lo - share*(s.hi-s.lo), s.hi + share*(s.hi-s.lo)}
}

// steps returns n numbers, a unit apart.
func steps(from float64, n int) (xs []float64) {
	for k := range n {
		xs = append(xs, from+float64(k))
	}
	return xs
}

// stamped finishes a figure whose panels take the given height. Its note ends with the stamp.
func stamped(f *Figure, height vg.Length, stamp experiments.Stamp, note string) *Figure {
	if f.Width == 0 {
		f.Width = pageWidth
	}
	f.Note = strings.TrimSpace(note + "\n" + stamp.String())
	f.Height = height + f.captionHeight()
	return f
}

// points returns a cloud in the plane as gonum has it.
func points(data []float64) (xys plotter.XYs) {
	for k := 0; k+1 < len(data); k += 2 {
		xys = append(xys, plotter.XY{X: data[k], Y: data[k+1]})
	}
	return xys
}

// extent returns spans of equal length that hold the points, so that a square panel keeps their shape.
func extent(xys ...plotter.XYs) (across, up span) {
	across, up = emptySpan(), emptySpan()
	for _, some := range xys {
		for _, p := range some {
			across.include(p.X)
			up.include(p.Y)
		}
	}
	half := 0.53 * max(across.hi-across.lo, up.hi-up.lo)
	return across.around(half), up.around(half)
}

// around returns the span with the middle of s and the given half-length.
func (s span) around(half float64) span { return span{(s.lo+s.hi)/2 - half, (s.lo+s.hi)/2 + half} }
