package trees

import (
	"cmp"
	"maps"
	"slices"
)

// condition is one side of a split, in bins.
type condition struct {
	input int32
	cut   uint8
	above bool
}

// merged sums draws of trees, by the conditions on the way to each node.
type merged struct {
	value    float64
	children map[condition]*merged
}

func (m *merged) child(c condition) *merged {
	if m.children == nil {
		m.children = map[condition]*merged{}
	}
	if m.children[c] == nil {
		m.children[c] = new(merged)
	}
	return m.children[c]
}

// add adds the subtree at node k, less what the rules above have added.
// Each node takes the value of its lowest leaf, so only the
// upper sides of splits need values.
func (m *merged) add(t *tree, k int, added float64) {
	lowest := k
	for t.nodes[lowest].split {
		lowest *= 2
	}
	value := t.nodes[lowest].value
	m.value += value - added
	if n := t.nodes[k]; n.split {
		if t.nodes[2*k].split {
			m.child(condition{n.input, n.cut, false}).add(t, 2*k, value)
		}
		m.child(condition{n.input, n.cut, true}).add(t, 2*k+1, value)
	}
}

// rules appends the rules below m, in a fixed order, with their values times scale.
func (m *merged) rules(dst []Rule, depth uint8, cuts [][]float32, scale float64) []Rule {
	order := func(c condition) int64 {
		key := int64(c.input)<<9 | int64(c.cut)<<1
		if c.above {
			key++
		}
		return key
	}
	for _, c := range slices.SortedFunc(maps.Keys(m.children), func(a, b condition) int { return cmp.Compare(order(a), order(b)) }) {
		child := m.children[c]
		dst = append(dst, Rule{Depth: depth, Input: c.input, Cut: cuts[c.input][c.cut], Above: c.above, Value: [2]float32{float32(scale * child.value)}})
		dst = child.rules(dst, depth+1, cuts, scale)
	}
	return dst
}
