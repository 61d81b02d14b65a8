package measure_test

import (
	"context"
	"fmt"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

func ExampleFit() {
	scores, err := measure.Fit{
		Source: measure.Source{Benchmark: measure.IHDP, Simulated: true}, Noise: datasets.Noise{Alpha: 2}, Config: tatee.Config{Method: tatee.TLearner},
	}.Measure(context.Background())
	fmt.Println("better than a constant:", scores.Error < scores.Constant, err)
	// Output: better than a constant: true <nil>
}
