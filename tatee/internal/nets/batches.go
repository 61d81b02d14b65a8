package nets

import (
	"math"
	"math/rand/v2"
	"slices"
)

// leastPerArm is the fewest rows of an arm in a batch, if the arm has as many.
const leastPerArm = 2

// batcher draws batches with a fixed number of rows from each arm, controls
// first. An arm is drawn without replacement, and reshuffled when it runs out.
type batcher struct {
	rng   *rand.Rand
	arms  [2][]int
	sizes [2]int
	used  [2]int
	rows  []int
}

func newBatcher(rng *rand.Rand, arms [2][]int, batch int) *batcher {
	n0, n1 := len(arms[0]), len(arms[1])
	batch = min(batch, n0+n1)
	treated := int(math.Round(float64(batch) * float64(n1) / float64(n0+n1)))
	treated = min(max(min(treated, batch-min(leastPerArm, n0)), leastPerArm), n1)
	return &batcher{
		rng:   rng,
		arms:  [2][]int{slices.Clone(arms[0]), slices.Clone(arms[1])},
		sizes: [2]int{min(max(batch-treated, leastPerArm), n0), treated},
		used:  [2]int{n0, n1},
	}
}

// whole reports whether every batch holds every row.
func (b *batcher) whole() bool { return b.sizes == [2]int{len(b.arms[0]), len(b.arms[1])} }

// next returns the rows of a batch, which are valid until the next call.
func (b *batcher) next() []int {
	b.rows = b.rows[:0]
	for a, arm := range b.arms {
		if b.used[a]+b.sizes[a] > len(arm) {
			b.rng.Shuffle(len(arm), func(i, j int) { arm[i], arm[j] = arm[j], arm[i] })
			b.used[a] = 0
		}
		b.rows = append(b.rows, arm[b.used[a]:][:b.sizes[a]]...)
		b.used[a] += b.sizes[a]
	}
	return b.rows
}
