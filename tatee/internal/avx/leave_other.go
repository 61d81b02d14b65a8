//go:build !goexperiment.simd || !amd64

package avx

func leave() {}
