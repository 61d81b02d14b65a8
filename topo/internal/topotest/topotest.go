// Package topotest holds what the tests of topo and its subpackages share.
package topotest

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/topo"
)

// Golden decodes a JSON file of reference values.
func Golden[T any](tb testing.TB, path string) T {
	tb.Helper()
	var v T
	raw, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(raw, &v)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

// Cloud makes a cloud of the given points.
func Cloud(points ...[]float64) topo.Cloud {
	return topo.Cloud{Data: slices.Concat(points...), Dim: len(points[0])}
}

// Draw makes a cloud whose coordinates come from next.
func Draw(n, dim int, next func() float64) topo.Cloud {
	c := topo.Cloud{Data: make([]float64, n*dim), Dim: dim}
	for k := range c.Data {
		c.Data[k] = next()
	}
	return c
}

// Circle draws n points near a circle about the origin.
func Circle(rng *rand.Rand, n int, radius, noise float64) topo.Cloud {
	c := Draw(n, 2, func() float64 { return noise * rng.NormFloat64() })
	for i := range n {
		y, x := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		floats.AddScaled(c.Point(i), radius, []float64{x, y})
	}
	return c
}

// Close fails unless got is within tolerance of want, relative to want's norm.
func Close(tb testing.TB, what string, got, want []float64, tolerance float64) {
	tb.Helper()
	if len(got) != len(want) {
		tb.Fatalf("%s: got %d values, want %d", what, len(got), len(want))
	}
	if gap, size := floats.Distance(got, want, 2), floats.Norm(want, 2); !(gap <= tolerance*size) {
		tb.Errorf("%s: off by %.3g in a norm of %.3g", what, gap, size)
	}
}

// Differences returns the central differences of f at x.
func Differences(f func([]float64) float64, x []float64, step float64) []float64 {
	return fd.Gradient(nil, f, x, &fd.Settings{Formula: fd.Central, Step: step})
}
