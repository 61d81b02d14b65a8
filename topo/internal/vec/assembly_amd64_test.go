//go:build !purego

package vec

import "testing"

// The machine's own width is tested in vec_test.go; this adds the narrower one.
func TestAVX2AgreesOnWiderProcessors(t *testing.T) {
	if width < Lanes {
		t.Skip("the processor has no AVX-512")
	}
	width = Lanes / 2
	defer func() { width = Lanes }()
	compareKernels(t)
}
