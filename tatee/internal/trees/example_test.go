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
	p := trees.Problem{X: matrix.New(200, 1), Rows: make([][]int, 2), Shared: 10, Sweeps: 200}
	for i := range 200 {
		p.X.Data[i], p.Y = float32(i/10), append(p.Y, float32(1+2*(i/100)))
		p.Rows[i%2], p.Weight = append(p.Rows[i%2], i), append(p.Weight, 1)
	}
	forests, err := trees.Fit(context.Background(), p, rand.New(rand.NewPCG(1, 1)), func(float64) {})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f\n", forests[0].Apply(matrix.Matrix{Data: []float32{3, 16}, Rows: 2, Cols: 1}).Data)
	// Output: [1 1 3 3]
}
