package nets

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// trainer holds a task's graphs and buffers.
type trainer struct {
	*Task
	backend    *engine.Backend
	rng        *rand.Rand
	batches    *batcher
	parameters []parameter

	// state is the weights, Adam's first moments, its second, the moving averages
	// if there are any, and a probe for each bounded matrix. initial gives their shapes.
	state   []compute.Buffer
	initial []parameter

	// weightUnit is the mean of the rows' weights. Equal weights are not fed at all.
	weightUnit float32

	x, noise, weight *engine.Feed
	columns          []*engine.Feed
	coefficients     coefficients[*engine.Feed]
	feeds            []*engine.Feed // the inputs of update that follow what it uses up
	update           *engine.Program
	penalty          *penalty

	inputs, outputs []compute.Buffer
}

func newTrainer(b *engine.Backend, task *Task, rng *rand.Rand) (*trainer, error) {
	t := &trainer{Task: task, backend: b, rng: rng, batches: newBatcher(rng, task.Strata, task.Batch), parameters: parameters(task.MLPs...)}
	rows := t.batches.size()
	t.x = t.newFeed(rows, task.X.Cols)
	if task.Noise > 0 {
		t.noise = t.newFeed(rows, task.Noise)
	}
	for range task.Columns {
		t.columns = append(t.columns, t.newFeed(rows, 1))
	}
	if mean, differ := task.meanWeight(); differ {
		t.weight, t.weightUnit = t.newFeed(rows, 1), mean
	}
	if task.Penalty.Balance != 0 || task.Penalty.Topo != 0 {
		var err error
		if t.penalty, err = newPenalty(t); err != nil {
			return nil, err
		}
	}
	for _, feed := range t.coefficients.all() {
		*feed = t.newFeed()
	}
	t.initial = t.initialState()
	t.update, t.state = b.Compile(t.buildUpdate), upload(b, t.initial)
	return t, nil
}

func (t *trainer) newFeed(dims ...int) *engine.Feed {
	t.feeds = append(t.feeds, t.backend.NewFeed(dims...))
	return t.feeds[len(t.feeds)-1]
}

func (t *trainer) initialState() []parameter {
	var zeros, averages, probes []parameter
	for _, p := range t.parameters {
		zeros = append(zeros, parameter{values: make([]float32, len(p.values)), dims: p.dims})
		if p.bounded {
			probes = append(probes, parameter{values: slices.Repeat([]float32{1}, p.dims[1]), dims: []int{p.dims[1], 1}})
		}
	}
	if t.Average {
		averages = t.parameters
	}
	return slices.Concat(t.parameters, zeros, zeros, averages, probes)
}

// batch adds the inputs of a batch to g.
func (t *trainer) batch(g *graph.Graph, weights []*graph.Node) *Batch {
	b := &Batch{X: t.x.Input(g), Sizes: t.batches.sizes, weights: map[*MLP][]*graph.Node{}}
	if t.noise != nil {
		b.Noise = t.noise.Input(g)
	}
	for _, column := range t.columns {
		b.Columns = append(b.Columns, column.Input(g))
	}
	if t.weight != nil {
		b.Weight = t.weight.Input(g)
	}
	for _, s := range t.MLPs {
		b.weights[s], weights = weights[:2*len(s.Layers)], weights[2*len(s.Layers):]
	}
	return b
}

// buildUpdate builds one step: the new state, then the reported loss.
func (t *trainer) buildUpdate(g *graph.Graph) []*graph.Node {
	state, n := inputsFor(g, t.initial), len(t.parameters)
	w, m, v, probes := state[:n], state[n:], state[2*n:], state[3*n:]
	var averages []*graph.Node
	if t.Average {
		averages, probes = probes[:n], probes[n:]
	}
	if t.penalty != nil {
		t.penalty.takeBack(g)
	}
	batch := t.batch(g, w)
	var encoded Encoded
	if t.Encode != nil {
		encoded = t.Encode(batch)
	}
	objective, reported := t.Loss(batch, encoded)
	if t.penalty != nil {
		objective = t.penalty.inject(objective, encoded)
	}
	var p coefficients[*graph.Node]
	for k, node := range p.all() {
		*node = (*t.coefficients.all()[k]).Input(g)
	}
	for k, gradient := range autodiff.Gradient(objective, w...) {
		w[k], m[k], v[k] = t.adam(w[k], m[k], v[k], gradient, p)
		if t.parameters[k].bounded {
			w[k], probes[0] = project(w[k], probes[0])
			probes = probes[1:]
		}
		if t.Average {
			averages[k] = graph.Add(averages[k], graph.Mul(graph.Sub(w[k], averages[k]), p.blend))
		}
	}
	return append(state, reported)
}

// draw fills the feeds for a step.
func (t *trainer) draw(step int) {
	if step == 0 || !t.batches.whole() {
		for k, i := range t.batches.next() {
			copy(t.x.Values[k*t.X.Cols:], t.X.Row(i))
			for c, column := range t.Columns {
				t.columns[c].Values[k] = column[i]
			}
			if t.weight != nil {
				t.weight.Values[k] = t.Weight[i] / t.weightUnit
			}
		}
	}
	if t.noise != nil {
		for k := range t.noise.Values {
			t.noise.Values[k] = 2*t.rng.Float32() - 1
		}
	}
	numbers := t.Schedule.coefficients(step)
	for k, feed := range t.coefficients.all() {
		(*feed).Values[0] = float32(*numbers.all()[k])
	}
}

func (t *trainer) step(ctx context.Context, step int) (losses Losses, err error) {
	t.draw(step)
	t.outputs = t.outputs[:0]
	if t.penalty != nil {
		t.inputs = append(t.inputs[:0], t.state[:len(t.parameters)]...)
		t.outputs = t.penalty.encode.Run(t.outputs, t.send(t.penalty.inputs), 0)
		if losses, err = t.penalty.evaluate(ctx, t.outputs, t.batches.sizes[0]); err != nil {
			return losses, err
		}
	}
	t.inputs = append(append(t.inputs[:0], t.state...), t.outputs...)
	spent := len(t.inputs)
	t.outputs = t.update.Run(t.outputs[:0], t.send(t.feeds), spent)
	var reported [1]float32
	engine.Get(reported[:], t.outputs[copy(t.state, t.outputs)])
	engine.Free(t.outputs[len(t.state):]...)
	losses.Outcome = float64(reported[0])
	if sum := losses.Outcome + losses.Balance + losses.Topo; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return losses, fmt.Errorf("the loss is %v", sum)
	}
	return losses, nil
}

// send appends the feeds to the inputs, and returns them all.
func (t *trainer) send(feeds []*engine.Feed) []compute.Buffer {
	for _, f := range feeds {
		t.inputs = append(t.inputs, f.Send())
	}
	return t.inputs
}

func (t *trainer) free() {
	engine.Free(t.state...)
	for _, f := range t.feeds {
		f.Free()
	}
	t.update.Free()
	if t.penalty != nil {
		t.penalty.encode.Free()
	}
}
