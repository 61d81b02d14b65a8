package trees

import (
	"math"

	"github.com/tatee-go/tatee/tatee/internal/bins"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// binned holds each input as the number of its cuts that a row lies above.
type binned struct {
	cuts [][]float32
	bins [][]uint8
}

func newBinned(x matrix.Matrix, rows []int) (b binned) {
	most := min(max(len(rows)/16, 16), bins.Most)
	for j := range x.Cols {
		cuts := bins.Even(bins.Sample(x, j, rows, 4096), most, math.MaxFloat32)
		b.cuts, b.bins = append(b.cuts, cuts), append(b.bins, cuts.Column(x, j, rows))
	}
	return b
}
