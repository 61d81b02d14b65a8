package plotting

import (
	"io"
	"strings"

	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas writes an SVG that also names the fonts whose letters are as wide
// as Liberation Sans's. A browser without that font would use a serif one.
type svgCanvas struct{ *vgsvg.Canvas }

func (c svgCanvas) WriteTo(w io.Writer) (int64, error) {
	const family = `style="font-family:Liberation Sans`
	var image strings.Builder
	if _, err := c.Canvas.WriteTo(&image); err != nil {
		return 0, err
	}
	return strings.NewReader(strings.ReplaceAll(image.String(), family, family+",Arial,Helvetica,sans-serif")).WriteTo(w)
}
