//go:build goexperiment.simd && (!amd64 || purego)

package vec

import (
	"math"
	"simd"
)

// The kernels that have tiles keep four rows by two vectors in eight variables, since an array would stay in memory.

func distances(dst *Tile, rows *[TileRows][]float64, panel []float64) {
	width := simd.Float64s{}.Len()
	row0, dim := rows[0], len(rows[0])
	row1, row2, row3 := rows[1][:dim], rows[2][:dim], rows[3][:dim]
	for j := 0; j < Lanes; j += 2 * width {
		var a0, b0, a1, b1, a2, b2, a3, b3 simd.Float64s
		for k := range row0 {
			points := panel[k*Lanes+j:][:2*width]
			a, b := simd.LoadFloat64s(points), simd.LoadFloat64s(points[width:])
			x := simd.BroadcastFloat64s(row0[k])
			a0, b0 = addSquare(a0, a.Sub(x)), addSquare(b0, b.Sub(x))
			x = simd.BroadcastFloat64s(row1[k])
			a1, b1 = addSquare(a1, a.Sub(x)), addSquare(b1, b.Sub(x))
			x = simd.BroadcastFloat64s(row2[k])
			a2, b2 = addSquare(a2, a.Sub(x)), addSquare(b2, b.Sub(x))
			x = simd.BroadcastFloat64s(row3[k])
			a3, b3 = addSquare(a3, a.Sub(x)), addSquare(b3, b.Sub(x))
		}
		storeRoots(dst[0][j:], a0, b0)
		storeRoots(dst[1][j:], a1, b1)
		storeRoots(dst[2][j:], a2, b2)
		storeRoots(dst[3][j:], a3, b3)
	}
}

func addSquare(sum, x simd.Float64s) simd.Float64s { return x.MulAdd(x, sum) }

func storeRoots(dst []float64, a, b simd.Float64s) {
	a.Sqrt().Store(dst)
	b.Sqrt().Store(dst[a.Len():])
}

func softMax(peak, sum []float32, terms, dist Matrix, offset []float32, sharpness float32) {
	width := simd.Float32s{}.Len()
	for j := 0; j < dist.Cols; j += width {
		highest := scores(terms.Data[j:], terms.Stride, dist.Data[j:], dist.Stride, offset)
		highest.Store(peak[j:])
		exponentials(terms.Data[j:], terms.Stride, len(offset), highest, sharpness).Store(sum[j:])
	}
}

// scores writes the scores of one vector of columns, and returns their peaks.
func scores(dst []float32, dstStride int, dist []float32, distStride int, offset []float32) simd.Float32s {
	peak, minusHalf := simd.BroadcastFloat32s(-math.MaxFloat32), simd.BroadcastFloat32s(-0.5)
	for i, h := range offset {
		d := simd.LoadFloat32s(dist[i*distStride:])
		score := d.Mul(d).MulAdd(minusHalf, simd.BroadcastFloat32s(h))
		score.Store(dst[i*dstStride:])
		peak = peak.Max(score)
	}
	return peak
}

// exponentials replaces the scores of one vector of columns by their terms, and returns the sums.
// It splits each power of two into a whole part, which is a float32's exponent, and a fraction f.
func exponentials(terms []float32, stride, rows int, peak simd.Float32s, sharpness float32) (sum simd.Float32s) {
	const l = math.Ln2
	of := simd.BroadcastFloat32s
	toBase2, floor := of(sharpness*math.Log2E), of(expFloor*math.Log2E)
	// Adding this to a small number leaves its nearest integer, plus the exponent's bias, in the low bits.
	rounder := of(3<<22 + 127)
	// The Taylor series of 2^f, good to float32 for |f| ≤ 1/2.
	c0, c1, c2, c3, c4, c5, c6 := of(1), of(l), of(l*l/2), of(l*l*l/6), of(l*l*l*l/24), of(l*l*l*l*l/120), of(l*l*l*l*l*l/720)
	for i := range rows {
		at := terms[i*stride:]
		power := simd.LoadFloat32s(at).Sub(peak).Mul(toBase2).Max(floor)
		whole := power.Add(rounder)
		f := power.Sub(whole.Sub(rounder))
		term := c6.MulAdd(f, c5).MulAdd(f, c4).MulAdd(f, c3).MulAdd(f, c2).MulAdd(f, c1).MulAdd(f, c0)
		term = term.Mul(whole.ToBits().ShiftAllLeft(23).BitsToFloat32())
		term.Store(at)
		sum = sum.Add(term)
	}
	return sum
}

func addProduct(dst, weights Matrix, scale []float32, src Matrix) {
	width := simd.Float32s{}.Len()
	for k := 0; k < src.Cols; k += 2 * width {
		for j := 0; j < weights.Cols; j += TileRows {
			var a0, b0, a1, b1, a2, b2, a3, b3 simd.Float32s
			for i := range weights.Rows {
				values, w := src.Data[i*src.Stride+k:][:2*width], (*[TileRows]float32)(weights.Data[i*weights.Stride+j:])
				a, b := simd.LoadFloat32s(values), simd.LoadFloat32s(values[width:])
				x := simd.BroadcastFloat32s(w[0])
				a0, b0 = a.MulAdd(x, a0), b.MulAdd(x, b0)
				x = simd.BroadcastFloat32s(w[1])
				a1, b1 = a.MulAdd(x, a1), b.MulAdd(x, b1)
				x = simd.BroadcastFloat32s(w[2])
				a2, b2 = a.MulAdd(x, a2), b.MulAdd(x, b2)
				x = simd.BroadcastFloat32s(w[3])
				a3, b3 = a.MulAdd(x, a3), b.MulAdd(x, b3)
			}
			tile := [TileRows][2]simd.Float32s{{a0, b0}, {a1, b1}, {a2, b2}, {a3, b3}}
			for r := range min(TileRows, weights.Cols-j) {
				out, factor := dst.Data[(j+r)*dst.Stride+k:], simd.BroadcastFloat32s(scale[j+r])
				tile[r][0].MulAdd(factor, simd.LoadFloat32s(out)).Store(out)
				tile[r][1].MulAdd(factor, simd.LoadFloat32s(out[width:])).Store(out[width:])
			}
		}
	}
}
