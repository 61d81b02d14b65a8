package plotting

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestTicksAreRoundNumbers(t *testing.T) {
	var got []string
	for _, tick := range roundTicks(-0.35, 0.75) {
		got = append(got, tick.Label)
	}
	if want := []string{"-0.2", "0", "0.2", "0.4", "0.6"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTickLabelsAreTrueAtEveryScale(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		lo := random.NormFloat64() * math.Pow10(random.IntN(620)-325)
		s := span{lo, lo + math.Abs(lo)*math.Pow10(random.IntN(22)-19)*random.Float64()}.opened()
		ticks := roundTicks(s.lo, s.hi)
		if len(ticks) < 2 {
			t.Fatalf("%v has ticks %v", s, ticks)
		}
		for _, tick := range ticks {
			read, err := strconv.ParseFloat(tick.Label, 64)
			if err != nil || math.Abs(read-tick.Value) > 1e-6*(s.hi-s.lo) {
				t.Fatalf("%v labels %v as %q", s, tick.Value, tick.Label)
			}
		}
	}
}
