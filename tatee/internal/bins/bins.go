// Package bins parts each input's values into at most 256 ranges. Trees and splines
// then try every cut of an input in one pass over the rows.
package bins

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Most is the most bins of an input.
const Most = 256

// Cuts are the points between an input's bins, in order.
type Cuts []float32

// Of returns the bin of a value: the number of cuts below it.
func (c Cuts) Of(v float32) uint8 {
	bin, _ := slices.BinarySearch(c, v)
	return uint8(bin)
}

// Column returns the bin of each of the rows, in one input of x.
func (c Cuts) Column(x matrix.Matrix, input int, rows []int) []uint8 {
	// A search of fixed depth, over keys that sort as the values do, has no branch to mispredict.
	var keys [Most]int64
	for k := range keys {
		keys[k] = math.MaxInt32
	}
	for k, cut := range c {
		keys[k] = key(cut)
	}
	column, first := make([]uint8, len(rows)), uint8(int(1)<<bits.Len(uint(len(c)))/2)
	for k, i := range rows {
		value, bin := key(x.Data[i*x.Cols+input]), uint8(0)
		for step := first; step > 0; step /= 2 {
			bin += step & uint8((keys[bin+step-1]-value)>>63)
		}
		column[k] = bin
	}
	return column
}

// key returns the bits of |v|, with the sign of v.
func key(v float32) int64 {
	all := int64(int32(math.Float32bits(v)))
	sign := all >> 63
	return (all&math.MaxInt32 ^ sign) - sign
}

// Sample returns an input's values in at most so many of the rows, evenly spaced, and sorted.
func Sample(x matrix.Matrix, input int, rows []int, most int) []float32 {
	sample := make([]float32, min(len(rows), most))
	for k := range sample {
		sample[k] = x.Row(rows[k*len(rows)/len(sample)])[input]
	}
	slices.Sort(sample)
	return sample
}

// Even parts sorted values into at most so many bins of even counts, and then parts any bin that is wider than widest.
func Even(sorted []float32, bins int, widest float32) (cuts Cuts) {
	step, last := (len(sorted)+bins-1)/bins, 0
	if len(slices.Compact(slices.Clone(sorted))) <= bins {
		step = 1
	}
	for k := 1; k < len(sorted); k++ {
		if sorted[k] != sorted[k-1] && (k-last >= step || sorted[k]-sorted[last] > widest) {
			cuts, last = append(cuts, sorted[k-1]/2+sorted[k]/2), k
		}
	}
	return cuts
}
