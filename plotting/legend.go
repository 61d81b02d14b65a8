package plotting

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Key is one entry of a figure's legend.
type Key struct {
	Label string
	// Mark draws a sample of what the label names. gonum's lines, scatters
	// and polygons all can.
	Mark plot.Thumbnailer
}

const (
	markWidth, markHeight vg.Length = 16, 8
	afterMark, afterLabel vg.Length = 4, 14
)

func legendWidth(keys []Key) vg.Length {
	width := -afterLabel
	for _, key := range keys {
		width += markWidth + afterMark + captionStyle(ink).Width(key.Label) + afterLabel
	}
	return width
}

// legendLines parts the keys into lines that fit the figure.
func (f *Figure) legendLines() (lines [][]Key) {
	for keys := f.Legend; len(keys) > 0; {
		count := len(keys)
		for count > 1 && legendWidth(keys[:count]) > f.Width {
			count--
		}
		lines, keys = append(lines, keys[:count]), keys[count:]
	}
	return lines
}

// drawLegend centres the keys in one line along the bottom of c. gonum's own
// legend is a column inside a panel, where it would cover data.
func drawLegend(c draw.Canvas, keys []Key) {
	style := captionStyle(ink)
	x, y := c.Center().X-legendWidth(keys)/2, c.Min.Y+lineHeight/2
	for _, key := range keys {
		key.Mark.Thumbnail(&draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{
			Min: vg.Point{X: x, Y: y - markHeight/2},
			Max: vg.Point{X: x + markWidth, Y: y + markHeight/2},
		}})
		x += markWidth + afterMark
		c.FillText(style, vg.Point{X: x, Y: y}, key.Label)
		x += style.Width(key.Label) + afterLabel
	}
}
