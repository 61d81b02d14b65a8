package engine

import (
	"strings"
	"testing"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
)

func TestGraphsShareAProgramJustIfTheyAreEqual(t *testing.T) {
	type node = *graph.Node
	variants := []func(x, y node) node{
		func(x, _ node) node { return graph.MulScalar(x, 1) },
		func(x, _ node) node { return graph.MulScalar(x, 1.0000002) },
		graph.Sub,
		func(x, y node) node { return graph.Sub(y, x) },
		func(x, _ node) node { return graph.ReduceSum(x, 0) },
		func(x, _ node) node { return graph.ReduceSum(x, 1) },
		func(x, _ node) node { return graph.Slice(x, graph.AxisRange(0, 2)) },
		func(x, _ node) node { return graph.Slice(x, graph.AxisRange(1, 3)) },
		func(x, y node) node { return graph.Einsum("ij,jk->ik", x, y) },
		func(x, y node) node { return graph.Einsum("ij,kj->ik", x, y) },
		func(x, _ node) node { return activation.Apply(activation.TypeSilu, x) },
		func(x, _ node) node { return activation.Apply(activation.TypeSelu, x) },
		func(x, _ node) node { return x },
		func(_, y node) node { return y },
	}
	err := With(Go, func(b *Backend) error {
		seen := map[*Program]bool{}
		for _, size := range []int{3, 4} {
			for k, variant := range variants {
				build := func(g *graph.Graph) []node { return []node{variant(Input(g, size, size), Input(g, size, size))} }
				p := b.Compile(build)
				if seen[p] || b.Compile(build) != p {
					t.Errorf("variant %d of size %d shares another's program, or was compiled twice", k, size)
				}
				seen[p] = true
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAConstantThatCannotBeComparedIsRefused(t *testing.T) {
	err := With(Go, func(b *Backend) error {
		b.Compile(func(g *graph.Graph) []*graph.Node { return []*graph.Node{graph.Const(g, make([]float32, 1000))} })
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "make it an input") {
		t.Errorf("the error is %v", err)
	}
}
