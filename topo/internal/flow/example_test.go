package flow_test

import (
	"fmt"

	"github.com/tatee-go/tatee/topo/internal/flow"
)

func ExampleSolver() {
	costs := [][]float64{{4, 1}, {2, 6}}
	var solver flow.Solver
	solver.Solve([]float64{1, 1}, []float64{1, 1}, func(dst []float64, source int) { copy(dst, costs[source]) })
	for sink, shipments := range solver.Plan {
		fmt.Printf("sink %d gets %+v\n", sink, shipments)
	}
	// Output:
	// sink 0 gets [{Source:1 Mass:1}]
	// sink 1 gets [{Source:0 Mass:1}]
}
