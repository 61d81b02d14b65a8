// Package matrix holds rows of float32, the form in which every learner reads its inputs.
package matrix

import "slices"

// Matrix is a row-major matrix.
type Matrix struct {
	Data       []float32
	Rows, Cols int
}

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return Matrix{make([]float32, rows*cols), rows, cols} }

// Row returns row i, without copying it.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Cols:][:m.Cols] }

// Slice returns rows lo to hi-1, without copying them.
func (m Matrix) Slice(lo, hi int) Matrix {
	return Matrix{m.Data[lo*m.Cols : hi*m.Cols], hi - lo, m.Cols}
}

// Clone returns a copy.
func (m Matrix) Clone() Matrix { return Matrix{slices.Clone(m.Data), m.Rows, m.Cols} }

// Select returns a copy of the given rows.
func (m Matrix) Select(rows []int) Matrix {
	out := New(len(rows), m.Cols)
	for k, i := range rows {
		copy(out.Row(k), m.Row(i))
	}
	return out
}
