package formula_test

import (
	"fmt"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

func Example() {
	// The second input, beside 10 + 2 x1 + 3 x2.
	f := formula.Join(formula.Pick(1), formula.Affine([]float32{10}, 2, 3))
	y, err := f.Apply(matrix.Matrix{Data: []float32{1, 2}, Rows: 1, Cols: 2})
	fmt.Println(y.Data, err)
	// Output: [2 18] <nil>
}
