package splines

import (
	"encoding/binary"
	"math"
	"slices"
)

// A box is a term whose factors are all steps, so that a row is either inside it or not.
// Most terms are boxes, and a posterior mean has thousands. They are applied to sets of rows, held as bits.

func isBox(t Term) bool {
	return !slices.ContainsFunc(t.Factors, func(f Factor) bool { return f.Shape != Above && f.Shape != Below })
}

// boxes is a sum of boxes, arranged to be applied quickly.
type boxes struct {
	ladders []ladder
	octets  []octet
	// sets counts the sets of rows that the ladders have between them.
	sets int
}

// ladder is the cuts on one input. A row's rung is the number of them that it is above.
type ladder struct {
	input int
	// cuts are sorted, and filled up with +∞ to one short of a power of two.
	cuts []float32
	// levels has, for each output and rung, the sum of the boxes that read no other factor.
	levels [][]float32
	// Set number firstSet + r holds the rows at or above rung r.
	firstSet int
}

// side is the rows of a set, or with all the bits of flip set, the other rows.
type side struct {
	set  int
	flip uint64
}

// octet is eight boxes of several factors. A byte says which of them hold a row, and
// one look-up then gives their sum: the method of the Four Russians (Arlazarov et al., 1970).
type octet struct {
	// A side that is left as zero is the first set, which holds every row.
	sides [8][mostFactors]side
	// sums has a table for each output.
	sums [][256]float32
}

func newBoxes(terms []Term, outputs int) *boxes {
	b := new(boxes)
	ladders := b.addLadders(terms, outputs)
	var several []Term
	for _, t := range terms {
		if len(t.Factors) == 1 {
			ladders[t.Factors[0].Input].addLevels(t)
		} else {
			several = append(several, t)
		}
	}
	for eight := range slices.Chunk(several, 8) {
		b.octets = append(b.octets, newOctet(eight, ladders, outputs))
	}
	return b
}

// addLadders adds one for each input that the terms read, and returns them by input. The others are nil.
func (b *boxes) addLadders(terms []Term, outputs int) (byInput []*ladder) {
	var cuts [][]float32
	for _, t := range terms {
		for _, f := range t.Factors {
			cuts = append(cuts, make([][]float32, max(0, int(f.Input)+1-len(cuts)))...)
			cuts[f.Input] = append(cuts[f.Input], f.Cut)
		}
	}
	byInput = make([]*ladder, len(cuts))
	for input, own := range cuts {
		if own == nil {
			continue
		}
		slices.Sort(own)
		l := &ladder{input: input, cuts: slices.Compact(own), firstSet: b.sets}
		rungs := len(l.cuts) + 1
		for range outputs {
			l.levels = append(l.levels, make([]float32, rungs))
		}
		for len(l.cuts)&(len(l.cuts)+1) != 0 {
			l.cuts = append(l.cuts, float32(math.Inf(1)))
		}
		b.ladders, byInput[input], b.sets = append(b.ladders, *l), l, b.sets+rungs
	}
	return byInput
}

// firstAbove returns the lowest rung that is above one of the cuts.
func (l *ladder) firstAbove(cut float32) int {
	place, _ := slices.BinarySearch(l.cuts, cut)
	return place + 1
}

// findRungs is a binary search for each x. It has no branches, which could not be
// predicted, and takes each step for all the rows, so that none waits for its last.
func (l *ladder) findRungs(rungs []int32, x []float32) {
	clear(rungs)
	for step := int32(len(l.cuts)+1) / 2; step > 0; step /= 2 {
		middles := l.cuts[step-1:]
		for i, rung := range rungs[:len(x)] {
			var above int32
			if x[i] > middles[rung] {
				above = 1
			}
			rungs[i] = rung + step&-above
		}
	}
}

// addLevels adds a box of one factor.
func (l *ladder) addLevels(t Term) {
	f := t.Factors[0]
	firstAbove := l.firstAbove(f.Cut)
	for output, levels := range l.levels {
		inside := levels[firstAbove:]
		if f.Shape == Below {
			inside = levels[:firstAbove]
		}
		for r := range inside {
			inside[r] += t.Coefficients[output]
		}
	}
}

func newOctet(terms []Term, ladders []*ladder, outputs int) octet {
	o := octet{sums: make([][256]float32, outputs)}
	for k, t := range terms {
		for place, f := range t.Factors {
			l := ladders[f.Input]
			if o.sides[k][place].set = l.firstSet + l.firstAbove(f.Cut); f.Shape == Below {
				o.sides[k][place].flip = math.MaxUint64
			}
		}
	}
	for output := range o.sums {
		sums := &o.sums[output]
		for k := range 8 {
			var coefficient float32
			if k < len(terms) {
				coefficient = terms[k].Coefficients[output]
			}
			for earlier := range 1 << k {
				sums[1<<k+earlier] = sums[earlier] + coefficient
			}
		}
	}
	return o
}

// rowSet has a bit for each row of a block. Row 64w + 8j + b is bit j of byte b of word w, so that [transpose] leaves the rows in order.
type rowSet [block / 64]uint64

func (s *rowSet) add(row uint) { s[row/64] |= 1 << (row%8*8 + row/8%8) }

// addTo adds the boxes to the outputs, for so many rows of the inputs. It overwrites sets.
func (b *boxes) addTo(outputs []column, inputs []*column, rows int, sets []rowSet) {
	clear(sets)
	for k := range b.ladders {
		l := &b.ladders[k]
		l.addTo(outputs, inputs[l.input][:rows], sets)
	}
	var holders [block]uint8
	for k := range b.octets {
		o := &b.octets[k]
		o.findHolders(&holders, sets, rows)
		for output := range outputs {
			addLookedUp(&outputs[output], &o.sums[output], &holders, rows)
		}
	}
}

// addTo adds the levels to the outputs, and fills the ladder's sets.
func (l *ladder) addTo(outputs []column, x []float32, sets []rowSet) {
	var room [block]int32
	rungs := room[:len(x)]
	l.findRungs(rungs, x)
	for output, levels := range l.levels {
		sums := outputs[output][:len(rungs)]
		for i, rung := range rungs {
			sums[i] += levels[rung]
		}
	}
	sets = sets[l.firstSet:][:len(l.levels[0])]
	for i, rung := range rungs {
		sets[rung].add(uint(i))
	}
	for rung := len(sets) - 1; rung > 0; rung-- {
		for w := range (len(x) + 63) / 64 {
			sets[rung-1][w] |= sets[rung][w]
		}
	}
}

// findHolders gives each row a byte, whose bit k says that box k holds it.
func (o *octet) findHolders(holders *[block]uint8, sets []rowSet, rows int) {
	var inside [len(rowSet{})][8]uint64
	words := inside[:(rows+63)/64]
	for k := range o.sides {
		first, second, third := o.sides[k][0], o.sides[k][1], o.sides[k][2]
		a, b, c := &sets[first.set], &sets[second.set], &sets[third.set]
		for w := range words {
			words[w][k] = (a[w] ^ first.flip) & (b[w] ^ second.flip) & (c[w] ^ third.flip)
		}
	}
	for w := range words {
		transpose((*[64]uint8)(holders[64*w:]), &words[w])
	}
}

// transpose makes bit j of byte b of word k into bit k of byte 8j + b (Warren, Hacker's Delight, section 7-3).
func transpose(dst *[64]uint8, words *[8]uint64) {
	swap := func(low, high uint64, shift uint, mask uint64) (uint64, uint64) {
		differing := (low>>shift ^ high) & mask
		return low ^ differing<<shift, high ^ differing
	}
	const bits, pairs, nibbles = 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f
	a, b := swap(words[0], words[1], 1, bits)
	c, d := swap(words[2], words[3], 1, bits)
	e, f := swap(words[4], words[5], 1, bits)
	g, h := swap(words[6], words[7], 1, bits)
	a, c = swap(a, c, 2, pairs)
	b, d = swap(b, d, 2, pairs)
	e, g = swap(e, g, 2, pairs)
	f, h = swap(f, h, 2, pairs)
	a, e = swap(a, e, 4, nibbles)
	b, f = swap(b, f, 4, nibbles)
	c, g = swap(c, g, 4, nibbles)
	d, h = swap(d, h, 4, nibbles)
	for j, word := range [8]uint64{a, b, c, d, e, f, g, h} {
		binary.LittleEndian.PutUint64(dst[8*j:], word)
	}
}

// addLookedUp adds each row's entry of a table. It may also write the rest of its last four rows.
func addLookedUp(dst *column, table *[256]float32, index *[block]uint8, rows int) {
	for i := 0; i < rows && i <= block-4; i += 4 {
		dst[i] += table[index[i]]
		dst[i+1] += table[index[i+1]]
		dst[i+2] += table[index[i+2]]
		dst[i+3] += table[index[i+3]]
	}
}
