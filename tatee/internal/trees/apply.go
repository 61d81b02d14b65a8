package trees

import (
	"math/bits"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Rows go through in blocks, with a set of them held as bits.
const block = 256

type rowSet [block / 64]uint64

// index numbers the distinct splits of a forest, input by input and then by cut.
type index struct {
	cuts  [][]float32 // by input, sorted
	first []int       // the number of each input's first split, and then the count of all
	split []int32     // by rule
}

func (f *Forest) buildIndex() {
	x := &f.index
	for _, r := range f.Rules {
		for int(r.Input) >= len(x.cuts) {
			x.cuts = append(x.cuts, nil)
		}
		x.cuts[r.Input] = append(x.cuts[r.Input], r.Cut)
	}
	x.first = []int{0}
	for j, cuts := range x.cuts {
		slices.Sort(cuts)
		x.cuts[j] = slices.Compact(cuts)
		x.first = append(x.first, x.first[j]+len(x.cuts[j]))
	}
	for _, r := range f.Rules {
		k, _ := slices.BinarySearch(x.cuts[r.Input], r.Cut)
		x.split = append(x.split, int32(x.first[r.Input]+k))
	}
}

// mark sets, for each split, the rows that lie above it.
func (x *index) mark(above []rowSet, rows matrix.Matrix) {
	clear(above)
	for j, cuts := range x.cuts {
		sets := above[x.first[j]:x.first[j+1]]
		for i := range rows.Rows {
			if passed, _ := slices.BinarySearch(cuts, rows.Data[i*rows.Cols+j]); passed > 0 {
				sets[passed-1][i/64] |= 1 << (i % 64)
			}
		}
		for k := len(sets) - 1; k > 0; k-- {
			for w, word := range sets[k] {
				sets[k-1][w] |= word
			}
		}
	}
}

// Apply returns the two outputs for each row of x. It is safe for concurrent use.
//
// A rule's value goes not to each of its rows, but to the pattern that they make
// in each group of eight. The patterns are shared out once, after the last rule.
func (f *Forest) Apply(x matrix.Matrix) matrix.Matrix {
	f.once.Do(f.buildIndex)
	out, above := matrix.New(x.Rows, 2), make([]rowSet, f.index.first[len(f.index.cuts)])
	patterns := make([][256]complex128, (min(x.Rows, block)+7)/8) // the two outputs, added as one
	var members [maxDepth + 1]rowSet                              // the rows that meet the latest rule of each depth
	for w := range members[0] {
		members[0][w] = ^uint64(0)
	}
	for lo := 0; lo < x.Rows; lo += block {
		rows := x.Slice(lo, min(lo+block, x.Rows))
		f.index.mark(above, rows)
		clear(patterns)
		for k := range f.Rules {
			r, flip := &f.Rules[k], ^uint64(0)
			if r.Above {
				flip = 0
			}
			value := complex(float64(r.Value[0]), float64(r.Value[1]))
			for w, word := range &above[f.index.split[k]] {
				word = (word ^ flip) & members[r.Depth-1][w]
				if members[r.Depth][w] = word; value == 0 || word == 0 {
					continue
				}
				for group := 8 * w; group < min(8*w+8, len(patterns)); group, word = group+1, word>>8 {
					patterns[group][uint8(word)] += value
				}
			}
		}
		for group := range (rows.Rows + 7) / 8 {
			// Each pattern pays its lowest row, and passes its sum on to the pattern of its other rows.
			var sums [8]complex128
			table := &patterns[group]
			for pattern := 255; pattern > 0; pattern-- {
				sums[bits.TrailingZeros8(uint8(pattern))%8] += table[pattern]
				table[pattern&(pattern-1)] += table[pattern]
			}
			for i, sum := range sums[:min(8, rows.Rows-8*group)] {
				row := out.Row(lo + 8*group + i)
				row[0], row[1] = f.Base[0]+float32(real(sum)), f.Base[1]+float32(imag(sum))
			}
		}
	}
	return out
}
