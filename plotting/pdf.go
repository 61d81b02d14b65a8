package plotting

import (
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// pdfCanvas draws as outlines any text that is not ASCII, which is all that gonum's PDF fonts encode.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		c.Canvas.FillString(face, at, text)
		return
	}
	const em = 2048 // large enough that rounding does not show
	var buffer sfnt.Buffer
	var path vg.Path
	for k, letter := range text {
		// The fonts are built in, and give their empty box for a letter that they lack.
		glyph, _ := face.Face.GlyphIndex(&buffer, letter)
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, em, nil)
		origin := vg.Point{X: at.X + face.Width(text[:k]), Y: at.Y}
		addOutline(&path, segments, func(p fixed.Point26_6) vg.Point {
			return origin.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / em))
		})
	}
	c.Fill(path)
}

func addOutline(path *vg.Path, segments sfnt.Segments, place func(fixed.Point26_6) vg.Point) {
	var last vg.Point
	for _, s := range segments {
		a, b := place(s.Args[0]), place(s.Args[1])
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(a)
			last = a
		case sfnt.SegmentOpLineTo:
			path.Line(a)
			last = a
		case sfnt.SegmentOpQuadTo: // PDF has only cubic curves
			path.CubeTo(last.Add(a.Sub(last).Scale(2.0/3)), b.Add(a.Sub(b).Scale(2.0/3)), b)
			last = b
		case sfnt.SegmentOpCubeTo:
			last = place(s.Args[2])
			path.CubeTo(a, b, last)
		}
	}
}
