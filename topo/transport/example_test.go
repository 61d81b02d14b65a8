package transport_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/transport"
)

func ExampleSinkhorn() {
	// The cloud {0, 10}, then the same cloud moved by 2.
	points := topo.Cloud{Data: []float64{0, 10, 2, 12}, Dim: 1}
	var pair transport.Pair
	if err := pair.Set(context.Background(), points, 2, nil); err != nil {
		log.Fatal(err)
	}
	gradient := topo.Cloud{Data: make([]float64, 4), Dim: 1}
	value, err := new(transport.Sinkhorn).Divergence(&pair, gradient, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f %.2f\n", value, gradient.Data)
	// Output: 2.00 [-1.00 -1.00 1.00 1.00]
}
