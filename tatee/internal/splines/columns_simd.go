//go:build goexperiment.simd

package splines

import "simd"

// These are the functions of columns_scalar.go. They may also write the rest of a last vector.

func multiply(dst, by, x *column, f Factor, rows int) {
	var zero simd.Float32s
	cut, width := simd.BroadcastFloat32s(f.Cut), zero.Len()
	for i := 0; i < rows; i += width {
		v, product := simd.LoadFloat32s(x[i:]), simd.LoadFloat32s(by[i:])
		switch f.Shape {
		case Line:
			product = product.Mul(v)
		case Above:
			product = product.Masked(v.Greater(cut))
		case Below:
			product = product.Masked(v.LessEqual(cut))
		case Rise:
			product = product.Mul(v.Sub(cut).Max(zero))
		case Fall:
			product = product.Mul(cut.Sub(v).Max(zero))
		}
		product.Store(dst[i:])
	}
}

func addScaled(dst *column, c float32, x *column, rows int) {
	scale := simd.BroadcastFloat32s(c)
	for i := 0; i < rows; i += scale.Len() {
		simd.LoadFloat32s(x[i:]).MulAdd(scale, simd.LoadFloat32s(dst[i:])).Store(dst[i:])
	}
}
