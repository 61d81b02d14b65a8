package nets

import (
	"context"
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/loss"
	"github.com/tatee-go/tatee/topo/op"
)

// penalty is the part of a step that runs in Go, between two executions.
type penalty struct {
	evaluator *loss.Evaluator
	encode    *engine.Program
	inputs    []*engine.Feed // of encode, after the weights

	// For the representation, and then the rows' weights if there are any:
	// their values, and the feed that takes the gradient.
	values [2][]float64
	slopes []*engine.Feed
	dim    int
}

func (e Encoded) nodes() []*graph.Node {
	if e.Weights == nil {
		return []*graph.Node{e.Z}
	}
	return []*graph.Node{e.Z, e.Weights}
}

func newPenalty(t *trainer) (*penalty, error) {
	evaluator, err := loss.New(t.Penalty)
	if err != nil {
		return nil, err
	}
	p := &penalty{evaluator: evaluator, inputs: t.feeds}
	p.encode = t.backend.Compile(func(g *graph.Graph) []*graph.Node {
		outputs := t.Encode(t.batch(g, inputsFor(g, t.parameters))).nodes()
		for k, node := range outputs {
			p.values[k] = make([]float64, node.Shape().Size())
			p.slopes = append(p.slopes, t.newFeed(node.Shape().Dimensions...))
		}
		p.dim = outputs[0].Shape().Dim(1)
		return outputs
	})
	return p, nil
}

// takeBack adds inputs through which the update uses up encode's outputs, so
// that the backend reuses their memory.
func (p *penalty) takeBack(g *graph.Graph) {
	for _, slope := range p.slopes {
		slope.Input(g)
	}
}

// inject adds the penalty's gradient to that of the objective.
func (p *penalty) inject(objective *graph.Node, e Encoded) *graph.Node {
	for k, node := range e.nodes() {
		objective = op.Inject(node, objective, p.slopes[k].Input(node.Graph()))
	}
	return objective
}

// evaluate takes the outputs of encode, and fills the slopes.
func (p *penalty) evaluate(ctx context.Context, outputs []compute.Buffer, controls int) (Losses, error) {
	for k, slope := range p.slopes {
		engine.Get(slope.Values, outputs[k])
		for i, v := range slope.Values {
			p.values[k][i] = float64(v)
		}
	}
	value, gradient, err := p.evaluator.BetweenWeighted(ctx, topo.Cloud{Data: p.values[0], Dim: p.dim}, controls, p.values[1])
	if err != nil {
		return Losses{}, fmt.Errorf("in the representation, %w", err)
	}
	if p.values[1] != nil {
		p.evaluator.WeightGradient(p.values[1])
	}
	for k, slope := range p.slopes {
		for i, v := range [2][]float64{gradient.Data, p.values[1]}[k] {
			slope.Values[i] = float32(v)
		}
	}
	return Losses{Balance: value.Balance, Topo: value.Topo}, nil
}
