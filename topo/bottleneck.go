package topo

import "math"

// Bottleneck returns the bottleneck distance between two diagrams: the least,
// over matchings in which a bar may also go to the diagonal, of the largest
// change in a birth or death. It is infinite if the diagrams differ in their
// number of bars that never die.
func Bottleneck(a, b Diagram) (Comparison, error) {
	return compare(a, b, func(c *Comparison, finiteA, finiteB []int, pairs []pairing) {
		// If each diagram's long bars can be placed in the other, one matching
		// places both (Mendelsohn and Dulmage), so the sides are solved apart.
		back := worstPlacement(b, a, finiteB, finiteA)
		worst := worstPlacement(a, b, finiteA, finiteB)
		for _, p := range append(pairs, pairing{back.b, back.a}) {
			if p.offset(a, b).largest() > worst.offset(a, b).largest() {
				worst = p
			}
		}
		s := worst.offset(a, b)
		c.Distance = s.largest()
		switch {
		case c.Distance == 0:
		case worst.a == diagonal || worst.b == diagonal:
			c.set(worst, Slope{math.Copysign(0.5, s.Birth), math.Copysign(0.5, s.Death)})
		case math.Abs(s.Birth) == c.Distance:
			c.set(worst, Slope{Birth: math.Copysign(1, s.Birth)})
		default:
			c.set(worst, Slope{Death: math.Copysign(1, s.Death)})
		}
	})
}

// worstPlacement gives each of the rows of a its own one of the columns of b, or
// the diagonal, so that the costliest pairing is as cheap as can be, and returns
// that pairing. Each row enters along the augmenting path whose dearest step is least.
func worstPlacement(a, b Diagram, rows, columns []int) pairing {
	type column struct {
		owner   int     // the bar of a that is placed here, or diagonal if none
		cost    float64 // of the cheapest step here from a reached bar
		step    pairing
		from    int // the column that step's bar would leave, or -1 for the new bar
		settled bool
	}
	exit := len(columns) // stands for the diagonal, which always has room
	state := make([]column, exit+1)
	for j := range state {
		state[j].owner = diagonal
	}
	worst, bound := pairing{diagonal, diagonal}, 0.0
	for _, bar := range rows {
		for j := range state {
			state[j].cost, state[j].settled = math.Inf(1), false
		}
		at := -1
		for bar != diagonal {
			next := exit
			for j := exit; j >= 0; j-- {
				s := &state[j]
				if s.settled {
					continue
				}
				step := pairing{bar, diagonal}
				if j < exit {
					step.b = columns[j]
				}
				if cost := step.offset(a, b).largest(); cost < s.cost {
					s.cost, s.step, s.from = cost, step, at
				}
				// Every step within the bound is free, so prefer one that ends the search.
				mine, best := max(s.cost, bound), max(state[next].cost, bound)
				if mine < best || mine == best && s.owner == diagonal && state[next].owner != diagonal {
					next = j
				}
			}
			at = next
			if state[at].cost > bound {
				worst, bound = state[at].step, state[at].cost
			}
			state[at].settled, bar = true, state[at].owner
		}
		for ; at >= 0; at = state[at].from {
			if at != exit {
				state[at].owner = state[at].step.a
			}
		}
	}
	return worst
}
