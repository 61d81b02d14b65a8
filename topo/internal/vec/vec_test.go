package vec

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomMatrix(rng *rand.Rand, rows, cols int) Matrix {
	var m Matrix
	m.Reshape(rows, cols)
	for k := range m.Data {
		m.Data[k] = float32(math.NaN())
	}
	for i := range rows {
		for j := range m.Row(i) {
			m.Row(i)[j] = rng.Float32()
		}
	}
	return m
}

func agree[T float32 | float64](t *testing.T, what string, got, want []T, tolerance float64) {
	t.Helper()
	for k, w := range want {
		if !(math.Abs(float64(got[k]-w)) <= tolerance*max(1, math.Abs(float64(w)))) {
			t.Fatalf("%s[%d] = %v, but the scalar form gives %v", what, k, got[k], w)
		}
	}
}

func TestKernelsAgreeWithScalarForms(t *testing.T) { compareKernels(t) }

func compareKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		rows, cols, dim := 1+rng.IntN(70), 1+rng.IntN(70), 1+rng.IntN(70)

		values := make([]float64, (Lanes+TileRows)*dim)
		for k := range values {
			values[k] = rng.NormFloat64()
		}
		var points [TileRows][]float64
		for r := range points {
			points[r] = values[(Lanes+r)*dim:][:dim]
		}
		var got, want Tile
		Distances(&got, &points, values[:Lanes*dim])
		distancesScalar(&want, &points, values[:Lanes*dim])
		for r := range got {
			agree(t, "distance", got[r][:], want[r][:], 1e-14)
		}

		dist, offset := randomMatrix(rng, rows, cols), randomMatrix(rng, 1, rows).Row(0)
		sharpness := float32(math.Exp(5 * rng.Float64()))
		a, b := randomMatrix(rng, rows+2, cols), randomMatrix(rng, rows+2, cols)
		SoftMax(a.Data[rows*a.Stride:], a.Data[(rows+1)*a.Stride:], a, dist, offset, sharpness)
		softMaxScalar(b.Row(rows), b.Row(rows+1), b, dist, offset, sharpness)
		for i := range rows + 2 {
			agree(t, "softmax", a.Row(i), b.Row(i), 5e-7*float64(1+sharpness))
		}

		src, scale := randomMatrix(rng, rows, dim), randomMatrix(rng, 1, cols).Row(0)
		a = randomMatrix(rng, cols, dim)
		b = a
		b.Data = append([]float32(nil), a.Data...)
		AddProduct(a, dist, scale, src)
		addProductScalar(b, dist, scale, src)
		for j := range cols {
			agree(t, "product", a.Row(j), b.Row(j), 1e-5)
		}
	}
}
