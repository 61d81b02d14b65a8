//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd"
	"simd/archsimd"
)

// leaveVectorCode spares the scalar code that follows a penalty on Intel processors.
func leaveVectorCode() {
	if archsimd.X86.AVX() {
		archsimd.ClearAVXUpperBits()
	}
}

func distances(dst *Tile, rows *[TileRows][]float64, panel []float64) {
	r0 := rows[0]
	r1, r2, r3 := rows[1][:len(r0)], rows[2][:len(r0)], rows[3][:len(r0)]
	var zero simd.Float64s
	n := zero.Len()
	for j := 0; j < Lanes; j += 2 * n {
		a0, a1, a2, a3, b0, b1, b2, b3 := zero, zero, zero, zero, zero, zero, zero, zero
		for k := range r0 {
			both := panel[k*Lanes+j : k*Lanes+j+2*n]
			p, q := simd.LoadFloat64s(both), simd.LoadFloat64s(both[n:])
			x := simd.BroadcastFloat64s(r0[k])
			d, e := p.Sub(x), q.Sub(x)
			a0, b0 = d.MulAdd(d, a0), e.MulAdd(e, b0)
			x = simd.BroadcastFloat64s(r1[k])
			d, e = p.Sub(x), q.Sub(x)
			a1, b1 = d.MulAdd(d, a1), e.MulAdd(e, b1)
			x = simd.BroadcastFloat64s(r2[k])
			d, e = p.Sub(x), q.Sub(x)
			a2, b2 = d.MulAdd(d, a2), e.MulAdd(e, b2)
			x = simd.BroadcastFloat64s(r3[k])
			d, e = p.Sub(x), q.Sub(x)
			a3, b3 = d.MulAdd(d, a3), e.MulAdd(e, b3)
		}
		a0.Sqrt().Store(dst[0][j:])
		b0.Sqrt().Store(dst[0][j+n:])
		a1.Sqrt().Store(dst[1][j:])
		b1.Sqrt().Store(dst[1][j+n:])
		a2.Sqrt().Store(dst[2][j:])
		b2.Sqrt().Store(dst[2][j+n:])
		a3.Sqrt().Store(dst[3][j:])
		b3.Sqrt().Store(dst[3][j+n:])
	}
	leaveVectorCode()
}

func softMax(peak, sum []float32, terms, dist Matrix, offset []float32, sharpness float32) {
	// Adding shift to a small number leaves its nearest integer, plus the
	// exponent bias, in the low bits.
	const shift = 3<<22 + 127
	var zero simd.Float32s
	minusHalf, rounder := simd.BroadcastFloat32s(-0.5), simd.BroadcastFloat32s(shift)
	toBase2, floor := simd.BroadcastFloat32s(sharpness*math.Log2E), simd.BroadcastFloat32s(expFloor*math.Log2E)
	// The Taylor series of 2^f, good to float32 for |f| <= 1/2.
	const l = math.Ln2
	c0, c1, c2 := simd.BroadcastFloat32s(1), simd.BroadcastFloat32s(l), simd.BroadcastFloat32s(l*l/2)
	c3, c4 := simd.BroadcastFloat32s(l*l*l/6), simd.BroadcastFloat32s(l*l*l*l/24)
	c5, c6 := simd.BroadcastFloat32s(l*l*l*l*l/120), simd.BroadcastFloat32s(l*l*l*l*l*l/720)
	n := zero.Len()
	for j := 0; j < dist.Cols; j += n {
		top := simd.BroadcastFloat32s(-math.MaxFloat32)
		for i, h := range offset {
			d := simd.LoadFloat32s(dist.Data[i*dist.Stride+j:][:n])
			score := d.Mul(d).MulAdd(minusHalf, simd.BroadcastFloat32s(h))
			score.Store(terms.Data[i*terms.Stride+j:][:n])
			top = top.Max(score)
		}
		total := zero
		for i := range offset {
			term := terms.Data[i*terms.Stride+j:][:n]
			x := simd.LoadFloat32s(term).Sub(top).Mul(toBase2).Max(floor)
			whole := x.Add(rounder)
			f := x.Sub(whole.Sub(rounder))
			p := c6.MulAdd(f, c5).MulAdd(f, c4).MulAdd(f, c3).MulAdd(f, c2).MulAdd(f, c1).MulAdd(f, c0)
			e := p.Mul(whole.ToBits().ShiftAllLeft(23).BitsToFloat32())
			e.Store(term)
			total = total.Add(e)
		}
		top.Store(peak[j:])
		total.Store(sum[j:])
	}
	leaveVectorCode()
}

func addProduct(dst, weights Matrix, scale []float32, src Matrix) {
	var zero simd.Float32s
	n := zero.Len()
	var tile [TileRows][2 * Lanes]float32
	for k := 0; k < src.Cols; k += 2 * n {
		for j := 0; j < weights.Cols; j += TileRows {
			a0, a1, a2, a3, b0, b1, b2, b3 := zero, zero, zero, zero, zero, zero, zero, zero
			for i := range weights.Rows {
				both := src.Data[i*src.Stride+k : i*src.Stride+k+2*n]
				p, q := simd.LoadFloat32s(both), simd.LoadFloat32s(both[n:])
				row := (*[TileRows]float32)(weights.Data[i*weights.Stride+j : i*weights.Stride+j+TileRows])
				w := simd.BroadcastFloat32s(row[0])
				a0, b0 = p.MulAdd(w, a0), q.MulAdd(w, b0)
				w = simd.BroadcastFloat32s(row[1])
				a1, b1 = p.MulAdd(w, a1), q.MulAdd(w, b1)
				w = simd.BroadcastFloat32s(row[2])
				a2, b2 = p.MulAdd(w, a2), q.MulAdd(w, b2)
				w = simd.BroadcastFloat32s(row[3])
				a3, b3 = p.MulAdd(w, a3), q.MulAdd(w, b3)
			}
			a0.Store(tile[0][:])
			b0.Store(tile[0][n:])
			a1.Store(tile[1][:])
			b1.Store(tile[1][n:])
			a2.Store(tile[2][:])
			b2.Store(tile[2][n:])
			a3.Store(tile[3][:])
			b3.Store(tile[3][n:])
			for r := range min(TileRows, weights.Cols-j) {
				out, s := dst.Data[(j+r)*dst.Stride+k:], simd.BroadcastFloat32s(scale[j+r])
				simd.LoadFloat32s(tile[r][:]).MulAdd(s, simd.LoadFloat32s(out)).Store(out)
				simd.LoadFloat32s(tile[r][n:]).MulAdd(s, simd.LoadFloat32s(out[n:])).Store(out[n:])
			}
		}
	}
	leaveVectorCode()
}
