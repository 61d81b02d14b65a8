package trees

import (
	"math"
	"slices"
)

// stepper updates one tree at a time, given the residuals of all of them.
type stepper struct {
	*chain
	histogram     [nodeSlots][256]tally
	totals        [nodeSlots]tally
	evidence      [256]float64
	shrink        [256]float64
	leaves, twigs []int
}

// update proposes to split a leaf or to merge a twig, then draws new leaf values.
// The proposal sums over every cut of one input, which costs no more passes over
// the rows than trying a single cut, and finds sharp steps far sooner.
func (s *stepper) update(t *tree) {
	f := t.family
	s.leaves, s.twigs = t.sites(1, s.leaves[:0], s.twigs[:0])
	grow := s.rng.Float64() < growChance(len(s.leaves))
	var site int
	var input int32
	if grow {
		site, input = s.leaves[s.rng.IntN(len(s.leaves))], f.drawInput(s.rng)
	} else {
		site = s.twigs[s.rng.IntN(len(s.twigs))]
		input = t.nodes[site].input
	}
	bins, residuals := s.bins[input][f.lo:f.hi], s.residuals[f.lo:f.hi]
	size := len(s.cuts[input]) + 1
	s.tally(t, bins, residuals, size)

	var old [nodeSlots]tally
	for _, k := range s.leaves {
		old[k] = fixed(t.nodes[k].value)
	}
	before := t.nodes[site]
	s.move(t, site, input, s.histogram[site][:size])
	s.leaves, s.twigs = t.sites(1, s.leaves[:0], s.twigs[:0])
	var drawn [nodeSlots]tally
	for _, k := range s.leaves {
		variance := 1 / (s.totals[k].count()/s.noise + 1/f.leafVariance)
		t.nodes[k].value = variance*s.totals[k].sum()/s.noise + math.Sqrt(variance)*s.rng.NormFloat64()
		drawn[k] = fixed(t.nodes[k].value)
		f.squares, f.leaves = f.squares+t.nodes[k].value*t.nodes[k].value, f.leaves+1
	}
	if after := t.nodes[site]; after.split == before.split && after.cut == before.cut {
		for k := range old {
			old[k] -= drawn[k]
		}
		for i, k := range t.leaf[:len(residuals)] {
			residuals[i] += old[k%nodeSlots]
		}
		return
	}
	t.reassign(site, bins, residuals, &old, &drawn)
}

// tally fills each leaf's histogram and total, with the tree's own values added back.
func (s *stepper) tally(t *tree, bins []uint8, residuals []tally, size int) {
	// With few bins, neighbouring rows would keep waiting on the same cell, so
	// they take turns among four copies of the histogram, side by side.
	var gap uint8
	if size <= 64 {
		gap = uint8(size)
	}
	for _, k := range s.leaves {
		clear(s.histogram[k][:size+3*int(gap)])
	}
	accumulate(&s.histogram, t.leaf, bins, residuals, gap)
	for _, k := range s.leaves {
		cells, value, total := s.histogram[k][:], fixed(t.nodes[k].value), tally(0)
		for bin, cell := range cells[:size] {
			if gap > 0 {
				cell += cells[bin+size] + cells[bin+2*size] + cells[bin+3*size]
			}
			cells[bin] = cell.plus(value)
			total += cell
		}
		s.totals[k] = total.plus(value)
	}
}

// accumulate is where the sampler spends most of its time.
func accumulate(histogram *[nodeSlots][256]tally, leaf, bins []uint8, residuals []tally, gap uint8) {
	leaf, bins = leaf[:len(residuals)], bins[:len(residuals)]
	i := 0
	for ; i+4 <= len(residuals); i += 4 {
		k, b, r := (*[4]uint8)(leaf[i:i+4]), (*[4]uint8)(bins[i:i+4]), (*[4]tally)(residuals[i:i+4])
		histogram[k[0]%nodeSlots][b[0]] += r[0]
		histogram[k[1]%nodeSlots][b[1]+gap] += r[1]
		histogram[k[2]%nodeSlots][b[2]+2*gap] += r[2]
		histogram[k[3]%nodeSlots][b[3]+3*gap] += r[3]
	}
	for ; i < len(residuals); i++ {
		histogram[leaf[i]%nodeSlots][bins[i]] += residuals[i]
	}
}

// move decides by Metropolis-Hastings whether site is split on input, and if so draws the cut.
func (s *stepper) move(t *tree, site int, input int32, cells []tally) {
	// Leaves counts those of the tree without the split, and twigs those of the tree with it.
	n, leaves, twigs := &t.nodes[site], len(s.leaves), len(s.twigs)
	wasSplit := n.split
	switch {
	case wasSplit:
		for bin := range cells {
			cells[bin] = s.histogram[2*site][bin] + s.histogram[2*site+1][bin]
		}
		s.totals[site] = s.totals[2*site] + s.totals[2*site+1]
		leaves--
	case !slices.Contains(s.twigs, site/2):
		twigs++
	}
	cut, logFactor := s.drawCut(cells, s.totals[site], t.family.leafVariance)
	logOdds := logFactor + math.Log(splitOdds(site)*(0.5/float64(twigs))/(growChance(leaves)/float64(leaves)))
	if threshold := s.rng.ExpFloat64(); wasSplit {
		n.split = logOdds > threshold
	} else {
		n.split = logOdds > -threshold
	}
	if n.split != wasSplit {
		t.family.use(input, n.split)
	}
	if n.split {
		n.input, n.cut = input, uint8(cut)
		var low tally
		for _, cell := range cells[:cut+1] {
			low += cell
		}
		s.totals[2*site], s.totals[2*site+1] = low, s.totals[site]-low
	}
}

// drawCut returns a cut from its posterior, and the log of the Bayes factor for
// splitting, averaged over all cuts that leave enough rows on each side.
func (s *stepper) drawCut(cells []tally, total tally, leafVariance float64) (cut int, logFactor float64) {
	// A leaf's marginal likelihood is sqrt(shrink) * exp(gain), up to a constant.
	ratio := leafVariance / s.noise
	leaf := func(t tally) (shrink, gain float64) {
		shrink = 1 / (1 + t.count()*ratio)
		return shrink, shrink * t.sum() * t.sum() * ratio / (2 * s.noise)
	}
	var low tally
	best, valid := math.Inf(-1), 0
	for c, cell := range cells {
		s.evidence[c] = math.Inf(-1)
		if low += cell; cell != 0 && low.count() >= leastLeaf && (total-low).count() >= leastLeaf {
			shrinkLow, gainLow := leaf(low)
			shrinkHigh, gainHigh := leaf(total - low)
			s.evidence[c], s.shrink[c] = gainLow+gainHigh, shrinkLow*shrinkHigh
			if valid++; s.evidence[c] > best {
				best = s.evidence[c]
			}
		}
	}
	if valid == 0 {
		return 0, best
	}
	sum := 0.0
	for c := range cells {
		if gap := s.evidence[c] - best; gap > -15 {
			sum += math.Sqrt(s.shrink[c]) * math.Exp(gap)
		}
		s.evidence[c] = sum
	}
	cut, _ = slices.BinarySearch(s.evidence[:len(cells)], sum*(1-s.rng.Float64()))
	shrink, gain := leaf(total)
	return cut, best - gain + math.Log(sum/float64(valid)/math.Sqrt(shrink))
}

// reassign moves the rows under site to their new leaves, and swaps each row's old value for its new one.
func (t *tree) reassign(site int, bins []uint8, residuals []tally, old, drawn *[nodeSlots]tally) {
	var next [nodeSlots][2]uint8
	for k := range next {
		next[k] = [2]uint8{uint8(k), uint8(k)}
	}
	to, cut := [2]uint8{uint8(site), uint8(site)}, uint32(t.nodes[site].cut)
	if t.nodes[site].split {
		to = [2]uint8{uint8(2 * site), uint8(2*site + 1)}
	}
	next[site], next[2*site], next[2*site+1] = to, to, to
	var change [2 * nodeSlots]tally
	for k, to := range next {
		change[2*k], change[2*k+1] = old[k]-drawn[to[0]%nodeSlots], old[k]-drawn[to[1]%nodeSlots]
	}
	moveRows(t.leaf, bins, residuals, cut, &next, &change)
}

// moveRows is kept out of line so that its loop has the registers to itself.
//
//go:noinline
func moveRows(leaf, bins []uint8, residuals []tally, cut uint32, next *[nodeSlots][2]uint8, change *[2 * nodeSlots]tally) {
	leaf, bins = leaf[:len(residuals)], bins[:len(residuals)]
	for i := range residuals {
		from, side := uint32(leaf[i]%nodeSlots), (cut-uint32(bins[i]))>>31
		leaf[i] = next[from][side]
		residuals[i] += change[(2*from+side)%(2*nodeSlots)]
	}
}
