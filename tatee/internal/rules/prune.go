package rules

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Prune merges the two leaves of any fork but the first, unless their rows clearly differ in what one arm gains over
// the other, or that would break the budget. The search tries so many cuts that the best in noise shows about three standard errors.
func (p Problem) Prune(tree *Tree, rows []int, budget float64) *Tree {
	spare := budget - p.total(p.Spend, tree, rows)
	var prune func(t *Tree, rows []int) *Tree
	prune = func(t *Tree, rows []int) *Tree {
		if t.IsLeaf() {
			return t
		}
		trait, isRoot := p.Traits[t.Trait], t == tree
		t = branch(t.Trait, t.Condition, prune(t.Yes, where(rows, trait, t.Condition.Set)), prune(t.No, where(rows, trait, t.Condition.Not().Set)))
		const leastGap = 3.5
		if isRoot || t.IsLeaf() || !t.Yes.IsLeaf() || !t.No.IsLeaf() || p.gap(t, rows) >= leastGap {
			return t
		}
		better, worse := t.Yes, t.No
		if p.total(p.Gain, worse, rows) > p.total(p.Gain, better, rows) {
			better, worse = worse, better
		}
		for _, leaf := range []*Tree{better, worse} {
			if extra := p.total(p.Spend, leaf, rows) - p.total(p.Spend, t, rows); extra <= spare {
				spare -= extra
				return leaf
			}
		}
		return t
	}
	return prune(tree, rows)
}

// gap compares the two leaves of a fork in what the first one's arm gains over the other's. It is Welch's t statistic.
func (p Problem) gap(fork *Tree, rows []int) float64 {
	var leads [2][]float64
	for k, i := range rows {
		side, row := 0, rows[k:k+1]
		if fork.Leaf(p.Traits, i) == fork.No {
			side = 1
		}
		leads[side] = append(leads[side], p.total(p.Gain, fork.Yes, row)-p.total(p.Gain, fork.No, row))
	}
	first, firstVariance := stat.PopMeanVariance(leads[0], nil)
	second, secondVariance := stat.PopMeanVariance(leads[1], nil)
	return math.Abs(first-second) / math.Sqrt(firstVariance/float64(len(leads[0]))+secondVariance/float64(len(leads[1]))+1e-300)
}
