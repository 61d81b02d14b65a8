package topo_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/topotest"
)

// diagramOf reads births and deaths in turn.
func diagramOf(flat ...float64) topo.Diagram {
	var d topo.Diagram
	for pair := range slices.Chunk(flat, 2) {
		d = append(d, topo.Bar{Birth: pair[0], Death: pair[1]})
	}
	return d
}

func flatten(slopes []topo.Slope) (flat []float64) {
	for _, s := range slopes {
		flat = append(flat, s.Birth, s.Death)
	}
	return flat
}

func randomBars(rng *rand.Rand, n int) (flat []float64) {
	for range n {
		birth := rng.Float64()
		flat = append(flat, birth, birth+0.01+rng.Float64())
	}
	return flat
}

type metric func(a, b topo.Diagram) (topo.Comparison, error)

func (m metric) of(t *testing.T, a, b []float64) topo.Comparison {
	t.Helper()
	c, err := m(diagramOf(a...), diagramOf(b...))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

var wasserstein, bottleneck metric = topo.Wasserstein, topo.Bottleneck

func TestDiagramsAgreeWithGUDHI(t *testing.T) {
	want := topotest.Golden[struct {
		A, B        [][]float64
		Grid        [3]float64
		Landscape   [][]float64 `json:"landscape_a"`
		Wasserstein float64     `json:"wasserstein2_euclidean"`
		ToEmpty     float64     `json:"wasserstein2_euclidean_a_to_empty"`
		Bottleneck  float64
	}](t, "testdata/diagrams.json")
	a, b := slices.Concat(want.A...), slices.Concat(want.B...)
	grid := topo.GridOver(100, diagramOf(a...), diagramOf(b...))
	topotest.Close(t, "grid", []float64{grid.Min, grid.Max, float64(grid.Samples)}, want.Grid[:], 0)
	topotest.Close(t, "landscape", topo.NewLandscape(diagramOf(a...), grid, 5).Values, slices.Concat(want.Landscape...), 1e-12)
	topotest.Close(t, "distances",
		[]float64{wasserstein.of(t, a, b).Distance, wasserstein.of(t, a, nil).Distance, bottleneck.of(t, a, b).Distance},
		[]float64{want.Wasserstein, want.ToEmpty, want.Bottleneck}, 1e-12)
}

// bestMatching tries every matching. It returns the least sum of squared
// Euclidean costs and the least largest coordinate-wise cost.
func bestMatching(a, b []float64) (squares, largest float64) {
	if len(a) == 0 {
		if len(b) == 0 {
			return 0, 0
		}
		return bestMatching(b, nil)
	}
	half := (a[1] - a[0]) / 2
	squares, largest = bestMatching(a[2:], b)
	squares, largest = squares+2*half*half, max(largest, half)
	for j := 0; j < len(b); j += 2 {
		s, l := bestMatching(a[2:], slices.Concat(b[:j], b[j+2:]))
		squares = min(squares, s+math.Pow(floats.Distance(a[:2], b[j:j+2], 2), 2))
		largest = min(largest, max(l, floats.Distance(a[:2], b[j:j+2], math.Inf(1))))
	}
	return squares, largest
}

func TestDistancesEqualExhaustiveSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for trial := range 500 {
		a, b := randomBars(rng, rng.IntN(6)), randomBars(rng, rng.IntN(6))
		for _, bars := range [][]float64{a, b} {
			for k := 0; trial%2 == 0 && k < len(bars); k++ {
				bars[k] = math.Round(4 * bars[k]) // ties
			}
		}
		squares, largest := bestMatching(a, b)
		topotest.Close(t, "distances", []float64{wasserstein.of(t, a, b).Distance, bottleneck.of(t, a, b).Distance},
			[]float64{math.Sqrt(squares), largest}, 1e-12)
	}
}

func TestDistancesOfSpecialDiagrams(t *testing.T) {
	one, inf := []float64{0.1137, 4.4573}, math.Inf(1)
	for _, c := range []struct {
		name                    string
		a, b                    []float64
		wasserstein, bottleneck float64
	}{
		{"itself", one, one, 0, 0},
		{"empty", one, nil, 4.3436 / math.Sqrt2, 4.3436 / 2},
		{"both empty", nil, nil, 0, 0},
		{"endless", []float64{5, inf, 0, inf}, []float64{3, inf, 9, inf}, 5, 4},
		{"unmatched endless", []float64{0, inf}, one, inf, inf},
	} {
		w, b := wasserstein.of(t, c.a, c.b), bottleneck.of(t, c.a, c.b)
		if !floats.EqualApprox([]float64{w.Distance, b.Distance}, []float64{c.wasserstein, c.bottleneck}, 1e-12) {
			t.Errorf("%s: got %v and %v, want %v and %v", c.name, w.Distance, b.Distance, c.wasserstein, c.bottleneck)
		}
		if floats.HasNaN(flatten(slices.Concat(w.A, w.B, b.A, b.B))) {
			t.Errorf("%s: a slope is NaN", c.name)
		}
	}
	for _, bad := range [][]float64{{2, 1}, {math.NaN(), 1}, {inf, inf}} {
		if _, err := topo.Wasserstein(nil, diagramOf(bad...)); err == nil {
			t.Errorf("the bar %v was accepted", bad)
		}
	}
}

func TestSlopesAgreeWithCentralDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for range 30 {
		bars := randomBars(rng, 13)
		for _, m := range []metric{wasserstein, bottleneck} {
			c := m.of(t, bars[:16], bars[16:])
			want := topotest.Differences(func(x []float64) float64 { return m.of(t, x[:16], x[16:]).Distance }, bars, 1e-7)
			topotest.Close(t, "distance", flatten(slices.Concat(c.A, c.B)), want, 1e-6)
		}

		grid, weights := topo.Grid{Min: 0, Max: 2, Samples: 30}, topotest.Draw(3, 30, rng.NormFloat64).Data
		want := topotest.Differences(func(x []float64) float64 {
			return floats.Dot(weights, topo.NewLandscape(diagramOf(x...), grid, 3).Values)
		}, bars, 1e-7)
		d := diagramOf(bars...)
		topotest.Close(t, "landscape", flatten(topo.NewLandscape(d, grid, 3).Slopes(nil, d, weights)), want, 1e-6)
	}
}
