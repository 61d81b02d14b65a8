package rules

import "math"

// Prune merges the two leaves of any fork but the first, unless they gain clearly more apart than together, or
// together would break the budget. The search tried so many cuts that the best in noise gains about three standard errors.
func (p Problem) Prune(tree *Tree, rows []int, budget float64) *Tree {
	spare := budget - p.total(p.Spend, tree, rows)
	var prune func(t *Tree, rows []int) *Tree
	prune = func(t *Tree, rows []int) *Tree {
		if t.IsLeaf() {
			return t
		}
		trait, isRoot := p.Traits[t.Trait], t == tree
		t = branch(t.Trait, t.Condition, prune(t.Yes, where(rows, trait, t.Condition.Set)), prune(t.No, where(rows, trait, t.Condition.Not().Set)))
		if isRoot || t.IsLeaf() || !t.Yes.IsLeaf() || !t.No.IsLeaf() {
			return t
		}
		better, worse := t.Yes, t.No
		if p.total(p.Gain, worse, rows) > p.total(p.Gain, better, rows) {
			better, worse = worse, better
		}
		for _, leaf := range []*Tree{better, worse} {
			const leastZ = 3
			if extra := p.total(p.Spend, leaf, rows) - p.total(p.Spend, t, rows); extra <= spare && p.lead(t, leaf, rows) < leastZ {
				spare -= extra
				return leaf
			}
		}
		return t
	}
	return prune(tree, rows)
}

// lead returns how much more one tree gains on the rows than another, in standard errors.
func (p Problem) lead(tree, rival *Tree, rows []int) float64 {
	var sum, squares float64
	for k := range rows {
		gap := p.total(p.Gain, tree, rows[k:k+1]) - p.total(p.Gain, rival, rows[k:k+1])
		sum, squares = sum+gap, squares+gap*gap
	}
	return sum / math.Sqrt(squares+1e-300)
}
