package rules

import (
	"iter"

	"github.com/tatee-go/tatee/tatee/internal/traits"
)

// Tree gives each row an arm. A leaf has no branches, and gives its Arm.
type Tree struct {
	Arm int
	// Trait numbers the trait that Condition is on.
	Trait     int
	Condition traits.Condition
	Yes, No   *Tree
}

// IsLeaf reports whether the tree gives every row one arm.
func (t *Tree) IsLeaf() bool { return t.Yes == nil }

// Leaf returns the one that row i falls in.
func (t *Tree) Leaf(all []traits.Trait, i int) *Tree {
	for !t.IsLeaf() {
		if t.Condition.Set.Has(int(all[t.Trait].Bin[i])) {
			t = t.Yes
		} else {
			t = t.No
		}
	}
	return t
}

// Forks yields every part of the tree that is not a leaf.
func (t *Tree) Forks() iter.Seq[*Tree] {
	return func(yield func(*Tree) bool) {
		for waiting := []*Tree{t}; len(waiting) > 0; waiting = waiting[1:] {
			if fork := waiting[0]; !fork.IsLeaf() {
				if !yield(fork) {
					return
				}
				waiting = append(waiting, fork.Yes, fork.No)
			}
		}
	}
}

// Walk calls visit for each leaf, with the conditions that lead to it.
func (t *Tree) Walk(path []traits.Condition, visit func(leaf *Tree, path []traits.Condition)) {
	if t.IsLeaf() {
		visit(t, path)
		return
	}
	t.Yes.Walk(traits.And(path, t.Condition), visit)
	t.No.Walk(traits.And(path, t.Condition.Not()), visit)
}

// branch joins two trees under a cut, unless they give one arm anyway.
func branch(trait int, c traits.Condition, yes, no *Tree) *Tree {
	if yes.IsLeaf() && no.IsLeaf() && yes.Arm == no.Arm {
		return yes
	}
	return &Tree{Trait: trait, Condition: c, Yes: yes, No: no}
}
