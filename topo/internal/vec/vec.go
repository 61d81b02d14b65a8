// Package vec holds the few loops in which the losses spend their time. Each has three forms:
//
//   - scalar, in this file, which is the reference;
//   - in Go's portable simd package, for arm64;
//   - in assembly, for amd64 with AVX2 or AVX-512, where it is 1.4 to 2.9 times as fast as simd.
//
// The build tag purego leaves the assembly out, so that BenchmarkKernels can compare them.
//
// The vector forms work on whole vectors, so callers pad their rows as each
// function says. What the padding holds never reaches a result.
package vec

import "math"

const (
	// Lanes is the most float32 values that one vector holds.
	Lanes = 16
	// TileRows is the number of rows that the tiled kernels handle at once.
	TileRows = 4
)

// Tile holds the distances from TileRows points to Lanes others.
type Tile [TileRows][Lanes]float64

// Matrix is a row-major view whose rows start Stride values apart.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// RoundUp returns the least multiple of unit that is at least n.
func RoundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Resize returns a slice of length n, reusing the storage of s where it can.
// The contents are unspecified.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Reshape makes m a rows x cols matrix with unspecified contents, padded for
// every kernel here. The stride is an odd number of cache lines, so that
// walking down a column does not keep evicting the same cache set.
func (m *Matrix) Reshape(rows, cols int) {
	stride := RoundUp(cols, 2*Lanes) + Lanes
	*m = Matrix{Resize(m.Data, rows*stride+Lanes), rows, cols, stride}
}

// Row returns row i, without its padding.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// Block returns the view of rows x cols values that starts at (i, j).
func (m Matrix) Block(i, j, rows, cols int) Matrix {
	return Matrix{m.Data[i*m.Stride+j:], rows, cols, m.Stride}
}

// expFloor is the least exponent that SoftMax evaluates. Its exponential is
// negligible beside 1, yet products with it stay clear of the slow denormals.
const expFloor = -50

func distancesScalar(dst *Tile, rows *[TileRows][]float64, panel []float64) {
	for r, row := range rows {
		for j := 0; j < Lanes; j += 4 {
			var s0, s1, s2, s3 float64
			for k, x := range row {
				p := (*[4]float64)(panel[k*Lanes+j:])
				d0, d1, d2, d3 := p[0]-x, p[1]-x, p[2]-x, p[3]-x
				s0, s1, s2, s3 = s0+d0*d0, s1+d1*d1, s2+d2*d2, s3+d3*d3
			}
			*(*[4]float64)(dst[r][j:]) = [4]float64{math.Sqrt(s0), math.Sqrt(s1), math.Sqrt(s2), math.Sqrt(s3)}
		}
	}
}

func softMaxScalar(peak, sum []float32, terms, dist Matrix, offset []float32, sharpness float32) {
	peak, sum = peak[:dist.Cols], sum[:dist.Cols]
	for j := range peak {
		peak[j], sum[j] = -math.MaxFloat32, 0
	}
	for i, h := range offset {
		for j, d := range dist.Row(i) {
			if score := h - float32(0.5*d*d); score > peak[j] {
				peak[j] = score
			}
		}
	}
	for i, h := range offset {
		out := terms.Row(i)
		for j, d := range dist.Row(i) {
			out[j] = 0
			if x := (h - float32(0.5*d*d) - peak[j]) * sharpness; x > expFloor {
				out[j] = float32(math.Exp(float64(x)))
				sum[j] += out[j]
			}
		}
	}
}

func addProductScalar(dst, weights Matrix, scale []float32, src Matrix) {
	for j := range weights.Cols {
		out := dst.Row(j)
		for i := range weights.Rows {
			if w := scale[j] * weights.Data[i*weights.Stride+j]; w != 0 {
				for k, x := range src.Row(i)[:len(out)] {
					out[k] += w * x
				}
			}
		}
	}
}
