package nets

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// ErrDiverged is the cause of a fit whose loss or weights stopped being finite.
var ErrDiverged = errors.New("training diverged")

// Train runs the task on the named backend, and calls report for each step.
func Train(ctx context.Context, backend string, task *Task, rng *rand.Rand, report func(Losses)) error {
	return engine.With(backend, func(b *engine.Backend) error {
		t, err := newTrainer(b, task, rng)
		if err != nil {
			return err
		}
		defer t.free()
		for step := 0; step < task.Steps; {
			block, failure := t.runBlock(ctx, step)
			for _, losses := range block {
				if sum := losses.Outcome + losses.Balance + losses.Topo; math.IsNaN(sum) || math.IsInf(sum, 0) {
					failure = fmt.Errorf("the loss is %v", sum)
					break
				}
				if ctx.Err() == nil {
					report(losses)
				}
				step++
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if failure != nil {
				return diverged(step, task.Steps, failure)
			}
		}
		final := t.state.weights
		if task.Average {
			final = t.state.averages
		}
		for k, p := range t.parameters {
			if engine.Get(p.values, final[k]); !finite(p.values) {
				return diverged(task.Steps-1, task.Steps, errors.New("a weight is not finite"))
			}
			if p.bounded {
				p.bound()
			}
		}
		return nil
	})
}

func diverged(step, steps int, cause error) error {
	return fmt.Errorf("%w at step %d of %d (%w); lower the rate, or look for extreme values in the data",
		ErrDiverged, step+1, steps, cause)
}
