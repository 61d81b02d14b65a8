package metrics_test

import (
	"fmt"
	"log"

	"github.com/tatee-go/tatee/tatee/metrics"
)

func ExampleRootPEHE() {
	estimate, truth := []float64{1.5, 2.5}, []float64{1, 3}
	fmt.Printf("%.2f, against %.2f for the best constant\n", metrics.RootPEHE(estimate, truth), metrics.ConstantPEHE(truth))
	// Output: 0.50, against 1.00 for the best constant
}

func ExampleDRScore() {
	t, y := []float64{1, 0}, []float64{3.5, 1}
	n := metrics.Nuisances{Mu0: []float64{1, 1}, Mu1: []float64{3, 2}, Propensity: []float64{0.5, 0.5}}
	for _, effect := range [][]float64{{2, 1}, {0, 0}} {
		score, err := metrics.DRScore(effect, t, y, n)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(effect, "scores", score)
	}
	// Output:
	// [2 1] scores 0.5
	// [0 0] scores 5
}
