package nets_test

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

func ExampleTrain() {
	rng := rand.New(rand.NewPCG(1, 1))
	line := nets.NewMLP(rng, nets.Linear, nets.Linear, 1, 1)
	err := nets.Train(context.Background(), engine.Go, &nets.Task{
		MLPs: []*nets.MLP{line}, Schedule: nets.Schedule{Steps: 400, Batch: 4, Rate: 0.1},
		X: matrix.Matrix{Data: []float32{-1, 0, 1, 2}, Rows: 4, Cols: 1}, Columns: [][]float32{{-1, 1, 3, 5}}, Strata: [][]int{{0, 1}, {2, 3}},
		Loss: func(b *nets.Batch, _ nets.Encoded) (objective, reported *graph.Node) {
			mean := graph.ReduceAllMean(graph.Square(graph.Sub(b.Apply(line, b.X), b.Columns[0])))
			return mean, mean
		},
	}, rng, func(nets.Losses) {})
	fmt.Printf("y = %.1f + %.1f x, %v\n", line.Layers[0].Bias[0], line.Layers[0].Weights[0], err)
	// Output: y = 1.0 + 2.0 x, <nil>
}
