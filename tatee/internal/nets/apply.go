package nets

import (
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Apply returns the output of s for each row of x. It runs on the Go backend,
// whichever backend trained s, and is safe for concurrent use.
func (s *MLP) Apply(x matrix.Matrix) (matrix.Matrix, error) {
	if len(s.Layers) == 0 {
		return x, nil
	}
	out := matrix.New(x.Rows, s.Width(x.Cols))
	// Graphs have fixed shapes, so rows go through in blocks of one of three sizes.
	block := 256
	for block > 4 && block/8 >= x.Rows {
		block /= 8
	}
	err := engine.With(engine.Go, func(b *engine.Backend) error {
		weights, in := parameters(s), b.NewFeed(block, x.Cols)
		program := b.Cached(fmt.Sprint(block, s.Flow, s.signature()), func(g *graph.Graph) []*graph.Node {
			return []*graph.Node{s.forward(in.Input(g), inputsFor(g, weights), true, true)}
		})
		inputs := append([]compute.Buffer{in.Buffer()}, upload(b, weights)...)
		result := make([]float32, block*out.Cols)
		for lo := 0; lo < x.Rows; lo += block {
			hi := min(lo+block, x.Rows)
			copy(in.Values, x.Slice(lo, hi).Data)
			engine.Get(result, program.Run(inputs, 0)[0])
			copy(out.Slice(lo, hi).Data, result)
		}
		return nil
	})
	return out, err
}

// signature is equal for networks that have the same graph.
func (s *MLP) signature() (sizes []int) {
	for _, l := range s.Layers {
		sizes = append(sizes, l.In, len(l.Bias), int(l.Activation))
	}
	return sizes
}

func inputsFor(g *graph.Graph, all []parameter) []*graph.Node {
	nodes := make([]*graph.Node, len(all))
	for k, p := range all {
		nodes[k] = engine.Input(g, p.dims...)
	}
	return nodes
}

func upload(b *engine.Backend, all []parameter) []compute.Buffer {
	buffers := make([]compute.Buffer, len(all))
	for k, p := range all {
		buffers[k] = b.Put(p.values, p.dims...)
	}
	return buffers
}
