//go:build goexperiment.simd

package avx

import "simd/archsimd"

func leave() {
	if archsimd.X86.AVX() {
		archsimd.ClearAVXUpperBits()
	}
}
