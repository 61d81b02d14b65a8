// Package transport measures how far apart two clouds of points are, and gives
// the gradient of that measure with respect to the points.
//
// The two clouds are held as one, a [Pair], so that one distance matrix serves
// these measures and persistent homology alike.
package transport

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/vec"
)

// Measure is a way to say how far apart two clouds are.
type Measure interface {
	// Divergence returns the measure between the clouds of p. Unless gradient is
	// empty, it adds weight times the measure's gradient to it; gradient then has
	// the shape of the points of p.
	Divergence(p *Pair, gradient topo.Cloud, weight float64) (float64, error)
}

// Pair is two clouds and the distances within and between them. The zero value
// is ready for Set, and keeps its buffers from one pair of clouds to the next.
type Pair struct {
	points    topo.Cloud
	split     int
	distances topo.Distances

	mass   []float64 // the weights over their cloud's total
	totals [2]float64
	price  []float64 // the derivative of the last divergence with respect to mass
}

// Set makes the first split points one cloud and the rest the other, and
// measures their distances. It keeps points, without copying them.
//
// Each point's mass is its share of its cloud's weight. Nil weights are equal,
// and so are those of a cloud whose weights are all zero.
func (p *Pair) Set(ctx context.Context, points topo.Cloud, split int, weights []float64) error {
	if err := p.distances.Measure(ctx, points); err != nil {
		return err
	}
	n := points.Len()
	switch {
	case split < 1 || split >= n:
		return fmt.Errorf("splitting %d points after %d leaves a cloud empty", n, split)
	case weights != nil && len(weights) != n:
		return fmt.Errorf("there are %d weights for %d points", len(weights), n)
	}
	if i := slices.IndexFunc(weights, func(w float64) bool { return !(w >= 0 && w < 1e300) }); i >= 0 {
		return fmt.Errorf("point %d has weight %v; weights must be finite and not negative", i, weights[i])
	}
	p.points, p.split = points, split
	p.mass, p.price = vec.Resize(p.mass, n), vec.Resize(p.price, n)
	clear(p.mass)
	copy(p.mass, weights)
	for c, cloud := range p.clouds() {
		mass := p.mass[cloud.start:cloud.end()]
		if floats.Sum(mass) < 1e-300 {
			floats.AddConst(1, mass)
		}
		p.totals[c] = floats.Sum(mass)
		floats.Scale(1/p.totals[c], mass)
	}
	return nil
}

// WeightGradient fills dst with the gradient of the last divergence computed on
// p with respect to the weights.
func (p *Pair) WeightGradient(dst []float64) {
	for c, cloud := range p.clouds() {
		price := p.price[cloud.start:cloud.end()]
		mean := floats.Dot(price, p.mass[cloud.start:cloud.end()])
		for k, v := range price {
			dst[cloud.start+k] = (v - mean) / p.totals[c]
		}
	}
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
	var widest float32
	for i := range p.distances.Len() {
		for _, d := range p.distances.Row(i)[:i] {
			if d > widest { // seldom, so this is faster than max
				widest = d
			}
		}
	}
	diameter := float64(widest)
	if diameter > maxDiameter {
		return 0, fmt.Errorf("two points are %.3g apart, more than the limit of %g", diameter, maxDiameter)
	}
	return diameter, nil
}
