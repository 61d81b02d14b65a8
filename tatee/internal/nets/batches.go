package nets

import (
	"math"
	"math/rand/v2"
	"slices"
)

// leastPerStratum is the fewest rows of a stratum in a batch, if it has as many.
const leastPerStratum = 2

// batcher draws batches with a fixed number of rows from each stratum, in order.
// A stratum is drawn without replacement, and reshuffled when it runs out.
type batcher struct {
	rng         *rand.Rand
	strata      [][]int
	sizes, used []int
	rows        []int
}

func newBatcher(rng *rand.Rand, strata [][]int, batch int) *batcher {
	b, total := &batcher{rng: rng, sizes: make([]int, len(strata))}, 0
	for _, rows := range strata {
		b.strata, b.used = append(b.strata, slices.Clone(rows)), append(b.used, len(rows))
		total += len(rows)
	}
	batch = min(batch, total)
	// Each later stratum gets its share, and the first gets what is left.
	left, room := batch, batch-min(leastPerStratum, len(strata[0]))
	for k := 1; k < len(strata); k++ {
		share := int(math.Round(float64(batch) * float64(len(strata[k])) / float64(total)))
		b.sizes[k] = min(max(min(share, room), leastPerStratum), len(strata[k]))
		left -= b.sizes[k]
	}
	b.sizes[0] = min(max(left, leastPerStratum), len(strata[0]))
	return b
}

// size is the number of rows in a batch.
func (b *batcher) size() (rows int) {
	for _, size := range b.sizes {
		rows += size
	}
	return rows
}

// whole reports whether every batch holds every row.
func (b *batcher) whole() bool {
	return slices.EqualFunc(b.sizes, b.strata, func(size int, rows []int) bool { return size == len(rows) })
}

// next returns the rows of a batch, which are valid until the next call.
func (b *batcher) next() []int {
	b.rows = b.rows[:0]
	for k, rows := range b.strata {
		if b.used[k]+b.sizes[k] > len(rows) {
			b.rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
			b.used[k] = 0
		}
		b.rows = append(b.rows, rows[b.used[k]:][:b.sizes[k]]...)
		b.used[k] += b.sizes[k]
	}
	return b.rows
}
