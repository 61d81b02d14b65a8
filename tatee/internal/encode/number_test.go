package encode

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOneExtremeCellInASparseColumnStaysOrdinary(t *testing.T) {
	for _, ones := range []int{0, 1, 5, 300} {
		values := make([]float64, 1000)
		copy(values, slices.Repeat([]float64{1}, ones))
		values[999] = 1e12
		inputs := make([]float32, 3)
		learnNumber(values, false, Robust).filler([]float64{0, 1, 1e12}).fill(inputs, 1, []int{0, 1, 2})
		if math.Abs(float64(inputs[2])) > 4 || ones > 0 && inputs[1]-inputs[0] < 2 {
			t.Errorf("with %d ones, 0, 1 and the extreme cell become %v", ones, inputs)
		}
	}
}

func TestSortedSampleAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		values, spread, step := make([]float64, 1+rng.IntN(60)), 1+rng.IntN(80), []float64{1, 0.5}[rng.IntN(2)]
		for k := range values {
			values[k] = step * float64(rng.IntN(spread)-20)
		}
		if got := sortedSample(values); !slices.Equal(got, slices.Sorted(slices.Values(values))) {
			t.Fatalf("%v became %v", values, got)
		}
	}
}
