//go:build !goexperiment.simd

package splines

// multiply sets the first rows of dst to those of by, times the factor's value at x.
func multiply(dst, by, x *column, f Factor, rows int) {
	for i, v := range x[:rows] {
		dst[i] = by[i] * f.at(v)
	}
}

// addScaled adds c times x to the first rows of dst.
func addScaled(dst *column, c float32, x *column, rows int) {
	for i, v := range x[:rows] {
		dst[i] += c * v
	}
}
