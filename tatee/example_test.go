package tatee_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/metrics"
)

func Example() {
	// For a file of your own, use table.Read("trial.csv").
	data, err := datasets.Simulate(datasets.Simulation{Rows: 2000})
	if err != nil {
		log.Fatal(err)
	}
	train, test := data.Split(0.2, 1)
	model, err := tatee.Fit(context.Background(), train.Table, tatee.Config{Treatment: "t", Outcome: "y"})
	if err != nil {
		log.Fatal(err)
	}
	predicted, err := model.Predict(test.Table)
	if err != nil {
		log.Fatal(err)
	}
	ratio := metrics.RootPEHE(predicted.Effect, test.Effect()) / metrics.ConstantPEHE(test.Effect())
	fmt.Println("under half the error of a constant effect:", ratio < 0.5)
	// Output: under half the error of a constant effect: true
}
