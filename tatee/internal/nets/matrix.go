package nets

import (
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// Matrix is a row-major matrix.
type Matrix struct {
	Data       []float32
	Rows, Cols int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix { return Matrix{make([]float32, rows*cols), rows, cols} }

// Row returns row i, without copying it.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Cols:][:m.Cols] }

// Slice returns rows lo to hi-1, without copying them.
func (m Matrix) Slice(lo, hi int) Matrix {
	return Matrix{m.Data[lo*m.Cols : hi*m.Cols], hi - lo, m.Cols}
}

// Select returns a copy of the given rows.
func (m Matrix) Select(rows []int) Matrix {
	out := NewMatrix(len(rows), m.Cols)
	for k, i := range rows {
		copy(out.Row(k), m.Row(i))
	}
	return out
}

// Gram returns AᵀA, row by row, for the matrix A whose row k fill writes into dst.
// Blocks of rows go through the backend's float32 product, which is many times
// faster than gonum's, and are summed in float64.
func Gram(rows, cols int, fill func(dst []float32, k int)) ([]float64, error) {
	block := 1024
	for block > 64 && block/4 >= rows {
		block /= 4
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
			engine.Get(product, program.Run(nil, []compute.Buffer{in.Send()}, 0)[0])
			for k, v := range product {
				gram[k] += float64(v)
			}
		}
		return nil
	})
}
