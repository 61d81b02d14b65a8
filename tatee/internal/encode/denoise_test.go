package encode

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestDenoisingRecoversSignalsAndSparesCleanColumns(t *testing.T) {
	source := rand.NewPCG(0, 0)
	rng := rand.New(source)
	code := func() float64 { return math.Floor(0.3 + rng.Float64()) }
	for name, c := range map[string]struct {
		signal      func() float64
		noise, most float64 // Cauchy noise of this scale, and the most of the signal's variance that may be lost
	}{
		"noisy code":   {code, 0.05, 0.2},
		"noisy normal": {rng.NormFloat64, 0.1, 0.25},
		"code":         {code, 0, 1e-9},
		"normal":       {rng.NormFloat64, 0, 1e-9},
		"uniform":      {rng.Float64, 0, 1e-9},
		"exponential":  {rng.ExpFloat64, 0, 0.2}, // a real tail passes partly to the second input
	} {
		source.Seed(1, 2) // the cases come in any order
		var signals, seen []float64
		for range 1000 {
			v := 1e6 + 50*c.signal()
			signals, seen = append(signals, v), append(seen, v+50*c.noise*math.Tan(math.Pi*rng.Float64()))
		}
		n := learnNumber(slices.Clone(seen), false, Robust)
		for i, v := range seen {
			signal, rest := n.winsorise(v)
			if seen[i] = signal; math.Abs(signal+rest-min(max(v, n.Low), n.High)) > 1e-6 {
				t.Fatalf("%s: the two inputs do not add up to the clamped value", name)
			}
		}
		if lost := 1 - math.Pow(stat.Correlation(seen, signals, nil), 2); !(lost <= c.most) {
			t.Errorf("%s: %.3f of the signal's variance is lost", name, lost)
		}
	}
}
