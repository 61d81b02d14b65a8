package bins

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

func TestColumnGivesEachValuesBin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	x, rows := matrix.New(3000, 1), make([]int, 3000)
	for i := range rows {
		rows[i], x.Data[i] = i, float32(math.Round(200*rng.NormFloat64())) // with both zeros
	}
	all := []Cuts{nil, {0}, {-3, 0, 7}}
	for _, count := range []int{2, 17, 128, 129, Most} {
		all = append(all, Even(Sample(x, 0, rows, 3000), count, math.MaxFloat32))
	}
	for _, cuts := range all {
		for i, bin := range cuts.Column(x, 0, rows) {
			if bin != cuts.Of(x.Data[i]) {
				t.Fatalf("of %d cuts, %v is above %d, not %d", len(cuts), x.Data[i], cuts.Of(x.Data[i]), bin)
			}
		}
	}
}
