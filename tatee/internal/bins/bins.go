// Package bins parts each input's values into at most 256 ranges. Trees and splines
// then try every cut of an input in one pass over the rows.
package bins

import (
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
	column := make([]uint8, len(rows))
	for k, i := range rows {
		column[k] = c.Of(x.Data[i*x.Cols+input])
	}
	return column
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
