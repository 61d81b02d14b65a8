package encode

import (
	"math"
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
