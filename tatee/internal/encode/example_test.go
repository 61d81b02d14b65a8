package encode_test

import (
	"fmt"
	"log"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/internal/encode"
)

func ExamplePrepare() {
	data, err := datasets.Simulate(datasets.Simulation{Rows: 100, Covariates: 4})
	if err != nil {
		log.Fatal(err)
	}
	study, err := encode.Prepare(data.Table, encode.Roles{Treatment: "t", Outcome: "y", Exclude: []string{"x4"}}, encode.Standard)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(study.Design.X.Rows, "rows of", study.Design.X.Cols, "inputs")
	// Output: 100 rows of 3 inputs
}
