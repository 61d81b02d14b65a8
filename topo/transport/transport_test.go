package transport_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/topotest"
	"github.com/tatee-go/tatee/topo/transport"
)

func measure(tb testing.TB, m transport.Measure, z topo.Cloud, split int, weights []float64) (value float64, byPoints, byWeights []float64) {
	tb.Helper()
	var p transport.Pair
	if err := p.Set(tb.Context(), z, split, weights); err != nil {
		tb.Fatal(err)
	}
	byPoints, byWeights = make([]float64, len(z.Data)), make([]float64, z.Len())
	value, err := m.Divergence(&p, topo.Cloud{Data: byPoints, Dim: z.Dim}, 1)
	if err != nil {
		tb.Fatal(err)
	}
	p.WeightGradient(byWeights)
	return value, byPoints, byWeights
}

func TestExactAgreesWithPOT(t *testing.T) {
	want := topotest.Golden[struct {
		Z0, Z1 [][]float64
		Half   float64 `json:"exact_transport_half_squared"`
	}](t, "../testdata/losses.json")
	got, _, _ := measure(t, new(transport.Exact), topotest.Cloud(slices.Concat(want.Z0, want.Z1)...), len(want.Z0), nil)
	topotest.Close(t, "cost", []float64{got}, []float64{2 * want.Half}, 1e-6)
}

func TestMMDFollowsItsDefinition(t *testing.T) {
	z := topotest.Draw(20, 3, rand.New(rand.NewPCG(1, 2)).NormFloat64)
	squared := func(i, j int) float64 { return math.Pow(floats.Distance(z.Point(i), z.Point(j), 2), 2) }
	signed := append(slices.Repeat([]float64{1.0 / 12}, 12), slices.Repeat([]float64{-1.0 / 8}, 8)...)
	var s, want float64
	for k := range 400 {
		s += squared(k/20, k%20) / 380
	}
	for k := range 400 {
		for _, scale := range []float64{0.25, 0.5, 1, 2, 4} {
			want += signed[k/20] * signed[k%20] * math.Exp(-squared(k/20, k%20)/(scale*s))
		}
	}
	got, _, _ := measure(t, new(transport.MMD), z, 12, nil)
	topotest.Close(t, "MMD", []float64{got}, []float64{want}, 1e-5)
}

func measures() []transport.Measure {
	return []transport.Measure{&transport.Sinkhorn{Blur: 0.8, Polish: 100}, new(transport.Exact), &transport.MMD{Bandwidth: 3}}
}

func TestGradientsAgreeWithCentralDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	z, weights := topotest.Draw(16, 3, rng.NormFloat64), topotest.Draw(16, 1, func() float64 { return 0.2 + rng.Float64() }).Data
	for _, m := range measures() {
		value := func(points, weights []float64) float64 {
			v, _, _ := measure(t, m, topo.Cloud{Data: points, Dim: 3}, 7, weights)
			return v
		}
		_, byPoints, byWeights := measure(t, m, z, 7, weights)
		topotest.Close(t, fmt.Sprintf("%T by points", m), byPoints,
			topotest.Differences(func(x []float64) float64 { return value(x, weights) }, z.Data, 1e-3), 1e-2)
		topotest.Close(t, fmt.Sprintf("%T by weights", m), byWeights,
			topotest.Differences(func(w []float64) float64 { return value(z.Data, w) }, weights, 1e-3), 1e-2)
	}
}

func TestWeightsActAsRepeatedPoints(t *testing.T) {
	for _, m := range measures() {
		weighted, _, _ := measure(t, m, topo.Cloud{Data: []float64{0, 1, 2, 3, 0.5}, Dim: 1}, 3, []float64{2, 0, 1, 5, 5})
		repeated, _, _ := measure(t, m, topo.Cloud{Data: []float64{0, 0, 2, 3, 0.5}, Dim: 1}, 3, nil)
		topotest.Close(t, fmt.Sprintf("%T", m), []float64{weighted}, []float64{repeated}, 1e-5)
		if value, gradient, _ := measure(t, m, topo.Cloud{Data: []float64{7, 7}, Dim: 1}, 1, nil); value != 0 || floats.Norm(gradient, 1) != 0 {
			t.Errorf("%T from a point to itself is %v, with gradient %v", m, value, gradient)
		}
	}
	for _, weights := range [][]float64{{1}, {1, -1}, {1, math.NaN()}} {
		if new(transport.Pair).Set(t.Context(), topo.Cloud{Data: []float64{0, 1}, Dim: 1}, 1, weights) == nil {
			t.Errorf("the weights %v were accepted", weights)
		}
	}
}

func BenchmarkMeasures(b *testing.B) {
	z := topotest.Draw(256, 32, rand.New(rand.NewPCG(1, 2)).NormFloat64)
	for _, m := range []transport.Measure{new(transport.Sinkhorn), new(transport.Exact), new(transport.MMD)} {
		b.Run(fmt.Sprintf("%T", m), func(b *testing.B) {
			for b.Loop() {
				measure(b, m, z, 201, nil)
			}
		})
	}
}
