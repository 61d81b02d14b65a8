package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/wire"
)

// Apply returns the outputs for each row of x, which may share memory with x.
func (f *Formula) Apply(x matrix.Matrix) (matrix.Matrix, error) {
	parts := make([]matrix.Matrix, len(f.Args))
	for k, arg := range f.Args {
		var err error
		if parts[k], err = arg.Apply(x); err != nil {
			return matrix.Matrix{}, err
		}
		if f.Op == wire.Chain || f.Op == wire.Representation {
			x = parts[k]
		}
	}
	switch f.Op {
	case wire.Net:
		return f.MLP.Apply(x)
	case wire.Trees:
		return f.Forest.Apply(x), nil
	case wire.Splines:
		return f.Splines.Apply(x), nil
	case wire.Join:
		return join(parts), nil
	case wire.Constant:
		return matrix.Matrix{Data: slices.Repeat(f.Values, x.Rows), Rows: x.Rows, Cols: len(f.Values)}, nil
	case wire.Pick:
		return generate(x.Rows, 1, func(i int) float32 { return x.Row(i)[f.Column] }), nil
	case wire.Logistic:
		return generate(x.Rows, parts[0].Cols, func(k int) float32 { return float32(1 / (1 + math.Exp(-float64(parts[0].Data[k])))) }), nil
	case wire.Probit:
		return generate(x.Rows, parts[0].Cols, func(k int) float32 { return float32(distuv.UnitNormal.CDF(float64(parts[0].Data[k]))) }), nil
	case wire.Reciprocal:
		return generate(x.Rows, parts[0].Cols, func(k int) float32 { return 1 / parts[0].Data[k] }), nil
	case wire.Product:
		return generate(x.Rows, parts[0].Cols, func(k int) float32 { return parts[0].Data[k] * parts[1].Data[k] }), nil
	case wire.Sum:
		x = matrix.New(x.Rows, parts[0].Cols)
		for k, part := range parts {
			blas32.Implementation().Saxpy(len(x.Data), f.Values[k], part.Data, 1, x.Data, 1)
		}
	}
	return x, nil
}

// Rows applies f to the given rows of x, a block at a time.
func (f *Formula) Rows(x matrix.Matrix, rows []int) (matrix.Matrix, error) {
	out := matrix.Matrix{Rows: len(rows)}
	for block := range slices.Chunk(rows, 2048) {
		y, err := f.Apply(x.Select(block))
		if err != nil {
			return matrix.Matrix{}, err
		}
		out.Data, out.Cols = append(slices.Grow(out.Data, out.Rows*y.Cols-len(out.Data)), y.Data...), y.Cols
	}
	return out, nil
}

func generate(rows, cols int, entry func(k int) float32) matrix.Matrix {
	out := matrix.New(rows, cols)
	for k := range out.Data {
		out.Data[k] = entry(k)
	}
	return out
}

func join(parts []matrix.Matrix) matrix.Matrix {
	cols := 0
	for _, part := range parts {
		cols += part.Cols
	}
	out := matrix.New(parts[0].Rows, cols)
	for i := range out.Rows {
		row := out.Row(i)
		for _, part := range parts {
			row = row[copy(row, part.Row(i)):]
		}
	}
	return out
}
