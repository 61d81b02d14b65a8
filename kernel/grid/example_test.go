package grid_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tatee-go/tatee/kernel/grid"
	"github.com/tatee-go/tatee/tatee"
)

func ExampleSession_Unattended() {
	store, err := os.MkdirTemp("", "store")
	if err != nil {
		log.Fatal(err)
	}
	choice := grid.DefaultChoice()
	choice.Method, choice.Batch = tatee.TARNet, grid.Range{From: 16, To: 32}
	session, err := grid.Open(grid.Options{Store: store, Choice: choice, Folds: 2})
	if err != nil {
		log.Fatal(err)
	}
	view := session.Unattended(context.Background(), func(grid.View) {})
	fmt.Println(view.Progress.Done, "trials, without", view.Lacking)
	_ = os.RemoveAll(store)
	// Output: 4 trials, without [balance topo]
}
