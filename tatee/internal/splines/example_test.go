package splines_test

import (
	"fmt"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/splines"
)

// The second output gains twice the excess of the first input over 1, where the second input is positive.
func ExampleSum_Apply() {
	sum := splines.Sum{Intercepts: []float32{1, 1}, Terms: []splines.Term{{
		Factors:      []splines.Factor{{Input: 0, Shape: splines.Rise, Cut: 1}, {Input: 1, Shape: splines.Above}},
		Coefficients: []float32{0, 2},
	}}}
	fmt.Println(sum.Apply(matrix.Matrix{Data: []float32{3, 1, 3, -1}, Rows: 2, Cols: 2}).Data)
	// Output: [1 5 1 1]
}
