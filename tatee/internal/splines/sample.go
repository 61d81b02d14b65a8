package splines

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// pool holds a problem's rows in random order, in strata: one for each output or, if Y is
// binary, one for its zeros and the next for its ones.
type pool [][]int

func newPool(p Problem, rng *rand.Rand) (strata pool) {
	for _, rows := range p.Rows {
		if !p.Binary {
			strata = append(strata, slices.Clone(rows))
			continue
		}
		classes := make(pool, 2)
		for _, i := range rows {
			classes[int(p.Y[i])] = append(classes[int(p.Y[i])], i)
		}
		strata = append(strata, classes...)
	}
	for _, rows := range strata {
		rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	}
	return strata
}

// quotas shares out so many rows equally among the strata, but that none gets more than it has.
// So a rare arm or a rare event, whose rows say the most, keeps them all.
func (strata pool) quotas(rows int) []int {
	order := make([]int, len(strata))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(strata[a]), len(strata[b])) })
	quotas := make([]int, len(strata))
	for done, k := range order {
		quotas[k] = min(len(strata[k]), rows/(len(order)-done))
		rows -= quotas[k]
	}
	return quotas
}

// span is the rows of one output, as positions in a sample.
type span struct {
	lo, hi int
	// offset is what the sampling adds to the log-odds of a binary Y: the log of the
	// share of ones that are kept, over that of zeros (Prentice and Pyke, 1979).
	offset float64
}

// take returns a sample of at most so many rows, output by output.
func (strata pool) take(most, outputs int) (rows []int, spans []span) {
	quotas, each := strata.quotas(most), len(strata)/outputs
	kept := func(k int) float64 { return float64(max(quotas[k], 1)) / float64(max(len(strata[k]), 1)) }
	for first := 0; first < len(strata); first += each {
		s := span{lo: len(rows), offset: math.Log(kept(first+each-1) / kept(first))}
		for k := first; k < first+each; k++ {
			rows = append(rows, strata[k][:quotas[k]]...)
		}
		s.hi = len(rows)
		slices.Sort(rows[s.lo:]) // so that the table is read in order
		spans = append(spans, s)
	}
	return rows, spans
}
