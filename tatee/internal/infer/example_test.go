package infer_test

import (
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
)

func ExampleOverAll() {
	// The outcome models know nothing, but the propensity is right, and that is enough.
	s := &infer.Scores{
		Sample: design.Independent([]float64{1, 4, 1, 4}, []int{0, 1, 0, 1}, 2),
		Mu:     make([]float64, 8), Propensity: slices.Repeat([]float64{0.5}, 8),
	}
	fmt.Println(infer.OverAll(1).Of(s).Value)
	// Output: 3
}
