package nets

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/op"
)

// ErrDiverged is the cause of a fit whose loss or weights stopped being finite.
var ErrDiverged = errors.New("training diverged")

// Train runs the task on the named backend, and calls report after each step.
func Train(ctx context.Context, backend string, task *Task, rng *rand.Rand, report func(Losses)) error {
	return engine.With(backend, func(b *engine.Backend) error {
		t := newTrainer(b, task, rng)
		defer t.free()
		for step := range task.Steps {
			losses, err := t.step(ctx, step)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				return diverged(step, task.Steps, err)
			}
			report(losses)
		}
		for k, p := range t.parameters {
			if engine.Get(p.values, t.state[k]); !finite(p.values) {
				return diverged(task.Steps-1, task.Steps, errors.New("a weight is not finite"))
			}
		}
		return nil
	})
}

func diverged(step, steps int, cause error) error {
	return fmt.Errorf("%w at step %d of %d (%w); lower the rate, or look for extreme values in the data",
		ErrDiverged, step+1, steps, cause)
}

// trainer holds a task's graphs and buffers.
type trainer struct {
	*Task
	batches    *batcher
	parameters []parameter
	// state is the weights, then Adam's first moments, then its second.
	state []compute.Buffer

	x, rate, floor *engine.Feed
	columns        []*engine.Feed
	feeds          []*engine.Feed // every input of update that is not state
	update         *engine.Program

	// With a penalty, encode gives the representation, and slope takes its gradient.
	encode *engine.Program
	slope  *engine.Feed
	points topo.Cloud

	inputs, outputs []compute.Buffer
}

func newTrainer(b *engine.Backend, task *Task, rng *rand.Rand) *trainer {
	t := &trainer{Task: task, batches: newBatcher(rng, task.Arms, task.Batch), parameters: parameters(task.Stacks...)}
	t.state = upload(b, t.parameters)
	for range 2 {
		for _, p := range t.parameters {
			t.state = append(t.state, b.Put(make([]float32, len(p.values)), p.dims...))
		}
	}
	feed := func(dims ...int) *engine.Feed {
		t.feeds = append(t.feeds, b.NewFeed(dims...))
		return t.feeds[len(t.feeds)-1]
	}
	rows := t.batches.sizes[0] + t.batches.sizes[1]
	t.x = feed(rows, task.X.Cols)
	for range task.Columns {
		t.columns = append(t.columns, feed(rows, 1))
	}
	t.rate, t.floor = feed(), feed()
	if task.Penalty != nil {
		t.encode = b.Compile(func(g *graph.Graph) []*graph.Node {
			weights := inputsFor(g, t.parameters)
			z := task.Encode(t.batch(g, weights))
			t.points = topo.Cloud{Data: make([]float64, z.Shape().Size()), Dim: z.Shape().Dim(1)}
			return []*graph.Node{z}
		})
		t.slope = feed(rows, t.points.Dim)
	}
	t.update = b.Compile(t.buildUpdate)
	return t
}

// batch adds the inputs of a batch to g.
func (t *trainer) batch(g *graph.Graph, weights []*graph.Node) *Batch {
	b := &Batch{X: t.x.Input(g), Sizes: t.batches.sizes, weights: map[*Stack][]*graph.Node{}}
	for _, column := range t.columns {
		b.Columns = append(b.Columns, column.Input(g))
	}
	for _, s := range t.Stacks {
		b.weights[s], weights = weights[:2*len(s.Layers)], weights[2*len(s.Layers):]
	}
	return b
}

// buildUpdate builds one step: the new state, then the reported loss.
func (t *trainer) buildUpdate(g *graph.Graph) []*graph.Node {
	w, m, v := inputsFor(g, t.parameters), inputsFor(g, t.parameters), inputsFor(g, t.parameters)
	if t.Penalty != nil {
		t.slope.Input(g) // the first execution's output, handed back for its memory
	}
	batch := t.batch(g, w)
	rate, floor := t.rate.Input(g), t.floor.Input(g)
	z := t.Encode(batch)
	objective, reported := t.Loss(batch, z)
	if t.Penalty != nil {
		objective = graph.Add(objective, op.Inject(z, graph.ZerosLike(objective), t.slope.Input(g)))
	}
	for k, gradient := range autodiff.Gradient(objective, w...) {
		w[k], m[k], v[k] = t.adam(w[k], m[k], v[k], gradient, rate, floor)
	}
	return append(slices.Concat(w, m, v), reported)
}

func (t *trainer) step(ctx context.Context, step int) (losses Losses, err error) {
	if step == 0 || !t.batches.whole() {
		for k, i := range t.batches.next() {
			copy(t.x.Values[k*t.X.Cols:], t.X.Row(i))
			for c, column := range t.Columns {
				t.columns[c].Values[k] = column[i]
			}
		}
	}
	t.rate.Values[0], t.floor.Values[0] = t.adamScalars(step)
	t.outputs = t.outputs[:0]
	if t.Penalty != nil {
		if losses, err = t.penalise(ctx); err != nil {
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

// penalise computes the batch's representation, and fills slope with the penalty's gradient there.
func (t *trainer) penalise(ctx context.Context) (Losses, error) {
	t.inputs = append(t.inputs[:0], t.state[:len(t.parameters)]...)
	t.outputs = t.encode.Run(t.outputs, t.send(t.feeds[:1+len(t.columns)]), 0)
	engine.Get(t.slope.Values, t.outputs[0])
	for k, v := range t.slope.Values {
		t.points.Data[k] = float64(v)
	}
	value, gradient, err := t.Penalty.Between(ctx, t.points, t.batches.sizes[0])
	if err != nil {
		return Losses{}, fmt.Errorf("in the representation, %w", err)
	}
	for k, v := range gradient.Data {
		t.slope.Values[k] = float32(v)
	}
	return Losses{Balance: value.Balance, Topo: value.Topo}, nil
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
	if t.encode != nil {
		t.encode.Free()
	}
}
