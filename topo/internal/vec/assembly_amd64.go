//go:build !purego

package vec

import (
	"math"

	"golang.org/x/sys/cpu"
)

// width is the number of float32 values in a vector, or 0 to use the scalar forms.
var width = func() int {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return 0
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ:
		return Lanes
	}
	return Lanes / 2
}()

// Each kernel takes one struct of arguments, with strides in bytes, and has an
// AVX2 and an AVX-512 form that are built from the same text.

// distancesArgs covers two vectors of the panel's points.
type distancesArgs struct {
	dst, panel *float64
	rows       *[TileRows][]float64
}

// softMaxArgs covers one vector of columns.
type softMaxArgs struct {
	peak, sum, terms, dist, offset           *float32
	rows, termStride, distStride             int
	toBase2, floor, rounder, half, peakStart float32
	series                                   [7]float32
}

// productArgs covers two vectors of columns of count rows of dst, at most TileRows.
type productArgs struct {
	dst, weights, scale, src                        *float32
	rows, count, dstStride, weightStride, srcStride int
}

//go:noescape
func distances256(a *distancesArgs)

//go:noescape
func distances512(a *distancesArgs)

//go:noescape
func softMax256(a *softMaxArgs)

//go:noescape
func softMax512(a *softMaxArgs)

//go:noescape
func product256(a *productArgs)

//go:noescape
func product512(a *productArgs)

func distances(dst *Tile, rows *[TileRows][]float64, panel []float64) {
	if width == 0 {
		distancesScalar(dst, rows, panel)
		return
	}
	last := len(rows[0]) - 1
	_, _, _, _ = rows[1][last], rows[2][last], rows[3][last], panel[last*Lanes+Lanes-1]
	for j := 0; j < Lanes; j += width {
		if a := (distancesArgs{&dst[0][j], &panel[j], rows}); width == Lanes {
			distances512(&a)
		} else {
			distances256(&a)
		}
	}
}

// mustHold panics unless rows of m can be read to the given number of columns.
func (m Matrix) mustHold(rows, cols int) { _ = m.Data[(rows-1)*m.Stride+cols-1] }

func softMax(peak, sum []float32, terms, dist Matrix, offset []float32, sharpness float32) {
	if width == 0 {
		softMaxScalar(peak, sum, terms, dist, offset, sharpness)
		return
	}
	const l = math.Ln2
	a := softMaxArgs{
		offset: &offset[0], rows: len(offset), termStride: 4 * terms.Stride, distStride: 4 * dist.Stride,
		toBase2: sharpness * math.Log2E, floor: expFloor * math.Log2E, half: 0.5, peakStart: -math.MaxFloat32,
		// Adding this to a small number leaves its nearest integer, plus the exponent bias, in the low bits.
		rounder: 3<<22 + 127,
		// The Taylor series of 2^f, good to float32 for |f| <= 1/2.
		series: [7]float32{1, l, l * l / 2, l * l * l / 6, l * l * l * l / 24, l * l * l * l * l / 120, l * l * l * l * l * l / 720},
	}
	cols := RoundUp(dist.Cols, width)
	terms.mustHold(a.rows, cols)
	dist.mustHold(a.rows, cols)
	_, _ = peak[cols-1], sum[cols-1]
	for j := 0; j < cols; j += width {
		if a.peak, a.sum, a.terms, a.dist = &peak[j], &sum[j], &terms.Data[j], &dist.Data[j]; width == Lanes {
			softMax512(&a)
		} else {
			softMax256(&a)
		}
	}
}

func addProduct(dst, weights Matrix, scale []float32, src Matrix) {
	if width == 0 {
		addProductScalar(dst, weights, scale, src)
		return
	}
	a := productArgs{rows: weights.Rows, dstStride: 4 * dst.Stride, weightStride: 4 * weights.Stride, srcStride: 4 * src.Stride}
	cols := RoundUp(src.Cols, 2*width)
	dst.mustHold(weights.Cols, cols)
	src.mustHold(a.rows, cols)
	weights.mustHold(a.rows, RoundUp(weights.Cols, TileRows))
	_ = scale[weights.Cols-1]
	for k := 0; k < cols; k += 2 * width {
		for j := 0; j < weights.Cols; j += TileRows {
			a.dst, a.weights, a.scale, a.src = &dst.Data[j*dst.Stride+k], &weights.Data[j], &scale[j], &src.Data[k]
			if a.count = min(TileRows, weights.Cols-j); width == Lanes {
				product512(&a)
			} else {
				product256(&a)
			}
		}
	}
}
