package ledger_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tatee-go/tatee/internal/ledger"
)

func Example() {
	type square struct {
		Key   string
		Value int
	}
	dir, err := os.MkdirTemp("", "ledger")
	if err != nil {
		log.Fatal(err)
	}
	format := ledger.Format[square]{Name: "squares", Version: 1, Describe: func(s square) (string, bool) { return s.Key, false }}
	for _, keys := range [][]string{{"0", "1"}, {"0", "1", "2"}} {
		squares, err := ledger.Open(dir, format)
		if err != nil {
			log.Fatal(err)
		}
		err = squares.Run(context.Background(), ledger.Work[square]{Keys: keys, Threads: 1, Do: func(_ context.Context, k int) (square, error) {
			fmt.Println("working on", k)
			return square{keys[k], k * k}, nil
		}})
		fmt.Println(squares.All(), err)
	}
	if err := os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
	// Output:
	// working on 0
	// working on 1
	// [{0 0} {1 1}] <nil>
	// working on 2
	// [{0 0} {1 1} {2 4}] <nil>
}
