package learn

import (
	"context"
	"slices"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/topo/loss"
)

// TwoHeads fits an encoder with a head for each arm: TARNet, or CFR if the
// recipe weighs balance, or TATEE if it weighs topology too.
func TwoHeads(ctx context.Context, run *Run, d Data, r Recipe) (*formula.Formula, error) {
	rng := run.rng("weights", 0)
	encoder := nets.NewStack(rng, r.Activation, r.Activation, append([]int{d.X.Cols}, r.Encoder...)...)
	var heads [2]*nets.Stack
	for a := range heads {
		heads[a] = nets.NewStack(rng, r.Activation, nets.Linear, slices.Concat([]int{encoder.Width(d.X.Cols)}, r.Head, []int{1})...)
	}
	task := &nets.Task{
		Stacks: []*nets.Stack{encoder, heads[0], heads[1]},
		X:      d.X, Columns: [][]float32{d.Y}, Arms: d.Arms,
		Encode: func(b *nets.Batch) *graph.Node { return b.Apply(encoder, b.X) },
		Loss: func(b *nets.Batch, z *graph.Node) (objective, reported *graph.Node) {
			var means [2]*graph.Node
			for a, head := range heads {
				means[a] = graph.ReduceAllMean(rowLoss(b.Apply(head, b.Arm(z, a)), b.Arm(b.Columns[0], a), d.Binary))
			}
			mean := graph.MulScalar(graph.Add(means[0], means[1]), 0.5)
			return r.sparse(b, mean, d, encoder), mean
		},
		Schedule: r.schedule(d.rows()),
	}
	if r.Penalty.Balance != 0 || r.Penalty.Topo != 0 {
		var err error
		if task.Penalty, err = loss.New(r.Penalty); err != nil {
			return nil, err
		}
	}
	if err := run.train(ctx, "training", task); err != nil {
		return nil, err
	}
	outcomes := formula.Join(formula.Net(heads[0]), formula.Net(heads[1]))
	if d.Binary {
		outcomes = formula.Logistic(outcomes)
	}
	return formula.Chain(formula.Representation(formula.Net(encoder)), outcomes), nil
}
