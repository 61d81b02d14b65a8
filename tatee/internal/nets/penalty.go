package nets

import (
	"context"
	"fmt"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/loss"
	"github.com/tatee-go/tatee/topo/op"
)

// penalty takes steps whose loss has a part that Go computes. Each is two executions:
// encode gives Go the representation, and update takes its gradient back.
type penalty struct {
	*trainer
	evaluator      *loss.Evaluator
	encode, update *engine.Program

	// z and any weights of its rows travel as one buffer, and so does their gradient, slopes.
	z       topo.Cloud
	weights []float64
	slopes  *engine.Feed
	rows    [][]float32 // of slopes
	// recorded gives the shapes of the encoder's tape.
	recorded tape
}

func newPenalty(t *trainer) (*penalty, error) {
	evaluator, err := loss.New(t.Penalty)
	if err != nil {
		return nil, err
	}
	p := &penalty{trainer: t, evaluator: evaluator}
	p.encode = t.backend.Compile(p.buildEncode)
	p.update = t.backend.Compile(p.buildUpdate)
	return p, nil
}

// pack returns the representation, with any weights as a last column.
func pack(e Encoded) *graph.Node {
	if e.Weights == nil {
		return e.Z
	}
	return graph.Concatenate([]*graph.Node{e.Z, e.Weights}, 1)
}

// buildEncode builds the packed representation, and then the encoder's tape.
func (p *penalty) buildEncode(g *graph.Graph) []*graph.Node {
	weights, cursor := inputsFor(g, p.parameters), engine.Input(g)
	b := p.fixedInputs(g).batch(cursor, weights)
	z, recorded := p.MLPs[0].record(b.X, weights)
	e := p.encoded(b, z)
	packed := pack(e)
	p.z = topo.Cloud{Data: make([]float64, z.Shape().Size()), Dim: z.Shape().Dim(1)}
	if e.Weights != nil {
		p.weights = make([]float64, p.z.Len())
	}
	p.slopes, p.recorded = p.backend.NewFeed(packed.Shape().Dimensions...), recorded
	p.rows = slices.Collect(slices.Chunk(p.slopes.Values, packed.Shape().Dim(1)))
	return slices.Concat([]*graph.Node{packed}, recorded.inputs, recorded.slopes)
}

// buildUpdate builds the rest of a step, from the outputs of encode. Its last input is the slopes.
func (p *penalty) buildUpdate(g *graph.Graph) []*graph.Node {
	s, packed := stateLike(p.initial, inputsFor(g, p.initial.list())), p.slopes.Input(g)
	recorded := tape{inputsLike(g, p.recorded.inputs), inputsLike(g, p.recorded.slopes)}
	in, slopes := p.fixedInputs(g), p.slopes.Input(g)

	b := in.batch(s.cursor, s.weights)
	z := packed
	if p.weights != nil {
		z = graph.Slice(packed, graph.AxisRange(), graph.AxisRange(0, p.z.Dim))
	}
	e := p.encoded(b, z)
	objective, reported := p.Loss(b, e)
	gradients := autodiff.Gradient(op.Inject(pack(e), objective, slopes), append([]*graph.Node{z}, s.weights...)...)
	ofZ, gradients := gradients[0], gradients[1:]
	encoder := p.MLPs[0]
	for k, throughZ := range encoder.backward(ofZ, b.weights[encoder], recorded) {
		if gradients[k].IsConstantExpression() { // zero, since the loss reaches this weight only through z
			gradients[k] = throughZ
		} else {
			gradients[k] = graph.Add(gradients[k], throughZ)
		}
	}
	return in.descend(s, gradients, reported)
}

func inputsLike(g *graph.Graph, nodes []*graph.Node) (inputs []*graph.Node) {
	for _, node := range nodes {
		inputs = append(inputs, engine.Input(g, node.Shape().Dimensions...))
	}
	return inputs
}

// takeSteps returns the penalty's terms in each step that it finishes.
func (p *penalty) takeSteps(ctx context.Context, steps int) (losses []Losses, err error) {
	for range steps {
		encoded := p.encode.Run(slices.Concat(p.state.weights, []compute.Buffer{p.state.cursor}, p.fixedBuffers()), 0)
		terms, err := p.evaluate(ctx, encoded[0])
		if err != nil {
			engine.Free(encoded...)
			return losses, err
		}
		p.slopes.Send()
		p.advance(p.update, encoded, p.slopes.Buffer())
		losses = append(losses, terms)
	}
	return losses, nil
}

// evaluate fills the slopes for a packed representation.
func (p *penalty) evaluate(ctx context.Context, packed compute.Buffer) (Losses, error) {
	engine.Get(p.slopes.Values, packed)
	for i, row := range p.rows {
		if convert(p.z.Point(i), row[:p.z.Dim]); p.weights != nil {
			p.weights[i] = float64(row[p.z.Dim])
		}
	}
	value, gradient, err := p.evaluator.BetweenWeighted(ctx, p.z, p.supply.batches.sizes[0], p.weights)
	if err != nil {
		return Losses{}, fmt.Errorf("in the representation, %w", err)
	}
	if p.weights != nil {
		p.evaluator.WeightGradient(p.weights)
	}
	for i, row := range p.rows {
		if convert(row, gradient.Point(i)); p.weights != nil {
			row[p.z.Dim] = float32(p.weights[i])
		}
	}
	return Losses{Balance: value.Balance, Topo: value.Topo}, ctx.Err()
}

func convert[To, From float32 | float64](dst []To, src []From) {
	dst = dst[:len(src)]
	for k, v := range src {
		dst[k] = To(v)
	}
}
