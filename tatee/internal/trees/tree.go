package trees

import "math"

const (
	maxDepth  = 5
	nodeSlots = 2 << maxDepth // node k has the children 2k and 2k+1, and the root is 1
	leastLeaf = 5             // effective rows
)

// splitOdds returns the prior odds that node k splits, times the chance that neither child then does.
func splitOdds(k int) float64 {
	chance := func(depth int) float64 {
		if depth >= maxDepth {
			return 0
		}
		return 0.95 / float64((1+depth)*(1+depth))
	}
	depth := math.Ilogb(float64(k))
	return chance(depth) / (1 - chance(depth)) * (1 - chance(depth+1)) * (1 - chance(depth+1))
}

type node struct {
	split bool
	cut   uint8 // rows in higher bins go to the second child
	input int32
	value float64
}

type tree struct {
	nodes [nodeSlots]node
	// leaf is the node that each row is in.
	leaf []uint8
}

// sites appends the leaves of t and its twigs, the nodes whose children are both leaves.
func (t *tree) sites(k int, leaves, twigs []int) (_, _ []int) {
	switch {
	case !t.nodes[k].split:
		return append(leaves, k), twigs
	case !t.nodes[2*k].split && !t.nodes[2*k+1].split:
		return append(leaves, 2*k, 2*k+1), append(twigs, k)
	}
	leaves, twigs = t.sites(2*k, leaves, twigs)
	return t.sites(2*k+1, leaves, twigs)
}

// growChance is that of proposing a split, and not a merge, in a tree of so many leaves.
func growChance(leaves int) float64 {
	if leaves == 1 {
		return 1
	}
	return 0.5
}

// tally packs a weighted sum of residuals, in fixed point, with the sum of their
// weights, so that one integer addition accumulates both. Weights are whole numbers.
type tally int64

const (
	weightBits = 20
	unit       = 1 << 20
)

// mostWeight is the largest sum of weights that a tally can hold.
const mostWeight = 1<<weightBits - 1

func fixed(v float64) tally     { return tally(v*unit) << weightBits }
func (t tally) weight() float64 { return float64(t & mostWeight) }
func (t tally) sum() float64    { return float64(t>>weightBits) / unit }

// plus adds v to each residual in t.
func (t tally) plus(v tally) tally { return t + v*(t&mostWeight) }
