package plotting

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/topo"
)

var nan, inf = math.NaN(), math.Inf(1)

func wantAxes(t *testing.T, panel *plot.Plot, x, y span) {
	t.Helper()
	got := []float64{panel.X.Min, panel.X.Max, panel.Y.Min, panel.Y.Max}
	want := []float64{x.lo, x.hi, y.lo, y.hi}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("panel %q has axes %v, want %v", panel.Title.Text, got, want)
	}
}

func TestSummariseReducesEachWindow(t *testing.T) {
	curve := summarise([]float64{1, 5, 3, nan, inf, -inf, 2, nan}, 3)
	if want := (plotter.XYs{{X: 2, Y: 3}, {X: 7.5, Y: 2}}); !slices.Equal(curve.mean, want) {
		t.Errorf("means %v, want %v", curve.mean, want)
	}
	if want := (plotter.XYs{{X: 7.5, Y: 2}, {X: 2, Y: 1}, {X: 2, Y: 5}, {X: 7.5, Y: 2}}); !slices.Equal(outline(curve.lowest, curve.highest), want) {
		t.Errorf("outline %v, want %v", outline(curve.lowest, curve.highest), want)
	}
	if curve.omitted != 4 {
		t.Errorf("omitted %d values, want 4", curve.omitted)
	}
}

func TestLossesGiveEachTermItsOwnScale(t *testing.T) {
	figure := Losses([]tatee.Losses{{Outcome: 8, Balance: 0.5}, {Outcome: nan, Balance: 0.25}}, 40)
	wantTexts(t, figure, "Outcome", "Balance", "Topology", "optimiser step", leftOut(1))
	for i, y := range []span{{0, 8}, {0, 0.5}, {0, 1}} {
		wantAxes(t, figure.Panels[0][i], span{0, 40}, y)
	}
}

func TestDiagramsShareAxesAndKeepImmortalBars(t *testing.T) {
	control := topo.Persistence{H0: topo.Diagram{{Death: 1}, {Death: inf}}, H1: topo.Diagram{{Birth: 1, Death: 10}}}
	treated := topo.Persistence{H0: topo.Diagram{{Death: 2}, {Death: nan}}}
	figure := Diagrams(control, treated)
	wantTexts(t, figure, "Control", "Treated (no loops)", "birth", "death", "never dies", leftOut(1))
	for _, panel := range figure.Panels[0] {
		wantAxes(t, panel, span{0, 10.8}, span{0, 10.8})
	}
	if points, _ := barPoints(control.H0, 7); !slices.Equal(points, plotter.XYs{{Y: 1}, {Y: 7}}) {
		t.Errorf("H0 is drawn at %v", points)
	}
}

func TestLandscapesShareAxes(t *testing.T) {
	// The bar from 1 to 5 is a tent of height 2.
	grid := topo.Grid{Min: 1, Max: 5, Samples: 9}
	figure := Landscapes(topo.NewLandscape(nil, grid, 20), topo.NewLandscape(topo.Diagram{{Birth: 1, Death: 5}}, grid, 20))
	wantTexts(t, figure, "Control (no loops)", "Treated", "level 1", "level 20")
	for _, panel := range figure.Panels[0] {
		wantAxes(t, panel, span{1, 5}, span{0, 2})
	}
}

func TestEffectsHaveEqualAxes(t *testing.T) {
	figure, err := Effects([]float64{-1, 2, inf}, []float64{0, 4, 100})
	if err != nil {
		t.Fatal(err)
	}
	wantTexts(t, figure, "true effect", "estimated effect", leftOut(1))
	wantAxes(t, figure.Panels[0][0], span{-1, 4}, span{-1, 4})
	baseline := figure.Legend[2]
	if y := baseline.Mark.(*plotter.Line).XYs[0].Y; y != 2 {
		t.Errorf("%q is at %v, want 2", baseline.Label, y)
	}
}

func TestEffectsRefuseUnequalLengths(t *testing.T) {
	if _, err := Effects(make([]float64, 2), make([]float64, 3)); err == nil || !strings.Contains(err.Error(), "2 estimated") {
		t.Errorf("got error %v, want one that gives the lengths", err)
	}
}

func TestDegenerateDataStillGivesLabelledAxes(t *testing.T) {
	for name, values := range map[string][]float64{
		"none":       nil,
		"zero":       {0},
		"constant":   {1e20, 1e20},
		"not finite": {nan, inf, -inf},
		"huge":       {-1e300, 1e300, math.MaxFloat64},
		"tiny":       {0, math.SmallestNonzeroFloat64},
	} {
		t.Run(name, func(t *testing.T) {
			var history []tatee.Losses
			var bars topo.Diagram
			for _, v := range values {
				history = append(history, tatee.Losses{Outcome: v})
				bars = append(bars, topo.Bar{Death: v})
			}
			wantTexts(t, Losses(history, 0), "loss")
			wantTexts(t, Diagrams(topo.Persistence{H1: bars}, topo.Persistence{}), "death")
			effects, err := Effects(values, values)
			if err != nil {
				t.Fatal(err)
			}
			wantTexts(t, effects, "true effect")
		})
	}
	flat := topo.NewLandscape(nil, topo.GridOver(100), 5)
	wantTexts(t, Landscapes(flat, topo.Landscape{}), "Control (no loops)", "Treated (no loops)")
}
