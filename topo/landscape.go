package topo

import (
	"math"

	"github.com/tatee-go/tatee/topo/internal/vec"
)

// Grid is Samples evenly spaced points from Min to Max, both included.
type Grid struct {
	Min, Max float64
	Samples  int
}

// GridOver returns the grid from the smallest birth to the largest death among
// the finite bars of the diagrams. With no such bar, Min and Max are 0.
func GridOver(samples int, diagrams ...Diagram) Grid {
	g := Grid{math.Inf(1), math.Inf(-1), samples}
	for _, d := range diagrams {
		for _, bar := range d {
			if bar.Finite() {
				g.Min, g.Max = min(g.Min, bar.Birth), max(g.Max, bar.Death)
			}
		}
	}
	if g.Min > g.Max {
		return Grid{Samples: samples}
	}
	return g
}

// At returns point i of the grid.
func (g Grid) At(i int) float64 {
	if i == 0 {
		return g.Min
	}
	return g.Min + (g.Max-g.Min)*float64(i)/float64(g.Samples-1)
}

// Landscape is Bubenik's persistence landscape, sampled on a grid. Each finite
// bar raises a tent max(0, min(t - birth, death - t)), and level k at t is the
// (k+1)th highest tent there.
type Landscape struct {
	Grid Grid
	// Values holds one level after another.
	Values []float64

	bars []int // whose tent gives each positive value
}

// NewLandscape samples the highest levels of the landscape of d.
func NewLandscape(d Diagram, g Grid, levels int) Landscape {
	var l Landscape
	l.Sample(d, g, levels)
	return l
}

// Sample sets l to the landscape of d, reusing l's storage.
func (l *Landscape) Sample(d Diagram, g Grid, levels int) {
	size := max(levels, 0) * max(g.Samples, 0)
	l.Grid, l.Values, l.bars = g, vec.Resize(l.Values, size), vec.Resize(l.bars, size)
	clear(l.Values)
	if size == 0 {
		return
	}
	for s := range g.Samples {
		t, lowest := g.At(s), size-g.Samples+s
		for b := range d {
			bar := &d[b]
			if t <= bar.Birth || t >= bar.Death || !bar.Finite() {
				continue
			}
			height, k := min(t-bar.Birth, bar.Death-t), lowest
			if height <= l.Values[k] {
				continue
			}
			for ; k > s && l.Values[k-g.Samples] < height; k -= g.Samples {
				l.Values[k], l.bars[k] = l.Values[k-g.Samples], l.bars[k-g.Samples]
			}
			l.Values[k], l.bars[k] = height, b
		}
	}
}

// Levels returns the number of levels.
func (l Landscape) Levels() int { return Cloud{l.Values, l.Grid.Samples}.Len() }

// Level returns the samples of level k, where 0 is the highest.
func (l Landscape) Level(k int) []float64 { return Cloud{l.Values, l.Grid.Samples}.Point(k) }

// Slopes applies the chain rule from the landscape of d to its bars, with the
// grid held constant. gradient is that of a loss with respect to Values. The
// result, one slope for each bar, reuses the storage of dst, which may be nil.
func (l Landscape) Slopes(dst []Slope, d Diagram, gradient []float64) []Slope {
	dst = vec.Resize(dst, len(d))
	clear(dst)
	for k, height := range l.Values {
		if height == 0 {
			continue
		}
		b, t := l.bars[k], l.Grid.At(k%l.Grid.Samples)
		if t-d[b].Birth < d[b].Death-t {
			dst[b].Birth -= gradient[k]
		} else {
			dst[b].Death += gradient[k]
		}
	}
	return dst
}
