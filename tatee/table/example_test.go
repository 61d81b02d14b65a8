package table_test

import (
	"fmt"
	"log"
	"os"

	"github.com/tatee-go/tatee/tatee/table"
)

func ExampleRead() {
	// The file has a title, semicolons, decimal commas and an NA.
	data, err := table.Read("testdata/trial.csv")
	if err != nil {
		log.Fatal(err)
	}
	change, err := data.Column("weight change")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(change.Floats())
	fmt.Println(data.Columns()[0].Levels())
	// Output:
	// [-1.5 0.25 NaN] <nil>
	// [0 1 0] [drug placebo]
}

func ExampleNew() {
	data, err := table.New(
		table.Labels("arm", []string{"drug", "placebo"}),
		table.Numbers("change", []float64{-1.5, 0.25}),
	)
	if err != nil {
		log.Fatal(err)
	}
	if err := data.WriteCSV(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// arm,change
	// drug,-1.5
	// placebo,0.25
}
