package topo

import (
	"context"
	"fmt"
	"math"

	"github.com/tatee-go/tatee/topo/internal/vec"
)

// Options adjusts a Rips computation. The zero value gives the whole filtration.
type Options struct {
	// Threshold, if positive, leaves out longer edges. Bars that are alive at
	// the threshold never die.
	Threshold float64
}

// Rips returns the H0 and H1 diagrams of the Vietoris-Rips filtration of c under
// the Euclidean distance. It stops with the context's error if that is cancelled.
// To start from distances, or to compute many diagrams, use a [Workspace].
func Rips(ctx context.Context, c Cloud, opt Options) (Persistence, error) {
	var d Distances
	if err := d.Measure(ctx, c); err != nil {
		return Persistence{}, err
	}
	return new(Workspace).Rips(ctx, &d, opt)
}

// Workspace holds the buffers of a Rips computation, so that repeating it does
// not allocate. The zero value is ready to use, by one goroutine at a time.
type Workspace struct {
	sorter edgeSorter
	graph  graph
	loops  loops
	parent []uint16 // union-find forest of components; a root is its component's first point
	h0     Diagram
}

// Rips returns the H0 and H1 diagrams of the Vietoris-Rips filtration of d.
// They are valid until the next call.
//
// The edges enter in order of length, up to the enclosing radius. The lune of
// an edge is the set of points already joined to both its ends; each makes a
// triangle that enters with the edge. There are three cases:
//
//   - An edge that joins two components ends an H0 bar, and is cleared from H1.
//   - Any other edge with an empty lune starts an H1 bar.
//   - An edge with a lune forms an apparent pair with its first triangle.
//
// Two triangles whose apexes are joined within the lune differ by the boundary
// of a tetrahedron. So only a lune in several pieces can end a bar, and one
// triangle for each further piece is all that the reduction needs to see
// (Koyama, Mémoli, Robins and Turner's reduced complex). That leaves about as
// many columns as bars, and none at all while no loop is alive.
func (w *Workspace) Rips(ctx context.Context, d *Distances, opt Options) (Persistence, error) {
	if !(opt.Threshold >= 0) {
		return Persistence{}, fmt.Errorf("the threshold is %v; it must not be negative", opt.Threshold)
	}
	limit := enclosingRadius(d)
	if opt.Threshold > 0 {
		limit = min(limit, math.Float32bits(float32(opt.Threshold)))
	}
	w.reset(d)
	for k, e := range w.sorter.sorted(d, limit) {
		if k%(1<<12) == 0 && ctx.Err() != nil {
			return Persistence{}, ctx.Err()
		}
		i, j := e.ends()
		apex := w.graph.firstInLune(i, j)
		switch {
		case apex >= 0:
			w.loops.setRole(e, role(apex))
			if w.loops.alive > 0 {
				for _, other := range w.graph.otherPieces(i, j, apex) {
					w.loops.fill(e, other)
				}
			}
		case w.merge(e):
			w.loops.setRole(e, inTree)
		default:
			w.loops.open(e)
		}
		w.graph.join(i, j)
	}
	for v, parent := range w.parent {
		if int(parent) == v {
			w.h0 = append(w.h0, Bar{0, math.Inf(1), Edge{v, v}, NoEdge})
		}
	}
	return Persistence{w.h0, w.loops.finish()}, nil
}

func (w *Workspace) reset(d *Distances) {
	w.graph.reset(d.Len())
	w.loops.reset(d)
	w.h0, w.parent = w.h0[:0], vec.Resize(w.parent, d.Len())
	for v := range w.parent {
		w.parent[v] = uint16(v)
	}
}

// merge unites the components at the ends of e, and reports whether they differed.
func (w *Workspace) merge(e edgeKey) bool {
	i, j := e.ends()
	a, b := w.root(i), w.root(j)
	if a == b {
		return false
	}
	younger := max(a, b)
	w.parent[younger] = uint16(min(a, b))
	if e.length() > 0 {
		w.h0 = append(w.h0, Bar{0, e.length(), Edge{younger, younger}, e.edge()})
	}
	return true
}

func (w *Workspace) root(v int) int {
	for int(w.parent[v]) != v {
		w.parent[v] = w.parent[w.parent[v]]
		v = int(w.parent[v])
	}
	return v
}
