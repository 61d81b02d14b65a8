package topo

import (
	"cmp"
	"math"
	"slices"

	"github.com/tatee-go/tatee/topo/internal/vec"
)

// role says what an edge did on entering: inTree, opensLoop, or else the apex
// of the triangle with which it forms an apparent pair.
type role uint16

const (
	inTree role = math.MaxUint16 - iota
	opensLoop
)

// loop is an H1 class.
type loop struct {
	birth edgeKey
	dead  bool
	// Once dead, it equals the sum of the earlier edges relations[from:to].
	from, to int
}

// loops reduces the triangles that may end an H1 bar. Columns of apparent pairs
// are never stored: the role of the edge is enough to rebuild them.
type loops struct {
	d         Distances
	roles     []role // lower triangle, by rows
	all       []loop // in order of birth
	alive     int
	oldest    int // index of the first loop that is alive
	relations []edgeKey
	column    chain
	bars      Diagram
}

func (l *loops) reset(d *Distances) {
	n := d.Len()
	*l = loops{
		d: *d, roles: vec.Resize(l.roles, n*(n-1)/2),
		all: l.all[:0], relations: l.relations[:0], column: l.column[:0], bars: l.bars[:0],
	}
}

func triangular(e edgeKey) int {
	hi, lo := e.ends()
	return hi*(hi-1)>>1 + lo
}

func (l *loops) setRole(e edgeKey, r role) { l.roles[triangular(e)] = r }

func (l *loops) open(e edgeKey) {
	l.setRole(e, opensLoop)
	l.all = append(l.all, loop{birth: e})
	l.alive++
}

// fill adds the triangle of e and apex. If its boundary was not yet a sum of
// boundaries, it ends the youngest loop in it.
func (l *loops) fill(e edgeKey, apex int) {
	l.column = append(l.column[:0], e)
	l.addSides(e, apex)
	for l.alive > 0 {
		pivot, ok := l.column.popPivot()
		if !ok || pivot < l.all[l.oldest].birth {
			return
		}
		// The last edge of a cycle is never in the tree.
		if r := l.roles[triangular(pivot)]; r != opensLoop {
			l.addSides(pivot, int(r))
			continue
		}
		k, _ := slices.BinarySearchFunc(l.all, pivot, func(c loop, e edgeKey) int { return cmp.Compare(c.birth, e) })
		class := &l.all[k]
		if !class.dead {
			l.kill(class, e)
			return
		}
		for _, side := range l.relations[class.from:class.to] {
			l.column.push(side)
		}
	}
}

// addSides adds to the column the other two edges of the triangle of e and apex.
func (l *loops) addSides(e edgeKey, apex int) {
	i, j := e.ends()
	from := l.d.Row(apex)
	l.column.push(keyOf(from[i], i, apex))
	l.column.push(keyOf(from[j], j, apex))
}

// kill ends class at edge e, keeping what is left of the column as its relation.
func (l *loops) kill(class *loop, e edgeKey) {
	class.dead, class.from = true, len(l.relations)
	for side, ok := l.column.popPivot(); ok; side, ok = l.column.popPivot() {
		l.relations = append(l.relations, side)
	}
	class.to = len(l.relations)
	l.alive--
	for l.oldest < len(l.all) && l.all[l.oldest].dead {
		l.oldest++
	}
	if e.lengthBits() > class.birth.lengthBits() {
		l.bars = append(l.bars, Bar{class.birth.length(), e.length(), class.birth.edge(), e.edge()})
	}
}

// finish returns the diagram, with the loops that never died.
func (l *loops) finish() Diagram {
	for _, class := range l.all[l.oldest:] {
		if !class.dead {
			l.bars = append(l.bars, Bar{class.birth.length(), math.Inf(1), class.birth.edge(), NoEdge})
		}
	}
	return l.bars
}

// chain is a sum of edges over Z/2, as a max-heap in which equal entries cancel.
// It does not use container/heap, which allocates for each entry.
type chain []edgeKey

func (c *chain) push(e edgeKey) {
	*c = append(*c, e)
	heap, k := *c, len(*c)-1
	for ; k > 0 && heap[(k-1)/2] < e; k = (k - 1) / 2 {
		heap[k] = heap[(k-1)/2]
	}
	heap[k] = e
}

func (c *chain) pop() edgeKey {
	heap, last := *c, len(*c)-1
	top, e, k := heap[0], heap[last], 0
	for child := 1; child < last; child = 2*k + 1 {
		if heap[child+1] > heap[child] {
			child++
		}
		if heap[child] <= e {
			break
		}
		heap[k], k = heap[child], child
	}
	heap[k], *c = e, heap[:last]
	return top
}

// popPivot removes and returns the last edge of the sum, unless the sum is zero.
func (c *chain) popPivot() (pivot edgeKey, ok bool) {
	for len(*c) > 0 {
		pivot = c.pop()
		if len(*c) == 0 || (*c)[0] != pivot {
			return pivot, true
		}
		c.pop()
	}
	return 0, false
}
