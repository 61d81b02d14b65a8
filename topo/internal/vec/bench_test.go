package vec

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// BenchmarkKernels uses the sizes of the default network and of the paper's. GODEBUG=simd=256 narrows the vectors.
func BenchmarkKernels(b *testing.B) {
	const points = 208
	rng := rand.New(rand.NewPCG(1, 1))
	dist, terms, sums := randomMatrix(rng, points, points), randomMatrix(rng, points, points), randomMatrix(rng, 3, points)
	b.Run("SoftMax", func(b *testing.B) {
		for b.Loop() {
			SoftMax(sums.Data, sums.Data[sums.Stride:], terms, dist, sums.Row(2), 10)
		}
	})
	for _, dim := range []int{32, 200} {
		b.Run(fmt.Sprint("Distances/", dim), func(b *testing.B) {
			panel, tile := make([]float64, Lanes*dim), new(Tile)
			rows := [TileRows][]float64{panel[:dim], panel[:dim], panel[:dim], panel[:dim]}
			for b.Loop() {
				Distances(tile, &rows, panel)
			}
		})
		b.Run(fmt.Sprint("AddProduct/", dim), func(b *testing.B) {
			src, dst := randomMatrix(rng, points, dim), randomMatrix(rng, points, dim)
			for b.Loop() {
				AddProduct(dst, dist, sums.Row(2), src)
			}
		})
	}
}
