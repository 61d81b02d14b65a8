package topo

import (
	"math/bits"

	"github.com/tatee-go/tatee/topo/internal/vec"
)

// graph is the edges that have entered so far, as a set of neighbours for each
// point. Every point is its own neighbour.
type graph struct {
	words      int
	neighbours []uint64
	rest       []uint64 // points of the lune not yet reached
	frontier   []uint64 // reached points whose neighbours have not been looked at
	pieces     []int
}

func (g *graph) reset(n int) {
	g.words = (n + 63) / 64
	g.neighbours = vec.Resize(g.neighbours, n*g.words)
	g.rest, g.frontier = vec.Resize(g.rest, g.words), vec.Resize(g.frontier, g.words)
	clear(g.neighbours)
	for v := range n {
		g.join(v, v)
	}
}

func (g *graph) row(v int) []uint64 { return g.neighbours[v*g.words:][:g.words] }

func (g *graph) join(i, j int) {
	g.neighbours[i*g.words+j>>6] |= 1 << (j & 63)
	g.neighbours[j*g.words+i>>6] |= 1 << (i & 63)
}

// firstInLune returns the first point joined to both i and j, which are not
// joined themselves, or -1 if there is none.
func (g *graph) firstInLune(i, j int) int {
	a, b := g.row(i), g.row(j)
	for k, word := range a {
		if both := word & b[k]; both != 0 {
			return k<<6 + bits.TrailingZeros64(both)
		}
	}
	return -1
}

// otherPieces returns one point from each connected piece of the lune of i and
// j, other than the piece of first. The result is valid until the next call.
func (g *graph) otherPieces(i, j, first int) []int {
	rest := g.rest
	a, b, near, frontier := g.row(i)[:len(rest)], g.row(j)[:len(rest)], g.row(first)[:len(rest)], g.frontier[:len(rest)]
	var left uint64
	for k := range rest {
		lune := a[k] & b[k]
		rest[k], frontier[k] = lune&^near[k], lune&near[k]
		left |= rest[k]
	}
	if left == 0 {
		return nil
	}
	frontier[first>>6] &^= 1 << (first & 63)
	g.pieces = g.pieces[:0]
	for left != 0 {
		v := takeFirst(frontier)
		if v < 0 {
			v = takeFirst(rest)
			g.pieces = append(g.pieces, v)
		}
		left = 0
		for k, word := range g.row(v)[:len(rest)] {
			frontier[k] |= rest[k] & word
			rest[k] &^= word
			left |= rest[k]
		}
	}
	return g.pieces
}

// takeFirst removes the first member of a set and returns it, or -1 if the set is empty.
func takeFirst(set []uint64) int {
	for k, word := range set {
		if word != 0 {
			set[k] &= word - 1
			return k<<6 + bits.TrailingZeros64(word)
		}
	}
	return -1
}
