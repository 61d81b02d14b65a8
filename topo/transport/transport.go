// Package transport measures how far apart two clouds of points are, and gives
// the gradient of that measure with respect to the points.
//
// The two clouds are held as one, a [Pair], so that one distance matrix serves
// these measures and persistent homology alike.
package transport

import (
	"context"
	"fmt"
	"math"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/vec"
)

// Pair is two clouds and the distances within and between them. The zero value
// is ready for Set, and keeps its buffers from one pair of clouds to the next.
type Pair struct {
	points    topo.Cloud
	split     int
	distances topo.Distances
}

// Set makes the first split points one cloud and the rest the other, and
// measures their distances. It keeps points, without copying them.
func (p *Pair) Set(ctx context.Context, points topo.Cloud, split int) error {
	if err := p.distances.Measure(ctx, points); err != nil {
		return err
	}
	if split < 1 || split >= points.Len() {
		return fmt.Errorf("splitting %d points after %d leaves a cloud empty", points.Len(), split)
	}
	p.points, p.split = points, split
	return nil
}

// Distances returns the distances among the points of both clouds.
func (p *Pair) Distances() *topo.Distances { return &p.distances }

// span is the points of one cloud.
type span struct{ start, size int }

func (s span) end() int { return s.start + s.size }

func (p *Pair) clouds() [2]span {
	return [2]span{{0, p.split}, {p.split, p.points.Len() - p.split}}
}

// block returns the distances from the points of rows to those of columns.
func (p *Pair) block(rows, columns span) vec.Matrix {
	data, stride := p.distances.Raw()
	return vec.Matrix{Data: data, Stride: stride}.Block(rows.start, columns.start, rows.size, columns.size)
}

// maxDiameter keeps squared distances, and sums of a few, within float32.
const maxDiameter = 1e18

// diameter returns the largest distance.
func (p *Pair) diameter() (float64, error) {
	var widest uint32 // bits of a float32, which sort as it does
	for i := range p.distances.Len() {
		for _, d := range p.distances.Row(i)[:i] {
			widest = max(widest, math.Float32bits(d))
		}
	}
	diameter := float64(math.Float32frombits(widest))
	if diameter > maxDiameter {
		return 0, fmt.Errorf("two points are %.3g apart, more than the limit of %g", diameter, maxDiameter)
	}
	return diameter, nil
}
