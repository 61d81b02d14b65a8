package topo

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/topo/internal/flow"
)

// Comparison is the distance between two diagrams, and its gradient.
type Comparison struct {
	Distance float64
	// A and B hold the slope of Distance for each bar of the two diagrams. They
	// are zero where Distance is zero or infinite.
	A, B []Slope
}

// diagonal stands for the partner of a bar that is matched with no other.
const diagonal = -1

// pairing names a bar of each diagram; either may be the diagonal.
type pairing struct{ a, b int }

// offset returns the vector from p's point in b to its point in a.
func (p pairing) offset(a, b Diagram) Slope {
	switch {
	case p.a == diagonal && p.b == diagonal:
		return Slope{}
	case p.b == diagonal:
		half := (a[p.a].Death - a[p.a].Birth) / 2
		return Slope{-half, half}
	case p.a == diagonal:
		half := (b[p.b].Death - b[p.b].Birth) / 2
		return Slope{half, -half}
	case !a[p.a].Finite():
		return Slope{Birth: a[p.a].Birth - b[p.b].Birth}
	}
	return Slope{a[p.a].Birth - b[p.b].Birth, a[p.a].Death - b[p.b].Death}
}

func (s Slope) squared() float64 { return s.Birth*s.Birth + s.Death*s.Death }
func (s Slope) largest() float64 { return max(math.Abs(s.Birth), math.Abs(s.Death)) }

// set records s as the slope for p's bar in a, and its opposite for that in b.
func (c Comparison) set(p pairing, s Slope) {
	if p.a != diagonal {
		c.A[p.a] = s
	}
	if p.b != diagonal {
		c.B[p.b] = Slope{-s.Birth, -s.Death}
	}
}

// split returns the indices of the finite bars of d, and of the others in order of birth.
func (d Diagram) split() (finite, endless []int, err error) {
	for k, bar := range d {
		switch {
		case !(bar.Birth <= bar.Death && math.Abs(bar.Birth) < 1e150 && (bar.Death < 1e150 || !bar.Finite())):
			return nil, nil, fmt.Errorf("bar %d runs from %v to %v; it needs a finite birth, no later than its death", k, bar.Birth, bar.Death)
		case bar.Finite():
			finite = append(finite, k)
		default:
			endless = append(endless, k)
		}
	}
	slices.SortFunc(endless, func(i, j int) int { return cmp.Compare(d[i].Birth, d[j].Birth) })
	return finite, endless, nil
}

// compare does what both distances share. It pairs the bars that never die, in
// order of birth, and leaves the finite ones and the result to measure.
func compare(a, b Diagram, measure func(c *Comparison, finiteA, finiteB []int, pairs []pairing)) (Comparison, error) {
	finiteA, endlessA, err := a.split()
	if err != nil {
		return Comparison{}, fmt.Errorf("first diagram: %w", err)
	}
	finiteB, endlessB, err := b.split()
	if err != nil {
		return Comparison{}, fmt.Errorf("second diagram: %w", err)
	}
	c := Comparison{A: make([]Slope, len(a)), B: make([]Slope, len(b))}
	if len(endlessA) != len(endlessB) {
		c.Distance = math.Inf(1)
		return c, nil
	}
	pairs := make([]pairing, len(endlessA))
	for k := range pairs {
		pairs[k] = pairing{endlessA[k], endlessB[k]}
	}
	measure(&c, finiteA, finiteB, pairs)
	return c, nil
}

// Wasserstein returns the 2-Wasserstein distance between two diagrams: the root
// of the least sum of squared Euclidean distances over matchings in which a bar
// may also go to the diagonal. It is infinite if the diagrams differ in their
// number of bars that never die.
func Wasserstein(a, b Diagram) (Comparison, error) {
	return compare(a, b, func(c *Comparison, sources, sinks []int, pairs []pairing) {
		// The diagonal is one more source and one more sink, large enough for every bar.
		supply := append(slices.Repeat([]float64{1}, len(sources)), float64(len(sinks)))
		demand := append(slices.Repeat([]float64{1}, len(sinks)), float64(len(sources)))
		sources, sinks = append(sources, diagonal), append(sinks, diagonal)
		var solver flow.Solver
		solver.Solve(supply, demand, func(dst []float64, i int) {
			for j, sink := range sinks {
				dst[j] = pairing{sources[i], sink}.offset(a, b).squared()
			}
		})
		for j, arrivals := range solver.Plan {
			for _, arrival := range arrivals {
				pairs = append(pairs, pairing{sources[arrival.Source], sinks[j]})
			}
		}
		for _, p := range pairs {
			c.Distance += p.offset(a, b).squared()
		}
		if c.Distance = math.Sqrt(c.Distance); c.Distance == 0 {
			return
		}
		for _, p := range pairs {
			s := p.offset(a, b)
			c.set(p, Slope{s.Birth / c.Distance, s.Death / c.Distance})
		}
	})
}
