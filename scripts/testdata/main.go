// This is a user's program, which scripts/test-install runs in a module of its own.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo"
)

func main() {
	ctx := context.Background()
	data := must(table.Read("trial.csv"))
	model := must(tatee.Fit(ctx, data, tatee.Config{Treatment: "quit", Outcome: "weight"}))
	square := must(topo.Rips(ctx, topo.Cloud{Data: []float64{0, 0, 1, 0, 1, 1, 0, 1}, Dim: 2}, topo.Options{}))
	fmt.Printf("effect %.0f, loops %d\n", must(model.Predict(data)).Effect[0], len(square.H1))
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
