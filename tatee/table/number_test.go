package table

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAShortDecimalIsReadAsAnyOtherCellIs(t *testing.T) {
	const characters = "01234567890123456789012345678900..-e,"
	rng, taken := rand.New(rand.NewPCG(3, 4)), 0
	for range 100_000 {
		cell := make([]byte, rng.IntN(18))
		for i := range cell {
			cell[i] = characters[rng.IntN(len(characters))]
		}
		if v, ok := shortDecimal(string(cell)); ok {
			taken++
			if w := classify(string(cell), typedMarks); w.text != "" || math.Float64bits(w.value) != math.Float64bits(v) {
				t.Fatalf("%s was read as %v, want %+v", cell, v, w)
			}
		}
	}
	if taken < 10_000 {
		t.Errorf("only %d cells were taken", taken)
	}
}
