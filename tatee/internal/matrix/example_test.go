package matrix_test

import (
	"fmt"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

func ExampleMatrix_Select() {
	m := matrix.Matrix{Data: []float32{1, 2, 3, 4, 5, 6}, Rows: 3, Cols: 2}
	fmt.Println(m.Select([]int{2, 0}).Data)
	// Output: [5 6 1 2]
}
