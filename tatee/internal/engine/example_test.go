package engine_test

import (
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

func ExampleWith() {
	squares := make([]float32, 3)
	err := engine.With(engine.Go, func(b *engine.Backend) error {
		program := b.Compile(func(g *graph.Graph) []*graph.Node { return []*graph.Node{graph.Square(engine.Input(g, 3))} })
		engine.Get(squares, program.Run([]compute.Buffer{b.Put([]float32{1, 2, 3}, 3)}, 0)[0])
		return nil
	})
	fmt.Println(squares, err)
	// Output: [1 4 9] <nil>
}
