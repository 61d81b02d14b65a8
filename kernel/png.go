package kernel

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"

	"github.com/tatee-go/tatee/plotting"
)

// compactPNG draws a figure as a PNG that keeps a notebook small, and returns its size in pixels.
func compactPNG(figure *plotting.Figure) ([]byte, image.Point, error) {
	picture, err := figure.Image()
	if err != nil {
		return nil, image.Point{}, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, paletted(picture))
	return file.Bytes(), picture.Bounds().Size(), err
}

// paletted returns a figure's picture in at most 256 colours, which makes its PNG a third of the
// size. The standard library's fixed palettes would shift the colours that fill whole areas, so the
// commonest are kept exactly. Of the rest, which smooth edges, the commonest stands for all that nearly match it.
func paletted(picture *image.RGBA) *image.Paletted {
	const keptExactly, nearness = 96, 0xf0
	bounds, counts := picture.Bounds(), map[color.RGBA]int{}
	var pixels []color.RGBA
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := picture.RGBAAt(x, y)
			pixels = append(pixels, c)
			counts[c]++
		}
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	out, taken, places := image.NewPaletted(bounds, nil), map[color.RGBA]bool{}, map[color.RGBA]uint8{}
	for rank, c := range commonest {
		if near := (color.RGBA{R: c.R & nearness, G: c.G & nearness, B: c.B & nearness}); (rank < keptExactly || !taken[near]) && len(out.Palette) < 256 {
			taken[near], out.Palette = true, append(out.Palette, c)
		}
		places[c] = uint8(out.Palette.Index(c))
	}
	for k, c := range pixels {
		out.Pix[k] = places[c]
	}
	return out
}
