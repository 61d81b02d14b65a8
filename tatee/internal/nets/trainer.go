package nets

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/compute"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// trainer holds a task's programs and buffers. XLA waits for every transfer and
// execution, so all stays on the device but what a penalty needs.
type trainer struct {
	*Task
	backend    *engine.Backend
	parameters []parameter
	initial    state[parameter]
	state      state[compute.Buffer]

	supply   *supply
	settings settings
	frozen   []compute.Buffer

	// A task has either a penalty, or a program that takes a whole block of steps.
	penalty *penalty
	block   *engine.Program
}

func newTrainer(b *engine.Backend, task *Task, rng *rand.Rand) (_ *trainer, err error) {
	limits := deviceBudget
	if b.OnHost {
		limits = hostBudget
	}
	t := &trainer{Task: task, backend: b, parameters: parameters(task.MLPs...), supply: newSupply(b, task, rng, limits)}
	t.initial, t.settings.Feed = initialState(t.parameters, task.Average, t.supply.blockSteps), b.NewFeed(mostSettings)
	if task.Penalty.Balance == 0 && task.Penalty.Topo == 0 {
		t.block = b.Compile(t.buildBlock)
	} else if t.penalty, err = newPenalty(t); err != nil {
		return nil, err
	}
	t.settings.Send()
	t.state, t.frozen = stateLike(t.initial, upload(b, t.initial.list())), upload(b, parameters(task.Frozen...))
	return t, nil
}

// fixedBuffers returns the buffers of [trainer.fixedInputs].
func (t *trainer) fixedBuffers() (buffers []compute.Buffer) {
	for _, feed := range append(t.supply.feeds(), t.settings.Feed) {
		buffers = append(buffers, feed.Buffer())
	}
	return append(buffers, t.frozen...)
}

// runBlock takes a block of steps, from the given one on. It returns the losses of those that it finished.
func (t *trainer) runBlock(ctx context.Context, first int) (losses []Losses, err error) {
	steps := t.supply.draw(first)
	engine.Free(t.state.cursor)
	t.state.cursor = t.backend.Put([]float32{0})
	if t.penalty != nil {
		losses, err = t.penalty.takeSteps(ctx, steps)
	} else {
		count := t.backend.Put([]float32{float32(steps)})
		defer engine.Free(count)
		t.advance(t.block, nil, count)
		losses = make([]Losses, steps)
	}
	reported := make([]float32, t.supply.blockSteps)
	engine.Get(reported, t.state.losses)
	for k := range losses {
		losses[k].Outcome = float64(reported[k])
	}
	return losses, err
}

// advance replaces the state by a program's outputs. Its inputs are the state and spent, which it uses up, the fixed ones, and last.
func (t *trainer) advance(program *engine.Program, spent []compute.Buffer, last compute.Buffer) {
	spent = append(t.state.list(), spent...)
	t.state = stateLike(t.initial, program.Run(slices.Concat(spent, t.fixedBuffers(), []compute.Buffer{last}), len(spent)))
}

func (t *trainer) free() {
	engine.Free(t.state.list()...)
	engine.Free(t.fixedBuffers()...)
	if t.penalty != nil {
		t.penalty.slopes.Free()
	}
}
