package experiments

import (
	"math"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// madeUp returns a grid of one cell and three trials, in which method k's clean error is k+1.
func madeUp(noisy func(m Method, clean float64) float64) grid {
	g := grid{cells: []datasets.Noise{{Alpha: 1.5}}, trials: 3, scores: map[fitLabel][]measure.Scores{}}
	for _, b := range benchmarks {
		for k, m := range paperMethods() {
			e := float64(k + 1)
			g.scores[fitLabel{b.name, clean, m}] = slices.Repeat([]measure.Scores{{Error: e, Constant: 0.5}}, 3)
			g.scores[fitLabel{b.name, g.cells[0], m}] = slices.Repeat([]measure.Scores{{Error: noisy(m, e), Diverged: noisy(m, e) == 0, Constant: 0.5}}, 3)
		}
	}
	return g
}

func TestRankingFollowsRhoAndNotTheError(t *testing.T) {
	// TATEE has the worst clean error, and loses nothing to noise. GANITE diverges, and the other six tie.
	r := newRanking(madeUp(func(m Method, clean float64) float64 {
		return clean * (2 - indicator(m == TATEE)) * indicator(m != GANITE)
	}))
	if want := []float64{4.5, 4.5, 4.5, 4.5, 8, 4.5, 4.5, 1}; !slices.Equal(r.Ranks[0], want) {
		t.Errorf("the ranks are %v, want %v", r.Ranks[0], want)
	}
	if want := []float64{1, 1, 1, 1, 1, 1, 1, 0}; !slices.Equal(r.AtLeast[0], want) {
		t.Errorf("the first row is %v, want %v", r.AtLeast[0], want)
	}
	rows := r.Table().Rows
	if got := rows[4][3].Ours.Value; got != 12 {
		t.Errorf("%v of GANITE's fits diverged, want 12", got)
	}
	if tatee, constant := rows[7], rows[8]; tatee[1].Ours.Value != 1 || *tatee[1].Paper != 0.8 || tatee[4].Ours.Value != 8 || constant[4].Ours.Value != 0.5 {
		t.Errorf("the last rows are %+v and %+v", tatee, constant)
	}
}

func TestGains(t *testing.T) {
	// CFR goes from 7 to 14, so its ρ is -1. TATEE goes from 8 to 10, so its ρ is -0.25.
	g := madeUp(func(m Method, _ float64) float64 { return 14 - 4*indicator(m == TATEE) })
	for robustness, want := range map[bool]float64{true: 0.75, false: 1 - 10.0/14} {
		d := Diamonds{Robustness: robustness, grid: g}
		if got, ofMeans := d.gains(benchmarks[0], g.cells[0])[0], d.gainOfMeans(benchmarks[0], g.cells[0]); math.Abs(got-want)+math.Abs(ofMeans-want) > 1e-12 {
			t.Errorf("%s is %v, and of means %v; want %v", d.Quantity(), got, ofMeans, want)
		}
	}
}

func TestTheDiagramsBoundIsTheSmallerAboveTheThresholdAndNotBelow(t *testing.T) {
	n := NoiseSize{Mean: 2, Max: 100}
	// At K = 25, both 25 · 2 and √(25 · 100) are 50.
	if n.Threshold() != 25 || n.PointBound(25) != 50 || n.DiagramBound(25) != 50 {
		t.Errorf("the bounds at %v are %v and %v", n.Threshold(), n.PointBound(25), n.DiagramBound(25))
	}
	if n.DiagramBound(24) <= n.PointBound(24) || n.DiagramBound(26) >= n.PointBound(26) {
		t.Error("the bounds cross the other way")
	}
}

func TestEachTargetIsScoredOnWhatItEstimates(t *testing.T) {
	// Only the targets on the representation differ from stage 0: in Y0 they are better, and in the effect worse.
	base := measure.Errors{Y0: 1, Y1: 1, Effect: 1}
	run := measure.Staged{Baseline: base}
	for _, target := range publishedFor[measure.ACIC2016][0].trial(measure.Source{}, 0, 1).Targets {
		e := base
		if target.Input == tatee.FromRepresentation {
			e.Y0, e.Effect = 0.75, 1.5
		}
		run.Targets = append(run.Targets, e)
	}
	targets := Targets{clusters: 1, trials: map[tatee.Method][]measure.Staged{tatee.TARNet: {run}, tatee.BNN: {run}}}
	for shares, want := range map[bool][]float64{true: {100, 100, 0, 0, 0, 0, 0}, false: {-0.25, -0.25, 0, 0, 0.5, 0.5, 0.5}} {
		targets.shares = shares
		for k, row := range targets.Table().Rows {
			got := each(row[2:], func(c Cell) float64 { return c.Ours.Value })
			if k%4 == 3 && !slices.Equal(got, want) || k%4 != 3 && !slices.Equal(got, make([]float64, 7)) {
				t.Errorf("row %d is %v", k, got)
			}
		}
	}
}

func TestGrowthFindsTheExponent(t *testing.T) {
	g := growth([]int{10, 20, 40}, func(n int) []float64 { return []float64{float64(n * n), 2 * float64(n*n)} })
	if math.Abs(g.Exponent.Value-2) > 1e-9 {
		t.Errorf("the exponent is %v, want 2", g.Exponent.Value)
	}
}

func TestTheRingsHaveTheirLoops(t *testing.T) {
	s := open(t, t.TempDir(), Quick)
	for rings, f := range map[int]*Filtration{1: must(s.Figure1(t.Context())), 2: must(s.Figure7(t.Context()))} {
		long := 0
		for _, bar := range f.Persistence.H1 {
			long += int(indicator(bar.Death-bar.Birth > 0.3))
		}
		if long != rings {
			t.Errorf("%d rings have %d long bars", rings, long)
		}
	}
}
