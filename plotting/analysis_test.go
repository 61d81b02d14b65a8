package plotting

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/tatee-go/tatee/tatee"
)

var trial = tatee.Summary{Outcome: "weight", Treated: "quit", Control: "smoked"}

func around(value, margin float64) tatee.Estimate {
	return tatee.Estimate{Value: value, Lower: value - margin, Upper: value + margin, HasInterval: true}
}

func wantPoints(t *testing.T, key Key, want plotter.XYs) {
	t.Helper()
	if got := key.Mark.(*plotter.Scatter).XYs; !slices.Equal(got, want) {
		t.Errorf("%q is drawn at %v, want %v", key.Label, got, want)
	}
}

func TestAveragesShowZeroAndWholeIntervals(t *testing.T) {
	figure := Averages(trial, &tatee.Analysis{ATE: around(3, 1), ATT: around(4, 2), OverlapEffect: around(2, 1)})
	wantTexts(t, figure, "everyone (ATE)", "the treated (ATT)", "overlap-weighted", `effect on "weight"`)
	wantAxes(t, figure.Panels[0][0], span{0, 6}, span{-2.6, 0.6})
	wantPoints(t, figure.Legend[0], plotter.XYs{{X: 3}, {X: 4, Y: -1}, {X: 2, Y: -2}})
}

func TestGroupWithNoIntervalIsARing(t *testing.T) {
	figure := Groups(trial, "city", []tatee.Group{
		{Label: "<b>$x$\x1b", Predicted: 5, Effect: around(1, 2)},
		{Label: "Київ", Predicted: nan, Effect: tatee.Estimate{Value: 2, Upper: 99}},
	})
	wantTexts(t, figure, "city", `<b>$x$\x1b`, "Київ", "no interval", leftOut(1))
	wantAxes(t, figure.Panels[0][0], span{-1, 5}, span{-1.6, 0.6})
	wantPoints(t, figure.Legend[2], plotter.XYs{{X: 2, Y: -1}})
	wantPoints(t, figure.Legend[3], plotter.XYs{{X: 5, Y: -0.3}})
}

func TestLongNamesAreFoldedAndStayDistinct(t *testing.T) {
	var drivers []tatee.Driver
	var groups []tatee.Group
	for i := range 50 {
		long := strings.Repeat("income ", 99)
		drivers = append(drivers, tatee.Driver{Covariate: fmt.Sprint(long, i, long), Change: float64(50 - i)})
		groups = append(groups, tatee.Group{Label: fmt.Sprintf("customers_of_the_northern_store_%d_in_the_last_financial_year", i)})
	}
	labels := func(figure *Figure) (all []string) {
		axis := figure.Panels[0][0].Y
		for _, tick := range axis.Tick.Marker.Ticks(axis.Min, axis.Max) {
			if all = append(all, tick.Label); axis.Tick.Label.Width(tick.Label) > figure.Width/3 || slices.Index(all, tick.Label) < len(all)-1 {
				t.Errorf("a row is labelled %q", tick.Label)
			}
		}
		return all
	}
	wantTexts(t, Drivers(drivers), "The first 20 of 50 are shown.")
	labels(Drivers(drivers))
	churn := tatee.Summary{Outcome: "has churned within ninety days", Event: "churned"}
	figure := Groups(churn, "store", groups)
	if all := labels(figure); len(all) != 50 || strings.ReplaceAll(all[49], "\n", "") != groups[49].Label {
		t.Errorf("the groups are labelled %q", all)
	}
	if axis := strings.ReplaceAll(figure.Panels[0][0].X.Label.Text, "\n", " "); axis != effectLabel(churn) {
		t.Errorf("the axis is labelled %q", axis)
	}
}

func TestAlongPlacesEachRangeAtItsMean(t *testing.T) {
	d := tatee.Driver{Covariate: "age", Curve: []tatee.Group{
		{Mean: new(20.0), Effect: around(0, 1)}, {Mean: new(40.0), Effect: around(2, 1)}, {Mean: new(60.0), Effect: around(6, 2), Predicted: 9}, {Label: "(missing)"},
	}}
	figure := Along(trial, d)
	wantTexts(t, figure, "age", "Rows in which it is missing are not drawn.")
	wantAxes(t, figure.Panels[0][0], span{18, 62}, span{-1, 9})
	wantPoints(t, figure.Legend[0], plotter.XYs{{X: 20}, {X: 40, Y: 2}, {X: 60, Y: 6}})
}

func TestBalanceShowsItsLimit(t *testing.T) {
	figure := Balance([]tatee.Imbalance{{Covariate: "age", Before: 0.05, After: 0.01}})
	wantTexts(t, figure, "age", "limit of 0.1")
	wantAxes(t, figure.Panels[0][0], span{0, 0.1}, span{-0.6, 0.6})
	wantPoints(t, figure.Legend[0], plotter.XYs{{X: 0.05}})
	wantPoints(t, figure.Legend[1], plotter.XYs{{X: 0.01}})
}

func TestQiniShowsItsWholeBand(t *testing.T) {
	figure := Qini([]tatee.QiniPoint{{}, {Share: 0.5, Gain: around(1, 3)}, {Share: 0.7, Gain: around(inf, 1)}, {Share: 1}})
	wantTexts(t, figure, "100%", leftOut(1))
	wantAxes(t, figure.Panels[0][0], span{0, 1}, span{-2, 4})
}

func TestOverlapDrawsSharesOfEachArm(t *testing.T) {
	figure := Overlap(trial, tatee.Overlap{Control: []int{300, 100}, Treated: []int{0, 2}})
	wantTexts(t, figure, "Control: smoked", "Treated: quit")
	for i, want := range [][]float64{{-0.75, -0.25}, {1}} {
		var heights []float64
		for _, bar := range figure.Legend[i].Mark.(*plotter.Polygon).XYs {
			heights = append(heights, bar[1].Y)
		}
		if !slices.Equal(heights, want) {
			t.Errorf("%s has bars of %v, want %v", figure.Legend[i].Label, heights, want)
		}
	}
}

func TestEmptyAnalysisStillGivesLabelledAxes(t *testing.T) {
	wantTexts(t, Averages(trial, new(tatee.Analysis)), "no interval")
	wantTexts(t, Groups(trial, "city", nil), "city")
	wantTexts(t, Qini(nil), "rise over random")
	wantTexts(t, Overlap(trial, tatee.Overlap{}), "share of the arm")
	wantTexts(t, Balance(nil), "after weighting")
	wantTexts(t, Drivers(nil), "change in predicted effect")
}
