package nets

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gomlx/gomlx/core/graph"
	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/topo/loss"
)

// trained returns the task's weights after training, and the loss at each step.
func trained(t *testing.T, task *Task) (weights, losses []float64) {
	if err := Train(t.Context(), engine.Go, task, rand.New(rand.NewPCG(1, 1)), func(l Losses) { losses = append(losses, l.Outcome) }); err != nil {
		t.Fatal(err)
	}
	for _, p := range parameters(task.MLPs...) {
		weights = append(weights, widen(p.values)...)
	}
	return weights, losses
}

func TestBudgetsChangeNoResult(t *testing.T) {
	defer func(usual budget) { hostBudget = usual }(hostBudget)
	for _, penalty := range []loss.Settings{{}, {Balance: 1}} {
		var wantWeights, wantLosses []float64
		// One block; blocks of a few steps; a table too small for all rows; a table too small for one.
		for _, hostBudget = range []budget{deviceBudget, {1 << 20, 2000}, {7 * 63, 1 << 20}, {1, 1}} {
			task := smallTask(SiLU, penalty)
			task.Steps, task.Batch, task.Rate, task.Cosine, task.Noise = 11, 4, 0.01, true, 2
			task.Weight = slices.Repeat([]float32{1, 2, 5}, 12)
			plain := task.Loss
			task.Loss = func(b *Batch, e Encoded) (_, _ *graph.Node) {
				mean, _ := plain(b, e)
				mean = graph.Mul(mean, b.Mean(graph.Square(b.Noise)))
				return mean, mean
			}
			weights, losses := trained(t, task)
			if wantWeights == nil {
				wantWeights, wantLosses = weights, losses
			}
			if len(losses) != task.Steps || !slices.Equal(weights, wantWeights) || !slices.Equal(losses, wantLosses) {
				t.Errorf("with %+v and the budget %v, the losses are %v, not %v", penalty, hostBudget, losses, wantLosses)
			}
		}
	}
}

// A penalty of all but no weight leaves the tape as the only difference.
func TestTapeAgreesWithAutodiff(t *testing.T) {
	for name, newEncoder := range map[string]func(*rand.Rand) *MLP{
		"ELU":      func(rng *rand.Rand) *MLP { return NewMLP(rng, ELU, Linear, 5, 70, 5) }, // which autodiff's pass pads
		"SiLU":     func(rng *rand.Rand) *MLP { return NewMLP(rng, SiLU, SiLU, 5, 7, 5) },
		"flow":     func(rng *rand.Rand) *MLP { return NewFlow(rng, ELU, 5, 7, 2) },
		"identity": func(*rand.Rand) *MLP { return new(MLP) },
	} {
		var weights [2][]float64
		for k, penalty := range []loss.Settings{{}, {Balance: 1e-30}} {
			rng, task := rand.New(rand.NewPCG(1, 2)), smallTask(ELU, penalty)
			encoder, head := newEncoder(rng), NewMLP(rng, ELU, Linear, 5, 1)
			task.MLPs, task.Steps, task.Rate = []*MLP{encoder, head}, 10, 0.01
			task.Loss = func(b *Batch, e Encoded) (_, _ *graph.Node) {
				mean := b.Mean(graph.Square(graph.Sub(b.Apply(head, e.Z), b.Columns[0])))
				return mean, mean
			}
			weights[k], _ = trained(t, task)
		}
		if !floats.EqualApprox(weights[0], weights[1], 1e-4) {
			t.Errorf("%s: the weights differ by %v", name, floats.Distance(weights[0], weights[1], 2))
		}
	}
}
