package kernel

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
)

func TestPaletteKeepsEveryColourThatFillsAnArea(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 100, 100))
	for k := range 100 * 100 { // edges, in more colours than a palette has
		picture.SetRGBA(k%100, k/100, color.RGBA{uint8(k), uint8(k / 7), uint8(k / 40), 255})
	}
	fills := []color.RGBA{{255, 255, 255, 255}, {241, 241, 241, 255}, {244, 248, 252, 255}, {0, 158, 115, 255}, {3, 150, 120, 255}}
	for k, fill := range fills {
		draw.Draw(picture, image.Rect(0, 10*k, 100-15*k, 10*k+10), image.NewUniform(fill), image.Point{}, draw.Src)
	}
	for k, fill := range fills {
		if got := paletted(picture).At(0, 10*k); got != fill {
			t.Errorf("%v became %v", fill, got)
		}
	}
}
