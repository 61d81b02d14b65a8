package learn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

func ExampleTLearner() {
	// The controls have y = x, and the treated y = 1 + 2x.
	d := design.Design{
		Sample: design.Independent([]float64{0, 1, 2, 1, 3, 5}, []int{0, 0, 0, 1, 1, 1}, 2),
		X:      matrix.Matrix{Data: []float32{0, 1, 2, 0, 1, 2}, Rows: 6, Cols: 1},
		Target: []float32{0, 1, 2, 1, 3, 5},
	}
	outcomes, err := learn.TLearner{Base: learn.Linear{Plain: true}}.Fit(context.Background(), &learn.Run{Threads: 1, Backend: engine.Go}, d)
	if err != nil {
		log.Fatal(err)
	}
	y, err := outcomes.Apply(matrix.Matrix{Data: []float32{10}, Rows: 1, Cols: 1})
	fmt.Printf("%.2f %v\n", y.Data, err)
	// Output: [10.00 21.00] <nil>
}
