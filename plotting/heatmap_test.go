package plotting

import (
	"bytes"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/tatee/sweep"
)

// entry beats a constant by gain, with a standard error of 0.1.
func entry(status sweep.Status, gain float64, values ...string) sweep.Entry {
	e := sweep.Entry{Candidate: sweep.Candidate{Values: values}, Status: status}
	if status == sweep.Complete || status == sweep.Partial {
		e.Scores = sweep.Scores{Rows: 101, R: sweep.Loss{Mean: 1 - gain, Constant: 1, Variance: 1}}
	}
	return e
}

func mixedBoard() *sweep.Board {
	axes := []sweep.Axis{sweep.Numbers("rate", 0.01), sweep.Numbers("balance", 0, 1), sweep.Numbers("topo", 0, 1), sweep.Numbers("batch", 8, 16)}
	return &sweep.Board{Search: sweep.Search{Axes: axes}, Score: sweep.R, Entries: []sweep.Entry{
		entry(sweep.Complete, 0.5, "0.01", "0", "0", "16"), entry(sweep.Complete, 0.37, "0.01", "0", "0", "8"),
		entry(sweep.Partial, 0.25, "0.01", "1", "0", "8"),
		entry(sweep.Waiting, 0, "0.01", "0", "1", "8"), entry(sweep.Waiting, 0, "0.01", "0", "1", "16"),
		entry(sweep.Failed, 0, "0.01", "1", "0", "16"),
		entry(sweep.Failed, 0, "0.01", "1", "1", "8"), entry(sweep.Failed, 0, "0.01", "1", "1", "16"),
	}}
}

func TestHeatMapShowsTheBestOfEachCellAndHidesNoFailure(t *testing.T) {
	figure, cells := heatMap(mixedBoard())
	wantTexts(t, figure, "balance", "topo", "-0.50", "Each cell shows its best batch")
	if slices.Contains(texts(t, figure), "-0.37") {
		t.Error("a cell shows a candidate that is not its best")
	}
	if slices.Contains(texts(t, figure), "-0.25") {
		t.Error("a cell shows a score that awaits a fold")
	}
	var marks [][2]bool
	for _, cell := range cells.all {
		marks = append(marks, [2]bool{cell.failed, cell.unfinished})
	}
	if want := [][2]bool{{false, false}, {true, true}, {false, true}, {true, false}}; !slices.Equal(marks, want) {
		t.Errorf("the marks for failed and unfinished are %v, want %v", marks, want)
	}
}

func TestHeatMapAreasLieOnTheirCells(t *testing.T) {
	var file bytes.Buffer
	if err := HeatMap(mixedBoard()).Write(&file, PNG); err != nil {
		t.Fatal(err)
	}
	image, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	size, areas := image.Bounds().Size(), HeatMapAreas(mixedBoard())
	for k, want := range []color.NRGBA{heat(1), blank, blank, tint(vermilion, 0.35)} {
		for _, at := range []float64{0.03, 0.97} {
			a := areas[k]
			x, y := int((a.Left+at*a.Width)*float64(size.X)), int((a.Top+0.8*a.Height)*float64(size.Y))
			if got := color.NRGBAModel.Convert(image.At(x, y)); got != want {
				t.Errorf("the area of %v has the colour %v, want %v", a.Entry.Values, got, want)
			}
		}
	}
}

func TestHeatMapOfNoAxesIsOneCellOnAScaleOfOneStandardError(t *testing.T) {
	board := &sweep.Board{Score: sweep.R, Entries: []sweep.Entry{entry(sweep.Complete, 0.5)}}
	wantTexts(t, HeatMap(board), "-0.50", "-0.50 (best)", "-0.40")
	if areas := HeatMapAreas(board); len(areas) != 1 {
		t.Errorf("there are %d cells", len(areas))
	}
}
