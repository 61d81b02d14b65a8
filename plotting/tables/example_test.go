package tables_test

import (
	"log"
	"os"

	"github.com/tatee-go/tatee/plotting/tables"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments"
)

func ExampleWriteMarkdown() {
	err := tables.WriteMarkdown(os.Stdout, experiments.Table{
		Title: "An example", Note: "Its numbers are made up.", Stamp: experiments.Stamp{Profile: experiments.Quick, Trials: "1 trial"},
		Header: []string{"method", "error"},
		Rows:   [][]experiments.Cell{{{Text: "CFR"}, {Ours: &tatee.Estimate{Value: 0.91234}, Paper: new(0.87)}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// **An example**
	//
	// | method | error |
	// | --- | --- |
	// | CFR | 0.912 paper: 0.87 |
	//
	// Its numbers are made up. Profile quick: 1 trial.
}
