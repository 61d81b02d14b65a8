package op_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"testing"

	"github.com/gomlx/compute/gobackend"
	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/topotest"
	"github.com/tatee-go/tatee/topo/loss"
	"github.com/tatee-go/tatee/topo/op"
)

var backend = must(gobackend.New("no_probe"))

func tensor(c topo.Cloud) *tensors.Tensor {
	return tensors.FromFlatDataAndDimensions(c.Data, c.Len(), c.Dim)
}

// The loss is twice the sum of a squared error and both penalties, so that the
// op must both add to another gradient and obey the adjoint that it is given.
func TestFullGradientAgreesWithCentralDifferences(t *testing.T) {
	const rows, controls, inputs, width = 36, 20, 5, 4
	rng := rand.New(rand.NewPCG(1, 2))
	x, y := tensor(topotest.Draw(rows, inputs, rng.NormFloat64)), tensor(topotest.Draw(rows, 1, rng.NormFloat64))
	weights := topotest.Draw(inputs, width, func() float64 { return 0.4 * rng.NormFloat64() })
	encoder := func(x, w *graph.Node) *graph.Node { return graph.Tanh(graph.MatMul(x, w)) }
	encode := graph.MustNewExec1(backend, encoder)
	full := graph.MustNewExec(backend, func(in []*graph.Node) []*graph.Node {
		z := encoder(in[0], in[1])
		outcome := graph.ReduceAllMean(graph.Square(graph.Sub(graph.ReduceAndKeep(z, graph.ReduceMean, 1), in[2])))
		total := graph.MulScalar(graph.Add(outcome, op.Inject(z, in[3], in[4])), 2)
		return []*graph.Node{total, autodiff.Gradient(total, in[1])[0]}
	})
	for _, form := range []loss.Form{loss.Landscape, loss.Diagram} {
		penalty := must(op.New(loss.Settings{Balance: 1, Topo: 3, Form: form, Max: 3, Blur: 0.4, Polish: 200}))
		run := func(values []float64) []*tensors.Tensor {
			w := tensor(topo.Cloud{Data: values, Dim: width})
			value, gradient, err := penalty.Between(t.Context(), encode.MustCall(x, w), controls)
			if err != nil {
				t.Fatal(err)
			}
			return full.MustCall(x, w, y, value, gradient)
		}
		want := topotest.Differences(func(w []float64) float64 { return tensors.ToScalar[float64](run(w)[0]) }, weights.Data, 1e-4)
		topotest.Close(t, string(form), tensors.MustCopyFlatData[float64](run(weights.Data)[1]), want, 5e-3)
	}
}

// descend moves the points down the gradient of the topological loss alone.
func descend(start topo.Cloud, target topo.Diagram, s loss.Settings) topo.Cloud {
	penalty := must(op.New(s))
	step := graph.MustNewExec1(backend, func(z, value, gradient *graph.Node) *graph.Node {
		return graph.Sub(z, graph.MulScalar(autodiff.Gradient(op.Inject(z, value, gradient), z)[0], 0.02))
	})
	z := tensor(start)
	for range 1000 {
		value, gradient, err := penalty.Toward(context.Background(), z, target)
		if err != nil {
			log.Panic(err)
		}
		z = step.MustCall(z, value, gradient)
	}
	return topo.Cloud{Data: tensors.MustCopyFlatData[float64](z), Dim: start.Dim}
}

func TestTopologyAloneOpensAndClosesALoop(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	ring := topotest.Circle(rng, 40, 1, 0.03)
	target := must(topo.Rips(t.Context(), ring, topo.Options{})).H1
	// Clutter inside a second ring hides most of its hole.
	cluttered := topotest.Circle(rng, 60, 0.9, 0.18)
	if longestLoop(ring) < 1.3 || longestLoop(cluttered) > 0.9 {
		t.Fatalf("the clouds start with loops of %v and %v", longestLoop(ring), longestLoop(cluttered))
	}
	for _, form := range []loss.Form{loss.Landscape, loss.Diagram} {
		s := loss.Settings{Topo: 1, Form: form}
		if closed := longestLoop(descend(ring, nil, s)); closed > 0.2 {
			t.Errorf("%s: the ring keeps a loop of %v", form, closed)
		}
		if opened := longestLoop(descend(cluttered, target, s)); opened < 1.3 {
			t.Errorf("%s: the hidden loop grew only to %v", form, opened)
		}
	}
}

func TestTensorTypes(t *testing.T) {
	penalty := must(op.New(loss.Settings{Balance: 1}))
	value, gradient, err := penalty.Between(t.Context(), tensors.FromValue([][]float32{{0}, {3}}), 1)
	if err != nil || !value.InDelta(tensors.FromScalar[float32](4.5), 1e-4) || !gradient.InDelta(tensors.FromValue([][]float32{{-3}, {3}}), 1e-4) {
		t.Errorf("got %v, %v, %v", value, gradient, err)
	}
	for _, bad := range []*tensors.Tensor{nil, tensors.FromValue([]float32{1, 2}), tensors.FromValue([][]int32{{1}, {2}})} {
		if _, _, err := penalty.Between(t.Context(), bad, 1); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

func ExampleInject() {
	// One step of gradient descent that shrinks the loop of a square.
	z := tensors.FromValue([][]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}})
	step := graph.MustNewExec1(backend, func(z, value, gradient *graph.Node) *graph.Node {
		total := op.Inject(z, value, gradient) // add any other loss here
		return graph.Sub(z, graph.MulScalar(autodiff.Gradient(total, z)[0], 0.1))
	})
	penalty := must(op.New(loss.Settings{Topo: 1, Form: loss.Diagram}))
	for range 2 {
		value, gradient, err := penalty.Toward(context.Background(), z, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.2f\n", value.Value())
		z = step.MustCall(z, value, gradient)
	}
	// Output:
	// 0.29
	// 0.16
}
