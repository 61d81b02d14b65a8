//go:build goexperiment.simd

package splines

import "simd"

// These are the functions of columns_scalar.go. They may also write the rest of a last step.
// The second bound of each loop lets the compiler drop its checks of indices.

func multiply(dst, by, x *column, f Factor, rows int) {
	var zero simd.Float32s
	cut, width := simd.BroadcastFloat32s(f.Cut), zero.Len()
	load := func(c *column, i int) simd.Float32s { return simd.LoadFloat32s(c[i : i+width]) }
	_, _, _ = dst[0], by[0], x[0]
	switch f.Shape {
	case Line:
		for i := 0; i < rows && i <= block-width; i += width {
			load(by, i).Mul(load(x, i)).Store(dst[i : i+width])
		}
	case Above:
		for i := 0; i < rows && i <= block-width; i += width {
			load(by, i).Masked(load(x, i).Greater(cut)).Store(dst[i : i+width])
		}
	case Below:
		for i := 0; i < rows && i <= block-width; i += width {
			load(by, i).Masked(load(x, i).LessEqual(cut)).Store(dst[i : i+width])
		}
	case Rise:
		for i := 0; i < rows && i <= block-width; i += width {
			load(by, i).Mul(load(x, i).Sub(cut).Max(zero)).Store(dst[i : i+width])
		}
	case Fall:
		for i := 0; i < rows && i <= block-width; i += width {
			load(by, i).Mul(cut.Sub(load(x, i)).Max(zero)).Store(dst[i : i+width])
		}
	}
}

func addScaled(dst *column, c float32, x *column, rows int) {
	scale := simd.BroadcastFloat32s(c)
	width := scale.Len()
	for i := 0; i < rows && i <= block-4*width; i += 4 * width {
		to, from := dst[i:i+4*width], x[i:i+4*width]
		simd.LoadFloat32s(from).MulAdd(scale, simd.LoadFloat32s(to)).Store(to)
		simd.LoadFloat32s(from[width:]).MulAdd(scale, simd.LoadFloat32s(to[width:])).Store(to[width:])
		simd.LoadFloat32s(from[2*width:]).MulAdd(scale, simd.LoadFloat32s(to[2*width:])).Store(to[2*width:])
		simd.LoadFloat32s(from[3*width:]).MulAdd(scale, simd.LoadFloat32s(to[3*width:])).Store(to[3*width:])
	}
}
