package datasets_test

import (
	"fmt"
	"log"

	"github.com/tatee-go/tatee/tatee/datasets"
)

func ExampleSimulate() {
	data, err := datasets.Simulate(datasets.Simulation{Covariates: 4, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	train, test := data.Split(0.2, 1)
	fmt.Println(train.Table.Rows(), train.Table.Names())
	fmt.Println(len(test.Effect()), "true effects to score against")
	// Output:
	// 800 [t y x1 x2 x3 x4]
	// 200 true effects to score against
}

func ExampleData_WithNoise() {
	data, err := datasets.Synthetic(datasets.SyntheticSettings{Rows: 500, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	cell := datasets.NoiseCells()[0]
	noisy, err := data.WithNoise(cell, 1)
	if err != nil {
		log.Fatal(err)
	}
	train, _ := noisy.Split(0.2, 1)
	fmt.Println("α", cell.Alpha, "β", cell.Beta, "on", train.Table.Rows(), "rows of", train.Table.Names()[2:])
	// Output: α 1 β -1 on 400 rows of [x1 x2]
}
