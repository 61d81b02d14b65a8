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
	// oldLeaves are the tree's leaves before the update, and old has their values.
	oldLeaves []int
	old       [nodeSlots]tally
	moves     moveTable
}

// update proposes to split a leaf or to merge a twig, then draws new leaf values.
// The proposal sums over every cut of one input, which costs no more passes over
// the rows than trying a single cut, and finds sharp steps far sooner.
func (s *stepper) update(t *tree) {
	s.leaves, s.twigs = t.sites(1, s.leaves[:0], s.twigs[:0])
	grow := s.rng.Float64() < growChance(len(s.leaves))
	var site int
	var input int32
	if grow {
		site, input = s.leaves[s.rng.IntN(len(s.leaves))], s.drawInput(s.rng)
	} else {
		site = s.twigs[s.rng.IntN(len(s.twigs))]
		input = t.nodes[site].input
	}
	bins, residuals := s.bins[input], s.residuals
	size := len(s.cuts[input]) + 1
	s.tally(t, bins, residuals, size)

	s.oldLeaves = append(s.oldLeaves[:0], s.leaves...)
	for _, k := range s.oldLeaves {
		s.old[k] = fixed(t.nodes[k].value)
	}
	before := t.nodes[site]
	s.move(t, site, input, s.histogram[site][:size])
	s.leaves, s.twigs = t.sites(1, s.leaves[:0], s.twigs[:0])
	for _, k := range s.leaves {
		variance := 1 / (s.totals[k].weight()/s.noise + 1/s.leafVariance)
		t.nodes[k].value = variance*s.totals[k].sum()/s.noise + math.Sqrt(variance)*s.rng.NormFloat64()
		s.squares, s.leafCount = s.squares+t.nodes[k].value*t.nodes[k].value, s.leafCount+1
	}
	if after := t.nodes[site]; after.split != before.split || after.cut != before.cut {
		s.reassign(t, site, bins, residuals)
		return
	}
	for _, k := range s.leaves {
		s.old[k] -= fixed(t.nodes[k].value)
	}
	shiftRows(t.leaf, residuals, &s.old)
}

// shiftRows adds to each row's residual the change for its leaf.
//
//go:noinline
func shiftRows(leaf []uint8, residuals []tally, change *[nodeSlots]tally) {
	leaf = leaf[:len(residuals)]
	_ = change[0] // so that the loop need not check for nil
	for i, residual := range residuals {
		residuals[i] = residual.plus(change[leaf[i]%nodeSlots])
	}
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
	cut, logFactor := s.drawCut(cells, s.totals[site], s.leafVariance)
	logOdds := logFactor + math.Log(splitOdds(site)*(0.5/float64(twigs))/(growChance(leaves)/float64(leaves)))
	if threshold := s.rng.ExpFloat64(); wasSplit {
		n.split = logOdds > threshold
	} else {
		n.split = logOdds > -threshold
	}
	if n.split != wasSplit {
		s.use(input, n.split)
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
	// A leaf's marginal likelihood is exp(gain) / √precision, up to a constant, where
	// precision = 1 + weight·ratio and gain = scale·sum² / precision.
	ratio := leafVariance / s.noise
	scale, least := ratio/(2*s.noise), leastLeaf*s.rowWeight
	var low tally
	best, valid := math.Inf(-1), 0
	for c, cell := range cells {
		low += cell
		high := total - low
		s.evidence[c] = math.Inf(-1)
		if cell == 0 || low.weight() < least || high.weight() < least {
			continue
		}
		precisionLow, precisionHigh := 1+low.weight()*ratio, 1+high.weight()*ratio
		s.shrink[c] = 1 / (precisionLow * precisionHigh) // one division serves both leaves
		s.evidence[c] = scale * s.shrink[c] * (low.sum()*low.sum()*precisionHigh + high.sum()*high.sum()*precisionLow)
		valid++
		if s.evidence[c] > best {
			best = s.evidence[c]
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
	precision := 1 + total.weight()*ratio
	return cut, best - scale*total.sum()*total.sum()/precision + math.Log(sum/float64(valid)*math.Sqrt(precision))
}

// reassign moves the rows under site to their new leaves, and swaps each row's old value for its new one.
func (s *stepper) reassign(t *tree, site int, bins []uint8, residuals []tally) {
	for _, from := range s.oldLeaves {
		to := [2]int{from, from}
		if from == site || from/2 == site {
			to = [2]int{site, site}
			if t.nodes[site].split {
				to = [2]int{2 * site, 2*site + 1}
			}
		}
		for side, leaf := range to {
			s.moves[2*from+side] = (s.old[from] - fixed(t.nodes[leaf].value)) | tally(leaf)
		}
	}
	moveRows(t.leaf, bins, residuals, uint32(t.nodes[site].cut), &s.moves)
}

// moveTable has an entry for each side of the cut in each leaf. An entry is the change
// in a row's residual, with the row's new leaf in the low bits, where a weight would be.
type moveTable [2 * nodeSlots]tally

// moveRows is kept out of line so that its loop has the registers to itself.
//
//go:noinline
func moveRows(leaf, bins []uint8, residuals []tally, cut uint32, moves *moveTable) {
	leaf, bins = leaf[:len(residuals)], bins[:len(residuals)]
	_ = moves[0] // so that the loop need not check for nil
	for i, residual := range residuals {
		side := (cut - uint32(bins[i])) >> 31
		move := moves[(2*uint32(leaf[i])+side)%(2*nodeSlots)]
		leaf[i], residuals[i] = uint8(move), residual.plus(move&^mostWeight)
	}
}
