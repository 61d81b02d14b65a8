package experiments_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tatee-go/tatee/tatee/experiments"
)

func Example() {
	dir, err := os.MkdirTemp("", "store")
	if err != nil {
		log.Fatal(err)
	}
	study, err := experiments.Open(dir, experiments.Quick)
	if err != nil {
		log.Fatal(err)
	}
	warps, err := study.ORInvertible(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(warps.Stamp)
	fmt.Println("balancing shrinks the representation:", warps.Flows[1].Growth.Value < warps.Flows[0].Growth.Value)
	if err := os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Profile quick: the first of 2 trials, on 500 synthetic rows.
	// balancing shrinks the representation: true
}
