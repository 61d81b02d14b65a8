//go:build goexperiment.simd

package splines

import "simd"

// These are the functions of columns_scalar.go. They may also write the rest of a last vector.

func multiply(dst, by, x *column, f Factor, rows int) {
	var zero simd.Float32s
	cut, width := simd.BroadcastFloat32s(f.Cut), zero.Len()
	load := func(c *column, i int) simd.Float32s { return simd.LoadFloat32s(c[i : i+width]) }
	switch f.Shape {
	case Line:
		for i := 0; i < rows; i += width {
			load(by, i).Mul(load(x, i)).Store(dst[i : i+width])
		}
	case Above:
		for i := 0; i < rows; i += width {
			load(by, i).Masked(load(x, i).Greater(cut)).Store(dst[i : i+width])
		}
	case Below:
		for i := 0; i < rows; i += width {
			load(by, i).Masked(load(x, i).LessEqual(cut)).Store(dst[i : i+width])
		}
	case Rise:
		for i := 0; i < rows; i += width {
			load(by, i).Mul(load(x, i).Sub(cut).Max(zero)).Store(dst[i : i+width])
		}
	case Fall:
		for i := 0; i < rows; i += width {
			load(by, i).Mul(cut.Sub(load(x, i)).Max(zero)).Store(dst[i : i+width])
		}
	}
}

func addScaled(dst *column, c float32, x *column, rows int) {
	scale := simd.BroadcastFloat32s(c)
	for i, width := 0, scale.Len(); i < rows; i += width {
		to := dst[i : i+width]
		simd.LoadFloat32s(x[i:i+width]).MulAdd(scale, simd.LoadFloat32s(to)).Store(to)
	}
}
