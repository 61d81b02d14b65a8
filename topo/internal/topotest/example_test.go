package topotest_test

import (
	"fmt"

	"github.com/tatee-go/tatee/topo/internal/topotest"
)

func ExampleDifferences() {
	fmt.Printf("%.3f\n", topotest.Differences(func(x []float64) float64 { return x[0] * x[0] * x[1] }, []float64{3, 2}, 1e-5))
	// Output: [12.000 9.000]
}
