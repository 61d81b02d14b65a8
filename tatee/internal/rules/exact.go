package rules

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// This file tries every tree of depth 2. One pass over the rows gives the joint histogram
// of two traits. Every pair of their cuts then costs a running sum, however many the rows are.

// bestUnder returns the best tree whose first cut is of the given column.
func (s *search) bestUnder(root int) candidate {
	// starts says where each column's histogram begins, in those of all the columns.
	starts := []int{0}
	var whole []float64
	for _, c := range s.columns {
		whole = append(whole, c.histogram...)
		starts = append(starts, len(whole))
	}
	joint := s.joint(root, starts)

	w, best := s.newWorkspace(), candidate{gain: math.Inf(-1)}
	histograms := [2][]float64{make([]float64, len(whole)), make([]float64, len(whole))}
	sums := [2]cell{make(cell, s.width), make(cell, s.width)}
	var found [2]frontier
	for k, sweep := range s.columns[root].sweeps {
		clear(histograms[0])
		clear(sums[0])
		for at, bin := range sweep {
			floats.Add(histograms[0], joint[bin*len(whole):][:len(whole)])
			add(sums[0], s.cell(s.columns[root].histogram, bin))
			if !s.allows(sums[0], s.sum) {
				continue
			}
			floats.SubTo(histograms[1], whole, histograms[0])
			floats.SubTo(sums[1], s.sum, sums[0])
			for side := range found {
				found[side] = w.leaves(found[side], sums[side])
				for c := range s.columns {
					w.addCuts(&found[side], c, histograms[side][starts[c]:], sums[side])
				}
			}
			if yes, no := bestPair(found[0], found[1], s.budget); yes.gain+no.gain > best.gain+s.margin {
				best = candidate{s.branch(cutAt{root, k, at + 1}, s.tree(yes), s.tree(no)), yes.gain + no.gain}
			}
		}
	}
	return best
}

// joint returns, for each bin of the root column in turn, the histograms of all the columns among its rows.
func (s *search) joint(root int, starts []int) []float64 {
	size, rootBins := starts[len(s.columns)], s.columns[root].bin
	joint := make([]float64, len(s.columns[root].counts)*size)
	for c, column := range s.columns {
		own := joint[starts[c]:]
		for k, bin := range column.bin {
			add(s.cell(own[int(rootBins[k])*size:], int(bin)), s.cell(s.values, k))
		}
	}
	return joint
}

// workspace is the scratch memory of one goroutine.
type workspace struct {
	*search
	side, other       cell
	onSide, onTheRest frontier
}

func (s *search) newWorkspace() *workspace {
	return &workspace{search: s, side: make(cell, s.width), other: make(cell, s.width)}
}

// leaves replaces dst by the frontier of giving one arm to all the rows of a cell.
func (w *workspace) leaves(dst frontier, sums cell) frontier {
	dst = append(dst[:0], stump{}) // the control
	for arm := 1; arm < w.Arms; arm++ {
		leaf := stump{gain: sums[arm], yes: arm, no: arm}
		if w.Spend != nil {
			leaf.spend = max(sums[w.Arms-1+arm], 0) // a difference of sums can round below 0
		}
		if leaf.spend <= w.budget {
			dst.add(leaf, w.margin)
		}
	}
	return dst
}

// addCuts adds to a frontier the stumps that cut a column, among rows with the given histogram and sums.
func (w *workspace) addCuts(found *frontier, column int, histogram []float64, sums cell) {
	for k, sweep := range w.columns[column].sweeps {
		clear(w.side)
		for at, bin := range sweep {
			more := w.cell(histogram, bin)
			if add(w.side, more); more[0] == 0 || !w.allows(w.side, sums) || w.mostGain(sums) <= (*found)[0].gain+w.margin {
				continue
			}
			floats.SubTo(w.other, sums, w.side)
			w.onSide, w.onTheRest = w.leaves(w.onSide, w.side), w.leaves(w.onTheRest, w.other)
			for _, yes := range w.onSide {
				for _, no := range w.onTheRest {
					if spend := yes.spend + no.spend; yes.yes != no.no && spend <= w.budget {
						found.add(stump{yes.gain + no.gain, spend, cutAt{column, k, at + 1}, yes.yes, no.no}, w.margin)
					}
				}
			}
		}
	}
}

// mostGain is that of the present cut, if each side could have any arm.
func (w *workspace) mostGain(sums cell) float64 {
	var onSide, onTheRest float64
	for arm := 1; arm < w.Arms; arm++ {
		onSide, onTheRest = max(onSide, w.side[arm]), max(onTheRest, sums[arm]-w.side[arm])
	}
	return onSide + onTheRest
}
