package infer_test

import (
	"fmt"

	"github.com/tatee-go/tatee/tatee/internal/infer"
)

func ExampleSample_ATE() {
	// The outcome models know nothing, but the propensity is right, and that is enough.
	var rows []infer.Row
	for i := range 100 {
		treated := float64(i % 2)
		rows = append(rows, infer.Row{Treated: treated, Y: 1 + 3*treated, Propensity: 0.5})
	}
	fmt.Println(infer.NewSample(rows).ATE().Value)
	// Output: 3
}
