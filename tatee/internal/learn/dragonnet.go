package learn

import (
	"context"
	"math/rand/v2"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// DragonNet is TARNet with a linear propensity head on the representation, and
// targeted regularisation (Shi, Blei and Veitch, 2019). Both have weight 1.
type DragonNet struct{ Recipe }

// Fit implements Estimator.
func (m DragonNet) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	m.Pooled = true
	return run.one(ctx, "training", netJob(m.schedule(len(d.Rows)), func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		n := Representation{Recipe: m.Recipe}.newNetwork(rng, d)
		propensity := nets.NewMLP(rng, nets.Linear, nets.Linear, n.encoder.Width(d.X.Cols), 1)
		epsilon := &nets.MLP{Layers: []nets.Layer{{In: 1, Weights: []float32{0}, Bias: []float32{0}}}}
		task := n.task()
		task.MLPs = append(task.MLPs, propensity, epsilon)
		task.Loss = func(b *nets.Batch, e nets.Encoded) (objective, mean *graph.Node) {
			y, treated := b.Columns[outcomeColumn], b.Columns[treatedColumn]
			q, logit := n.factual(b, e.Z), b.Apply(propensity, e.Z)
			mean = b.Mean(rowLoss(q, y, d.Binary))
			if d.Binary {
				q = graph.Logistic(q)
			}
			g := graph.DivScalar(graph.AddScalar(graph.Logistic(logit), 0.01), 1.02)
			clever := graph.Sub(graph.Div(treated, g), graph.Div(graph.OneMinus(treated), graph.OneMinus(g)))
			targeted := b.Mean(graph.Square(graph.Sub(y, graph.Add(q, graph.Mul(clever, b.Weights(epsilon, 0))))))
			return graph.Add(m.objective(b, graph.Add(mean, targeted), n.data, n.encoder), crossEntropy(b, logit, treated)), mean
		}
		return task, n.formula()
	}))
}
