package plotting

import (
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas writes an SVG that gives each text's width and a fall-back font.
// Without them, a browser that lacks Liberation Sans lets labels run together.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.widths = append(c.widths, face.Width(text))
	c.Canvas.FillString(face, at, text)
}

func (c *svgCanvas) WriteTo(w io.Writer) (int64, error) {
	const style = `style="font-family:Liberation Sans` // starts that of every text in the package's font
	var drawn, image strings.Builder
	if _, err := c.Canvas.WriteTo(&drawn); err != nil {
		return 0, err
	}
	parts := strings.Split(strings.ReplaceAll(drawn.String(), style, style+",Arial,sans-serif"), "<text ")
	image.WriteString(parts[0])
	for i, part := range parts[1:] {
		fmt.Fprintf(&image, `<text textLength="%.2f" lengthAdjust="spacingAndGlyphs" %s`, c.widths[i], part)
	}
	return strings.NewReader(image.String()).WriteTo(w)
}
