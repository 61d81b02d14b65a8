// Package avx ends a run of vector code. Go's simd packages leave the upper halves of the vector registers
// in use, and Intel's processors then run scalar code slowly: an exponential takes over ten times as long.
package avx

// Leave clears those upper halves, where there are any.
func Leave() { leave() }
