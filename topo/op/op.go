// Package op adds a topological loss to any GoMLX model.
//
// GoMLX cannot call Go from inside a graph, so a training step takes two
// executions. The first computes a representation z. A [Loss] turns that into a
// value and a gradient, in Go. The second execution takes those as inputs, and
// [Inject] makes them a node that can be added to any other loss and
// differentiated as usual:
//
//	z := encode.MustCall(batch)[0]
//	value, gradient, err := topoLoss.Toward(ctx, z, target)
//	step.MustCall(batch, value, gradient)
//
// where the graph of step has
//
//	total := Add(otherLoss, op.Inject(encoder(batch), value, gradient))
//
// Both executions must compute the same z, so keep dropout and other random
// layers out of the part of the model that leads to it.
package op

import (
	"context"
	"fmt"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/vec"
	"github.com/tatee-go/tatee/topo/loss"
)

// Inject returns a scalar node that equals value, and whose gradient with
// respect to z is gradient. Like other graph functions, it panics on bad shapes.
func Inject(z, value, gradient *graph.Node) *graph.Node {
	gradient.AssertDims(z.Shape().Dimensions...)
	value.AssertScalar()
	hooked := graph.IdentityWithCustomGradient(z, func(_, adjoint *graph.Node) *graph.Node {
		return graph.Mul(gradient, first(adjoint))
	})
	// One entry of z links the result to the hook, and adds exactly zero.
	link := first(hooked)
	return graph.Add(value, graph.Sub(link, graph.StopGradient(link)))
}

// first returns the first entry of x, as a scalar.
func first(x *graph.Node) *graph.Node {
	return graph.Reshape(graph.Slice(x, graph.AxisElem(0).Spacer()))
}

// Loss evaluates a penalty on float32 or float64 tensors that hold one point a
// row. It serves one goroutine at a time.
type Loss struct {
	evaluator *loss.Evaluator
	points    topo.Cloud
}

// New returns the loss with the given weights and form.
func New(s loss.Settings) (*Loss, error) {
	e, err := loss.New(s)
	if err != nil {
		return nil, err
	}
	return &Loss{evaluator: e}, nil
}

// Between returns the inputs of [Inject] for the penalty between the first split
// rows of z and the rest. See [loss.Evaluator.Between].
func (l *Loss) Between(ctx context.Context, z *tensors.Tensor, split int) (value, gradient *tensors.Tensor, err error) {
	return l.evaluate(z, func() (loss.Value, topo.Cloud, error) { return l.evaluator.Between(ctx, l.points, split) })
}

// Toward returns the inputs of [Inject] for the penalty between the loops of z
// and a fixed H1 diagram. See [loss.Evaluator.Toward].
func (l *Loss) Toward(ctx context.Context, z *tensors.Tensor, target topo.Diagram) (value, gradient *tensors.Tensor, err error) {
	return l.evaluate(z, func() (loss.Value, topo.Cloud, error) { return l.evaluator.Toward(ctx, l.points, target) })
}

type penalty func() (loss.Value, topo.Cloud, error)

func (l *Loss) evaluate(z *tensors.Tensor, p penalty) (value, gradient *tensors.Tensor, err error) {
	if err := z.CheckValid(); err != nil {
		return nil, nil, err
	}
	switch {
	case z.Rank() == 2 && z.DType() == dtypes.Float32:
		return evaluateAs[float32](&l.points, z, p)
	case z.Rank() == 2 && z.DType() == dtypes.Float64:
		return evaluateAs[float64](&l.points, z, p)
	}
	return nil, nil, fmt.Errorf("the representation has shape %s; it must be a float32 or float64 matrix with one point a row", z.Shape())
}

func evaluateAs[T float32 | float64](points *topo.Cloud, z *tensors.Tensor, p penalty) (value, gradient *tensors.Tensor, err error) {
	*points = topo.Cloud{Data: vec.Resize(points.Data, z.Size()), Dim: z.Shape().Dim(1)}
	if err := tensors.ConstFlatData(z, func(flat []T) { convert(points.Data, flat) }); err != nil {
		return nil, nil, err
	}
	v, slope, err := p()
	if err != nil {
		return nil, nil, err
	}
	gradient = tensors.FromShape(z.Shape())
	err = tensors.MutableFlatData(gradient, func(flat []T) { convert(flat, slope.Data) })
	return tensors.FromScalar(T(v.Total)), gradient, err
}

func convert[To, From float32 | float64](dst []To, src []From) {
	for k, v := range src {
		dst[k] = To(v)
	}
}
