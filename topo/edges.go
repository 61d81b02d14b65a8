package topo

import (
	"math"
	"math/bits"

	"github.com/tatee-go/tatee/topo/internal/vec"
)

// edgeKey packs an edge as length, larger end, smaller end. The bits of a
// float32 that is not negative sort as the number does, so the order of keys is
// the order of the filtration, with ties broken by index.
type edgeKey uint64

func keyOf(length float32, i, j int) edgeKey {
	return edgeKey(math.Float32bits(length))<<32 | edgeKey(max(i, j))<<16 | edgeKey(min(i, j))
}

func (e edgeKey) lengthBits() uint32 { return uint32(e >> 32) }
func (e edgeKey) length() float64    { return float64(math.Float32frombits(e.lengthBits())) }
func (e edgeKey) ends() (hi, lo int) { return int(uint16(e >> 16)), int(uint16(e)) }

func (e edgeKey) edge() Edge {
	hi, lo := e.ends()
	return Edge{lo, hi}
}

// enclosingRadius returns the bits of the least length at which one point is
// joined to all others. From there on the complex is a cone, with no homology.
func enclosingRadius(d *Distances) uint32 {
	radius := uint32(math.MaxUint32)
	for i := range d.Len() {
		var farthest uint32
		for _, v := range d.Row(i) {
			if farthest = max(farthest, math.Float32bits(v)); farthest >= radius {
				break
			}
		}
		radius = min(radius, farthest)
	}
	return radius
}

// edgeSorter lists edges in filtration order.
type edgeSorter struct {
	keys, spare []edgeKey
	counts      []uint32
}

// sorted returns the edges whose length bits are at most limit. It is a stable
// radix sort on just the bits in which the lengths differ.
func (s *edgeSorter) sorted(d *Distances, limit uint32) []edgeKey {
	n := d.Len()
	s.keys = vec.Resize(s.keys, n*(n-1)/2)
	keys, count, least := s.keys, 0, limit
	for i := 1; i < n; i++ {
		for j, v := range d.Row(i)[:i] {
			length := math.Float32bits(v)
			least = min(least, length)
			keys[count] = edgeKey(length)<<32 | edgeKey(i<<16|j)
			if length <= limit {
				count++
			}
		}
	}
	keys = keys[:count]
	span := bits.Len32(limit - least)
	if span == 0 || count == 0 {
		return keys
	}
	widest := min(max(bits.Len(uint(count))-2, 4), 11)
	passes := (span + widest - 1) / widest
	width := (span + passes - 1) / passes
	s.spare, s.counts = vec.Resize(s.spare, count), vec.Resize(s.counts, 1<<width)
	spare, counts, mask := s.spare, s.counts, uint32(1)<<width-1
	for shift := uint(0); shift < uint(span); shift += uint(width) {
		clear(counts)
		for _, e := range keys {
			counts[(e.lengthBits()-least)>>(shift&31)&mask]++
		}
		var start uint32
		for digit, c := range counts {
			counts[digit] = start
			start += c
		}
		for _, e := range keys {
			next := &counts[(e.lengthBits()-least)>>(shift&31)&mask]
			spare[*next] = e
			*next++
		}
		keys, spare = spare, keys
	}
	return keys
}
