package plotting

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The hues are from Okabe and Ito's palette for colour-blind readers.
var (
	blue      = color.NRGBA{R: 0x00, G: 0x72, B: 0xb2, A: 0xff}
	vermilion = color.NRGBA{R: 0xd5, G: 0x5e, B: 0x00, A: 0xff}
	green     = color.NRGBA{R: 0x00, G: 0x9e, B: 0x73, A: 0xff}
	orange    = color.NRGBA{R: 0xe6, G: 0x9f, B: 0x00, A: 0xff}
	sky       = color.NRGBA{R: 0x56, G: 0xb4, B: 0xe9, A: 0xff}
	purple    = color.NRGBA{R: 0xcc, G: 0x79, B: 0xa7, A: 0xff}
	grey      = color.NRGBA{R: 0x70, G: 0x70, B: 0x70, A: 0xff}
	ink       = color.NRGBA{R: 0x20, G: 0x20, B: 0x20, A: 0xff}
	paper     = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
)

// arms holds the look of the control arm, then of the treated arm.
var arms = [2]struct {
	name   string
	colour color.NRGBA
}{{"Control", blue}, {"Treated", vermilion}}

var (
	dashed = []vg.Length{5, 3}
	dotted = []vg.Length{1, 2}
)

// faded returns c with an opacity between 0 and 1.
func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(opacity * 0xff)
	return c
}

// tint returns c mixed with white, from 0 for white to 1 for c itself. Unlike a
// faded colour, which gonum darkens in a PDF, it looks the same in every format.
func tint(c color.NRGBA, strength float64) color.NRGBA {
	mix := func(channel uint8) uint8 { return 0xff - uint8(strength*float64(0xff-channel)) }
	return color.NRGBA{R: mix(c.R), G: mix(c.G), B: mix(c.B), A: 0xff}
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// captionStyle is the style of the text below the panels.
func captionStyle(c color.Color) text.Style {
	return text.Style{Color: c, Font: sans(9), YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
}

// centred is the style of text that is placed by its middle.
func centred(c color.Color, size vg.Length) text.Style {
	style := captionStyle(c)
	style.Font, style.XAlign = sans(size), draw.XCenter
	return style
}

// newPanel returns an empty panel in the package's style.
func newPanel(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil // the figure has one, and a panel's would hide its neighbour's labels
	p.Title.Text = title
	p.Title.TextStyle.Font = sans(11)
	p.Title.Padding = 4
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = sans(10)
		axis.Label.Padding = 4
		axis.Tick.Label.Font = sans(9)
		axis.Tick.Length = 4
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(spacedTicks), plot.TickerFunc(roundTicks)
	return p
}

func line(points plotter.XYs, c color.Color, width vg.Length, dashes []vg.Length) *plotter.Line {
	return &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: c, Width: width, Dashes: dashes}}
}

func scatter(points plotter.XYs, c color.Color, radius vg.Length, shape draw.GlyphDrawer) *plotter.Scatter {
	return &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: c, Radius: radius, Shape: shape}}
}

// diagonal is the line y = x across s.
func diagonal(s span) *plotter.Line {
	return line(plotter.XYs{{X: s.lo, Y: s.lo}, {X: s.hi, Y: s.hi}}, ink, 0.7, nil)
}

// horizontal is the line at height y across s.
func horizontal(s span, y float64, c color.Color, dashes []vg.Length) *plotter.Line {
	return line(plotter.XYs{{X: s.lo, Y: y}, {X: s.hi, Y: y}}, c, 1, dashes)
}

func meanLine(points plotter.XYs) *plotter.Line { return line(points, green, 1.3, nil) }

func band(outline plotter.XYs) *plotter.Polygon {
	return &plotter.Polygon{XYs: []plotter.XYs{outline}, Color: tint(green, 0.25)}
}

// outline runs back along a band's lower edge, then forward along its upper one.
func outline(lower, upper plotter.XYs) plotter.XYs {
	back := slices.Clone(lower)
	slices.Reverse(back)
	return append(back, upper...)
}
