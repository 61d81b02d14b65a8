package topo_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tatee-go/tatee/topo"
)

func ExampleRips() {
	rectangle := topo.Cloud{Data: []float64{0, 0, 2, 0, 2, 1, 0, 1}, Dim: 2}
	found, err := topo.Rips(context.Background(), rectangle, topo.Options{})
	if err != nil {
		log.Fatal(err)
	}
	loop := found.H1[0]
	fmt.Printf("born at %.3f with edge %v, filled at %.3f by edge %v\n", loop.Birth, loop.BirthEdge, loop.Death, loop.DeathEdge)
	// Output: born at 2.000 with edge {2 3}, filled at 2.236 by edge {0 2}
}
