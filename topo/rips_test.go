package topo_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/topotest"
)

func rips(tb testing.TB, c topo.Cloud, threshold float64) topo.Persistence {
	tb.Helper()
	p, err := topo.Rips(tb.Context(), c, topo.Options{Threshold: threshold})
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// sameBars compares to float32 precision, ignoring bars shorter than that.
func sameBars(t *testing.T, what string, got topo.Diagram, want []interval) {
	t.Helper()
	var reference topo.Diagram
	largest := 0.0
	for _, w := range want {
		reference = append(reference, topo.Bar{Birth: w[0], Death: w[1]})
		if !math.IsInf(w[1], 1) {
			largest = max(largest, w[1])
		}
	}
	if c, err := topo.Bottleneck(got, reference); err != nil || c.Distance > 2e-7*largest {
		t.Errorf("%s: got %v, want %v (error %v)", what, intervals(got), want, err)
	}
}

func TestRipsAgreesWithGUDHI(t *testing.T) {
	type reference struct {
		Name   string
		Points [][]float64
		H0     []interval `json:"finite_h0"`
		H1     []interval
	}
	for _, want := range topotest.Golden[[]reference](t, "testdata/rips.json") {
		got := rips(t, topotest.Cloud(want.Points...), 0)
		sameBars(t, want.Name+" H0", got.H0, append(want.H0, interval{0, math.Inf(1)}))
		sameBars(t, want.Name+" H1", got.H1, want.H1)
		if len(got.H0) != len(want.H0)+1 || len(got.H1) != len(want.H1) {
			t.Errorf("%s: %d and %d bars, want %d and %d", want.Name, len(got.H0), len(got.H1), len(want.H0)+1, len(want.H1))
		}
	}
}

func awkwardCloud(rng *rand.Rand, kind, n int) topo.Cloud {
	dim := 1 + rng.IntN(6)
	switch kind % 5 {
	case 0:
		return topotest.Draw(n, dim, rng.NormFloat64)
	case 1: // tied
		return topotest.Draw(n, dim, func() float64 { return float64(rng.IntN(4)) })
	case 2: // duplicated
		c := topotest.Draw(n, dim, rng.NormFloat64)
		for range n / 2 {
			copy(c.Point(rng.IntN(n)), c.Point(rng.IntN(n)))
		}
		return c
	case 3: // heavy-tailed
		return topotest.Draw(n, dim, func() float64 { return rng.NormFloat64() / math.Pow(rng.Float64(), 2) })
	}
	return topotest.Circle(rng, n, 1, 0.2*rng.Float64())
}

// matchesSlow checks the bars exactly, and that each critical edge has its bar's length.
func matchesSlow(t *testing.T, w *topo.Workspace, d *topo.Distances, threshold float64) {
	t.Helper()
	got, err := w.Rips(t.Context(), d, topo.Options{Threshold: threshold})
	if err != nil {
		t.Fatal(err)
	}
	want := slowRips(d, threshold)
	length := func(e topo.Edge) float64 {
		if e == topo.NoEdge {
			return math.Inf(1)
		}
		return float64(d.Row(e.I)[e.J])
	}
	for dim, diagram := range []topo.Diagram{got.H0, got.H1} {
		if !slices.Equal(intervals(diagram), want[dim]) {
			t.Fatalf("H%d of %d points: got %v, want %v", dim, d.Len(), intervals(diagram), want[dim])
		}
		for _, bar := range diagram {
			if length(bar.BirthEdge) != bar.Birth || length(bar.DeathEdge) != bar.Death {
				t.Fatalf("H%d: the edges of %+v have other lengths", dim, bar)
			}
		}
	}
}

func TestRipsEqualsSlowReduction(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var (
		w topo.Workspace
		d topo.Distances
	)
	for trial := range 400 {
		n := 1 + rng.IntN(26)
		if trial < 5 {
			n = 66 // more than one word of neighbours
		}
		if err := d.Measure(t.Context(), awkwardCloud(rng, trial, n)); err != nil {
			t.Fatal(err)
		}
		matchesSlow(t, &w, &d, []float64{0, 0, 2 * rng.Float64()}[trial%3])
	}
}

// FuzzRips reads bytes as the lower triangle of a matrix that need not be a metric.
func FuzzRips(f *testing.F) {
	rng := rand.New(rand.NewPCG(3, 4))
	for seed := range 60 {
		entries := make([]byte, rng.IntN(200))
		for k := range entries {
			entries[k] = byte(rng.IntN(2 + 4*seed))
		}
		f.Add(entries, byte(seed%2*seed))
	}
	f.Fuzz(func(t *testing.T, entries []byte, threshold byte) {
		n := min(24, int(math.Sqrt(2*float64(len(entries)))))
		matrix := make([]float64, n*n)
		for i := range n {
			for j := range i {
				v := float64(entries[i*(i-1)/2+j])
				matrix[i*n+j], matrix[j*n+i] = v, v
			}
		}
		d, err := topo.NewDistances(n, matrix)
		if err != nil {
			t.Fatal(err)
		}
		matchesSlow(t, new(topo.Workspace), d, float64(threshold))
	})
}

func TestRipsIgnoresOrderAndIsometry(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for trial := range 40 {
		c := awkwardCloud(rng, trial, 20+rng.IntN(200))
		want := rips(t, c, 0)

		shuffled := topo.Cloud{Dim: c.Dim}
		for _, i := range rng.Perm(c.Len()) {
			shuffled.Data = append(shuffled.Data, c.Point(i)...)
		}
		got := rips(t, shuffled, 0)
		if !slices.Equal(intervals(got.H0), intervals(want.H0)) || !slices.Equal(intervals(got.H1), intervals(want.H1)) {
			t.Errorf("trial %d: the order of the points changed the bars", trial)
		}

		var qr mat.QR
		var rotation, moved mat.Dense
		qr.Factorize(mat.NewDense(c.Dim, c.Dim, topotest.Draw(c.Dim, c.Dim, rng.NormFloat64).Data))
		qr.QTo(&rotation)
		moved.Mul(mat.NewDense(c.Len(), c.Dim, c.Data), &rotation)
		moved.Apply(func(_, _ int, v float64) float64 { return v + 1e5 }, &moved)
		got = rips(t, topo.Cloud{Data: moved.RawMatrix().Data, Dim: c.Dim}, 0)
		sameBars(t, "moved H0", got.H0, intervals(want.H0))
		sameBars(t, "moved H1", got.H1, intervals(want.H1))
	}
}

func TestRipsOfSmallClouds(t *testing.T) {
	forever, rectangle := interval{0, math.Inf(1)}, []float64{0, 0, 2, 0, 2, 1, 0, 1}
	for _, c := range []struct {
		name      string
		points    []float64
		threshold float64
		h0, h1    []interval
	}{
		{name: "no points"},
		{name: "one point", points: []float64{1, 2}, h0: []interval{forever}},
		{name: "two points", points: []float64{0, 0, 3, 4}, h0: []interval{{0, 5}, forever}},
		{name: "three points", points: []float64{1, 2, 3, 4, 5, 0}, h0: []interval{{0, math.Sqrt(8)}, {0, math.Sqrt(20)}, forever}},
		{"rectangle", rectangle, 0, []interval{{0, 1}, {0, 1}, {0, 2}, forever}, []interval{{2, math.Sqrt(5)}}},
		{"repeated", slices.Repeat(rectangle, 3), 0, []interval{{0, 1}, {0, 1}, {0, 2}, forever}, []interval{{2, math.Sqrt(5)}}},
		{"apart", rectangle, 0.9, []interval{forever, forever, forever, forever}, nil},
		{"left open", rectangle, 2, []interval{{0, 1}, {0, 1}, {0, 2}, forever}, []interval{{2, math.Inf(1)}}},
	} {
		got := rips(t, topo.Cloud{Data: c.points, Dim: 2}, c.threshold)
		sameBars(t, c.name+" H0", got.H0, c.h0)
		sameBars(t, c.name+" H1", got.H1, c.h1)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	ofCloud := func(dim int, threshold float64, data ...float64) error {
		_, err := topo.Rips(t.Context(), topo.Cloud{Data: data, Dim: dim}, topo.Options{Threshold: threshold})
		return err
	}
	ofMatrix := func(data ...float64) error {
		_, err := topo.NewDistances(2, data)
		return err
	}
	for _, c := range []struct {
		err  error
		want string
	}{
		{ofCloud(2, 0, 0, 0, 1, math.NaN()), "point 1 has NaN"},
		{ofCloud(2, 0, 0, 0, 1, 1, math.Inf(-1), 0), "point 2 has -Inf"},
		{ofCloud(2, 0, 1, 2, 3), "whole points"},
		{ofCloud(0, 0, 1), "whole points"},
		{ofCloud(1, 0, 0, 1e200), "apart"},
		{ofCloud(1, -1, 0, 1), "threshold"},
		{ofCloud(1, 0, make([]float64, topo.MaxPoints+1)...), "limit of 10000"},
		{ofMatrix(0, 1, 1), "2 x 2"},
		{ofMatrix(0, -1, -1, 0), "not negative"},
		{ofMatrix(0, 1, 2, 0), "the other way"},
		{ofMatrix(1, 1, 1, 0), "to itself"},
	} {
		if !strings.Contains(fmt.Sprint(c.err), c.want) {
			t.Errorf("got error %v, want one with %q", c.err, c.want)
		}
	}
}

func TestRipsCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c := topotest.Draw(50, 2, rand.New(rand.NewPCG(1, 1)).NormFloat64)
	var d topo.Distances
	if err := d.Measure(ctx, c); err != nil {
		t.Fatal(err)
	}
	cancel()
	if _, err := new(topo.Workspace).Rips(ctx, &d, topo.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Rips returned %v", err)
	}
	if err := d.Measure(ctx, c); !errors.Is(err, context.Canceled) {
		t.Errorf("Measure returned %v", err)
	}
}
