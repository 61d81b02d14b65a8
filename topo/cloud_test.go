package topo_test

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/tatee-go/tatee/topo"
)

// FuzzCloud reads each two bytes as the top of a float64, so that coordinates
// tie often and have every size, from subnormal to infinite.
func FuzzCloud(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x00\x3f\xf0\x80\x00\x3f\xf0\x40\x00\x00\x00\x40\x00"), uint8(2), 0.0) // a 1 x 2 rectangle
	f.Add([]byte("\x00\x01\x36\xa0\x47\xe0\xb6\xb0"), uint8(1), 1e-60)
	f.Add([]byte("\x7f\xe0\xff\xe0\x7f\xf8"), uint8(3), math.Inf(1))
	f.Fuzz(func(t *testing.T, halves []byte, dim uint8, threshold float64) {
		c := topo.Cloud{Dim: int(dim % 20)}
		for k := range min(len(halves)/2, 20*c.Dim) {
			c.Data = append(c.Data, math.Float64frombits(uint64(binary.BigEndian.Uint16(halves[2*k:]))<<48))
		}
		if _, err := topo.Rips(t.Context(), c, topo.Options{Threshold: threshold}); err != nil {
			return
		}
		var d topo.Distances
		if err := d.Measure(t.Context(), c); err != nil {
			t.Fatal(err)
		}
		matchesSlow(t, new(topo.Workspace), &d, threshold)
	})
}
