package rules

import "slices"

// stump is a tree of depth 0 or 1, with what it gains and spends on some rows.
type stump struct {
	gain, spend float64
	// The rows that meet the cut get the arm yes. A leaf has the same arm for both.
	cut     cutAt
	yes, no int
}

// cutAt names a candidate cut: the beginning of one of a column's sweeps.
type cutAt struct{ column, sweep, length int }

// frontier holds the stumps that no other beats in both gain and spend, the cheapest first.
// The first spends nothing. With no budget none spends anything, so there is only the best.
type frontier []stump

// within returns the index of the best stump that spends at most so much.
func (f frontier) within(spend float64) int {
	lo, hi := 0, len(f)
	for hi-lo > 1 {
		if middle := (lo + hi) / 2; f[middle].spend <= spend {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo
}

// add keeps a stump, if it gains over margin more than any that is no dearer.
func (f *frontier) add(s stump, margin float64) {
	at := f.within(s.spend)
	if s.gain <= (*f)[at].gain+margin {
		return
	}
	if (*f)[at].spend < s.spend {
		at++
	}
	end := at
	for end < len(*f) && (*f)[end].gain <= s.gain {
		end++
	}
	*f = slices.Replace(*f, at, end, s)
}

// bestPair returns the stump of each frontier that together gain most within a budget.
func bestPair(left, right frontier, budget float64) (l, r stump) {
	l, r = left[0], right[0]
	for _, own := range left {
		if other := right[right.within(budget-own.spend)]; own.gain+other.gain > l.gain+r.gain {
			l, r = own, other
		}
	}
	return l, r
}
