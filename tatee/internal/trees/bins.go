package trees

import (
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// binned holds each input as the number of its cuts that a row lies above.
type binned struct {
	cuts [][]float32
	bins [][]uint8
}

func newBinned(x matrix.Matrix, rows []int) binned {
	most := min(max(len(rows)/16, 16), 256)
	b := binned{make([][]float32, x.Cols), make([][]uint8, x.Cols)}
	values, sample := make([]float32, len(rows)), make([]float32, min(len(rows), 4096))
	for j := range x.Cols {
		for k, i := range rows {
			values[k] = x.Data[i*x.Cols+j]
		}
		for k := range sample {
			sample[k] = values[k*len(values)/len(sample)]
		}
		slices.Sort(sample)
		b.cuts[j], b.bins[j] = cutsOf(sample, most), make([]uint8, len(rows))
		for k, v := range values {
			bin, _ := slices.BinarySearch(b.cuts[j], v)
			b.bins[j][k] = uint8(bin)
		}
	}
	return b
}

// cutsOf returns points between sorted values that part them into at most the given number of even bins.
func cutsOf(sorted []float32, bins int) (cuts []float32) {
	step, last := (len(sorted)+bins-1)/bins, 0
	if len(slices.Compact(slices.Clone(sorted))) <= bins {
		step = 1
	}
	for k := 1; k < len(sorted); k++ {
		if sorted[k] != sorted[k-1] && k-last >= step {
			cuts, last = append(cuts, sorted[k-1]/2+sorted[k]/2), k
		}
	}
	return cuts
}
