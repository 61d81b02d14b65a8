package trees_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/trees"
)

func ExampleFit() {
	// The outcome steps from 1 to 3 halfway along the one input.
	p := trees.Problem{X: matrix.New(200, 1), Trees: 10, Sweeps: 200}
	for i := range 200 {
		p.X.Data[i], p.Y = float32(i/10), append(p.Y, float32(1+2*(i/100)))
		p.Rows, p.Weight = append(p.Rows, i), append(p.Weight, 1)
	}
	forest, err := trees.Fit(context.Background(), p, rand.New(rand.NewPCG(1, 1)), func(float64) {})
	if err != nil {
		log.Fatal(err)
	}
	y := forest.Apply(matrix.Matrix{Data: []float32{3, 16}, Rows: 2, Cols: 1})
	fmt.Printf("%.0f %.0f\n", y.Row(0)[0], y.Row(1)[0])
	// Output: 1 3
}
