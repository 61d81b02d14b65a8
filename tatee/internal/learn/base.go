package learn

import (
	"context"
	"math/rand/v2"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// Estimator fits the expected outcomes without and with treatment.
type Estimator interface {
	Fit(ctx context.Context, run *Run, d Data) (*formula.Formula, error)
}

// Base is a learner of the mean of Y given X, which ignores the treatment.
type Base interface{ job(Data) job }

// Network is the base learner that is an encoder and one head.
type Network struct{ Recipe }

func (m Network) job(d Data) job {
	return netJob(m.schedule(d.size()), func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		net := m.newEncoder(rng, d.X.Cols)
		net.Layers = append(net.Layers, m.newHead(rng, net.Width(d.X.Cols), 1).Layers...)
		return &nets.Task{
			MLPs: []*nets.MLP{net}, X: d.X, Columns: [][]float32{d.Y}, Arms: d.Arms,
			Loss: func(b *nets.Batch, _ nets.Encoded) (objective, mean *graph.Node) {
				mean = graph.ReduceAllMean(rowLoss(b.Apply(net, b.X), b.Columns[0], d.Binary))
				return m.objective(b, mean, d, net), mean
			},
		}, d.link(formula.Net(net))
	})
}
