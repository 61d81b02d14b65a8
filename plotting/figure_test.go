package plotting

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
)

// texts draws the figure in every format, and returns the text in its SVG.
func texts(t *testing.T, figure *Figure) []string {
	t.Helper()
	var image bytes.Buffer
	for _, format := range []Format{PNG, PDF, SVG} {
		image.Reset()
		if err := figure.Write(&image, format); err != nil {
			t.Fatalf("%s: %v", format, err)
		}
	}
	if svg := image.String(); strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
		t.Error("the SVG has a coordinate that is not finite")
	}
	var document struct {
		Upright []string `xml:"g>text"`
		Rotated []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal(image.Bytes(), &document); err != nil {
		t.Fatal(err)
	}
	return append(document.Upright, document.Rotated...)
}

func wantTexts(t *testing.T, figure *Figure, want ...string) {
	t.Helper()
	got := texts(t, figure)
	for _, text := range want {
		if !slices.Contains(got, text) {
			t.Errorf("the figure lacks %q; it has %q", text, got)
		}
	}
}

func TestSaveTakesTheFormatFromTheExtension(t *testing.T) {
	for name, signature := range map[string]string{"a.png": "\x89PNG", "a.svg": "<?xml", "a.PDF": "%PDF"} {
		path := filepath.Join(t.TempDir(), name)
		if err := Losses(nil, 0).Save(path); err != nil {
			t.Fatal(err)
		}
		if content, err := os.ReadFile(path); err != nil || !bytes.HasPrefix(content, []byte(signature)) {
			t.Errorf("%s starts with %.8q (error %v), want %q", name, content, err, signature)
		}
	}
}

func TestSaveRefusesAnUnknownFormat(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.gif")
	if err := Losses(nil, 0).Save(path); err == nil || !strings.Contains(err.Error(), `"gif"`) {
		t.Errorf("got error %v, want one that names gif", err)
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("a file was left behind")
	}
}

func TestWriteRefusesAMalformedFigure(t *testing.T) {
	p := plot.New()
	for cause, figure := range map[string]*Figure{
		"no panels": {Width: 100, Height: 100},
		"row 1":     {Panels: [][]*plot.Plot{{p, p}, {p}}, Width: 100, Height: 100},
		"size":      {Panels: [][]*plot.Plot{{p}}},
	} {
		if err := figure.Write(io.Discard, PNG); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one with %q", err, cause)
		}
	}
}

func TestGridWithAGapKeepsItsTextAsText(t *testing.T) {
	const title, note = `<b>"income" & $age$</b>`, "größer <i>"
	figure := &Figure{
		Panels: [][]*plot.Plot{{newPanel(title, "x", "y"), nil}, {newPanel("c", "x", "y"), newPanel("d", "x", "y")}},
		Note:   note,
		Width:  400, Height: 400,
	}
	wantTexts(t, figure, title, "c", "d", note)
}

func TestSVGFixesTheWidthOfEachText(t *testing.T) {
	figure := Losses(nil, 0)
	figure.Note = "<text of a note>"
	var image bytes.Buffer
	if err := figure.Write(&image, SVG); err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprintf(`textLength="%.2f"[^>]*>&lt;text of a note`, captionStyle(ink).Width(figure.Note))
	if !regexp.MustCompile(want).Match(image.Bytes()) {
		t.Errorf("the SVG does not match %s", want)
	}
}
