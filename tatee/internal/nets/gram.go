package nets

import (
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// Gram returns AᵀA, row by row, for the matrix A whose row k fill writes into dst.
// Blocks of rows go through the backend's float32 product, which is many times
// faster than gonum's, and are summed in float64.
func Gram(rows, cols int, fill func(dst []float32, k int)) ([]float64, error) {
	// A power of two would make the transposition keep evicting the same lines of the cache.
	block := 1008
	for _, smaller := range []int{240, 80} {
		if rows <= smaller {
			block = smaller
		}
	}
	gram := make([]float64, cols*cols)
	return gram, engine.With(engine.Go, func(b *engine.Backend) error {
		in := b.NewFeed(block, cols)
		program := b.Cached(fmt.Sprint("gram", block, cols), func(g *graph.Graph) []*graph.Node {
			a := graph.Transpose(in.Input(g), 0, 1)
			return []*graph.Node{graph.Einsum("ik,jk->ij", a, a)}
		})
		product := make([]float32, len(gram))
		for lo := 0; lo < rows; lo += block {
			clear(in.Values)
			for k := lo; k < min(lo+block, rows); k++ {
				fill(in.Values[(k-lo)*cols:][:cols], k)
			}
			engine.Get(product, program.Run([]compute.Buffer{in.Buffer()}, 0)[0])
			for k, v := range product {
				gram[k] += float64(v)
			}
		}
		return nil
	})
}
