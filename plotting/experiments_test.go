package plotting

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments"
)

var simulated = experiments.Stamp{Profile: experiments.Quick, Trials: "2 trials", Simulated: []string{"IHDP"}}

const simulatedText = "Profile quick: 2 trials. SIMULATED data in place of IHDP."

func TestDiamondsShowErrorsBesideGainsThatMayBeInfinite(t *testing.T) {
	d := &experiments.Diamonds{
		Stamp: simulated, Robustness: true, Cells: []datasets.Noise{{Alpha: 1}, {Alpha: 1.5}, {Alpha: 2}},
		Gains:  [][]tatee.Estimate{{around(0.25, 0.1), {Value: math.Inf(-1)}, around(-0.01, 0.1)}},
		Errors: experiments.Errors{Data: []string{"IHDP"}, Median: [][]float64{{1.5}, {math.Inf(1)}, {0.75}}},
	}
	wantTexts(t, Diamonds(d), "largest mark: 0.25", "errors: TATEE 1.5, CFR inf", "best constant: 0.75", simulatedText)
	wantTexts(t, Diamond(d, 0), "0.25", "-inf", "-0.01")
	// Area is in proportion to the gain, so a quarter of it takes half the radius.
	d.Gains[0][2].Value = -0.0625
	if marks := gainMarks(d, 0, 0.25); marks.GlyphStyleFunc(0).Radius != 2*marks.GlyphStyleFunc(2).Radius {
		t.Errorf("the radii are %v and %v", marks.GlyphStyleFunc(0).Radius, marks.GlyphStyleFunc(2).Radius)
	}
}

func TestNoiseCurvesSurviveBlowUps(t *testing.T) {
	blown := tatee.Estimate{Value: 3e5, Lower: 1, Upper: math.Inf(1), HasInterval: true}
	c := &experiments.NoiseCurves{
		Stamp: simulated, Alphas: []float64{0, 2, 1}, Data: []string{"IHDP", "Jobs"}, Measures: []string{"root PEHE", "policy risk"}, Methods: []experiments.Method{experiments.TATEE, experiments.Constant},
		Errors: [][][]tatee.Estimate{
			{{around(1, 0.1), blown, {Value: math.Inf(1)}}, {{Value: 0.9}, {Value: 0.9}, {Value: 0.9}}},
			{{around(1, 2), around(2, 0.1), blown}, {{}, {}, {}}},
		},
	}
	wantTexts(t, NoiseCurves(c), "root PEHE, log scale", "policy risk", "best constant", simulatedText)
}

func TestNoTwoMethodsLookAlike(t *testing.T) {
	for a, first := range looks {
		for b, second := range looks {
			if a != b && first.colour == second.colour {
				t.Errorf("%s and %s have one colour", a, b)
			}
		}
	}
}

func TestANoteKeepsEveryWordWithinTheRoom(t *testing.T) {
	text := strings.Repeat("several short words ", 20)
	lines := (&Figure{Note: text, Width: 2 * vg.Inch}).noteLines()
	if !slices.Equal(strings.Fields(strings.Join(lines, " ")), strings.Fields(text)) || slices.ContainsFunc(lines, func(l string) bool { return captionStyle(ink).Width(l) > 2*vg.Inch }) {
		t.Errorf("the lines are %q", lines)
	}
}
