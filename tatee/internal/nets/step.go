package nets

import (
	"slices"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// The graphs of a step. A program's inputs are first those that it uses up, and then the fixed ones.

// settings is an input with the numbers that a loss has asked for.
type settings struct {
	*engine.Feed
	count int
	input *graph.Node // in the graph that is being built
}

const mostSettings = 8

func (s *settings) add(value float64) *graph.Node {
	s.Values[s.count] = float32(value)
	s.count++
	return element(s.input, s.count-1)
}

// fixed is the inputs that no step changes, in the order of [trainer.fixedBuffers].
type fixed struct {
	*trainer
	supplied
	frozen []*graph.Node
}

func (t *trainer) fixedInputs(g *graph.Graph) fixed {
	in := fixed{t, t.supply.inputs(g), nil}
	t.settings.input = t.settings.Input(g)
	in.frozen = inputsFor(g, parameters(t.Frozen...))
	return in
}

// batch builds the batch at the cursor, for networks with the given weights.
func (in fixed) batch(cursor *graph.Node, weights []*graph.Node) *Batch {
	b := in.supplied.batch(cursor)
	b.settings, b.weights = &in.settings, map[*MLP][]*graph.Node{}
	weights = slices.Concat(weights, in.frozen)
	for _, s := range slices.Concat(in.MLPs, in.Frozen) {
		b.weights[s], weights = weights[:2*len(s.Layers)], weights[2*len(s.Layers):]
	}
	return b
}

// loop is the inputs of a block of steps.
type loop struct {
	state state[*graph.Node]
	fixed fixed
	steps *graph.Node
	// carried lists the inputs after the state that go round the loop with it. XLA's closures
	// can capture none, so it has them all. The Go backend would copy them, so it has none.
	carried []*graph.Node
}

// loopInputs adds the inputs to g or, given those of g, to the closure that it is building.
func (t *trainer) loopInputs(g *graph.Graph, outer *loop) loop {
	l := loop{state: stateLike(t.initial, inputsFor(g, t.initial.list()))}
	if outer != nil && t.backend.OnHost {
		l.fixed, l.steps = outer.fixed, outer.steps
		return l
	}
	before := len(g.Nodes())
	l.fixed, l.steps = t.fixedInputs(g), engine.Input(g)
	if !t.backend.OnHost {
		l.carried = slices.Clone(g.Nodes()[before:])
	}
	return l
}

// buildBlock builds a loop of steps, for a task with no penalty. Its last input is their number.
func (t *trainer) buildBlock(g *graph.Graph) []*graph.Node {
	start := t.loopInputs(g, nil)
	unfinished := graph.NewClosure(g, func(g *graph.Graph) []*graph.Node {
		l := t.loopInputs(g, &start)
		return []*graph.Node{graph.LessThan(l.state.cursor, l.steps)}
	})
	step := graph.NewClosure(g, func(g *graph.Graph) []*graph.Node {
		l := t.loopInputs(g, &start)
		in, s := l.fixed, l.state
		b := in.batch(s.cursor, s.weights)
		var e Encoded
		if t.Encoded {
			e = t.encoded(b, b.Apply(t.MLPs[0], b.X))
		}
		objective, reported := t.Loss(b, e)
		return append(in.descend(s, autodiff.Gradient(objective, s.weights...), reported), l.carried...)
	})
	state := start.state.list()
	return graph.While(unfinished, step, slices.Concat(state, start.carried)...)[:len(state)]
}

// descend builds the state after a step with the given gradients.
func (in fixed) descend(s state[*graph.Node], gradients []*graph.Node, reported *graph.Node) []*graph.Node {
	p, w, probes := in.coefficientsAt(s.cursor), s.weights, s.probes
	for k, gradient := range gradients {
		w[k], s.first[k], s.second[k] = in.adam(w[k], s.first[k], s.second[k], gradient, p)
		if in.parameters[k].bounded {
			w[k], probes[0] = project(w[k], probes[0])
			probes = probes[1:]
		}
		if in.Average {
			s.averages[k] = graph.Add(s.averages[k], graph.Mul(graph.Sub(w[k], s.averages[k]), p.blend))
		}
	}
	s.losses = graph.DynamicUpdateSlice(s.losses, graph.Reshape(reported, 1), []*graph.Node{graph.ConvertDType(s.cursor, dtypes.Int32)})
	s.cursor = graph.OnePlus(s.cursor)
	return s.list()
}
