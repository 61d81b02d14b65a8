package plotting

import (
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/tatee-go/tatee/internal/atomicfile"
	"github.com/tatee-go/tatee/plotting/wording"
)

// Format is an image format, named by its file extension.
type Format string

// The formats that a Figure can be written in.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

const (
	dotsPerInch = 110 // makes the widest figure about as wide as a notebook's cell
	margin      = vg.Length(8)
	lineHeight  = vg.Length(18) // of the title, the legend and the note's first line
	noteLeading = vg.Length(12)
)

// Figure is a grid of panels above one legend. Its fields, and its panels'
// titles and axes, may be changed before it is written.
type Figure struct {
	// Title is a line of text above the panels.
	Title string
	// Panels holds the rows of the grid, which are of equal length. A nil
	// panel leaves a gap.
	Panels [][]*plot.Plot
	// Legend is drawn below the panels.
	Legend []Key
	// Note is text below the legend, of one line or several. A line that is too wide is wrapped.
	Note string
	// Width and Height are the size of the whole figure.
	Width, Height vg.Length
}

// Write draws the figure to w in the given format.
func (f *Figure) Write(w io.Writer, format Format) error {
	if err := f.validate(); err != nil {
		return err
	}
	var canvas vg.CanvasWriterTo
	switch format {
	case PNG:
		canvas = vgimg.PngCanvas{Canvas: f.raster()}
	case SVG:
		canvas = &svgCanvas{Canvas: vgsvg.New(f.Width, f.Height)}
	case PDF:
		canvas = pdfCanvas{vgpdf.New(f.Width, f.Height)}
	default:
		return fmt.Errorf("plotting: unknown image format %q: use png, svg or pdf", format)
	}
	f.draw(draw.New(canvas))
	_, err := canvas.WriteTo(w)
	return err
}

// Image returns the pixels of the figure's PNG.
func (f *Figure) Image() (*image.RGBA, error) {
	if err := f.validate(); err != nil {
		return nil, err
	}
	canvas := f.raster()
	f.draw(draw.New(canvas))
	return canvas.Image().(*image.RGBA), nil
}

func (f *Figure) raster() *vgimg.Canvas {
	return vgimg.NewWith(vgimg.UseWH(f.Width, f.Height), vgimg.UseDPI(dotsPerInch))
}

// Save writes the figure to a file, in the format that its extension names.
func (f *Figure) Save(path string) error {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	return atomicfile.Write(path, func(w io.Writer) error { return f.Write(w, format) })
}

func (f *Figure) validate() error {
	if len(f.Panels) == 0 || len(f.Panels[0]) == 0 {
		return errors.New("plotting: the figure has no panels")
	}
	for i, row := range f.Panels {
		if len(row) != len(f.Panels[0]) {
			return fmt.Errorf("plotting: row %d of the figure has %d panels, but row 0 has %d", i, len(row), len(f.Panels[0]))
		}
	}
	if !(f.Width > 0 && f.Height > 0) {
		return fmt.Errorf("plotting: the figure's size is %v by %v points; both must be positive", f.Width, f.Height)
	}
	return nil
}

// captionHeight is the height that the title, the legend and the note take from the panels.
func (f *Figure) captionHeight() vg.Length {
	notes := len(f.noteLines())
	return lineHeight*vg.Length(min(len(f.Title), 1)+len(f.legendLines())+min(notes, 1)) + noteLeading*vg.Length(max(notes-1, 0))
}

func (f *Figure) noteLines() (lines []string) {
	for paragraph := range strings.Lines(f.Note) {
		lines = append(lines, wording.Wrap(paragraph, f.Width-2*margin, captionStyle(ink).Width)...)
	}
	return lines
}

// draw fills c from the bottom up: the note, the legend, then the panels.
func (f *Figure) draw(c draw.Canvas) {
	c.SetColor(paper)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin/2, -margin)

	if f.Note != "" {
		style := centred(grey, 9)
		for _, line := range slices.Backward(f.noteLines()) {
			c.FillText(style, vg.Point{X: c.Center().X, Y: c.Min.Y + lineHeight/2}, line)
			c.Min.Y += noteLeading
		}
		c.Min.Y += lineHeight - noteLeading
	}
	if f.Title != "" {
		style := centred(ink, 12)
		c.FillText(style, vg.Point{X: c.Center().X, Y: c.Max.Y - lineHeight/4}, f.Title)
		c.Max.Y -= lineHeight
	}
	for _, keys := range slices.Backward(f.legendLines()) {
		drawLegend(c, keys)
		c.Min.Y += lineHeight
	}

	tiles := draw.Tiles{Rows: len(f.Panels), Cols: len(f.Panels[0]), PadX: 2 * margin, PadY: 2 * margin, PadBottom: margin}
	for i, row := range plot.Align(f.Panels, tiles, c) {
		for j, tile := range row {
			if panel := f.Panels[i][j]; panel != nil {
				panel.Draw(tile)
			}
		}
	}
}
