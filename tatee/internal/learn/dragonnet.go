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
type DragonNet struct {
	Recipe
	// HeadsOnly predicts with the outcome heads alone, as the TATEE paper's comparison does.
	HeadsOnly bool
}

// The propensity is kept from 0 and 1 as g = (π + margin) / (1 + 2 margin).
const propensityMargin = 0.01

// targeted returns the outcomes that the regularisation fits, from a representation:
//
//	Q(0) − ε / (1 − g)  and  Q(1) + ε / g
func targeted(heads *formula.Formula, propensity, epsilon *nets.MLP) *formula.Formula {
	const scale = 1 / (1 + 2*propensityMargin)
	chances := formula.Chain(formula.Logistic(formula.Net(propensity)), formula.Affine([]float32{1 - propensityMargin*scale, propensityMargin * scale}, -scale, scale))
	// The weight of epsilon is shared, not copied, since it has yet to be trained.
	signedEpsilon := formula.Chain(formula.Constant(1), formula.Net(epsilon), formula.Affine([]float32{0, 0}, -1, 1))
	return formula.Sum([]float32{1, 1}, heads, formula.Product(signedEpsilon, formula.Reciprocal(chances)))
}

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
			g := graph.DivScalar(graph.AddScalar(graph.Logistic(logit), propensityMargin), 1+2*propensityMargin)
			clever := graph.Sub(graph.Div(treated, g), graph.Div(graph.OneMinus(treated), graph.OneMinus(g)))
			regulariser := b.Mean(graph.Square(graph.Sub(y, graph.Add(q, graph.Mul(clever, b.Weights(epsilon, 0))))))
			return graph.Add(m.objective(b, graph.Add(mean, regulariser), n.data, n.encoder), crossEntropy(b, logit, treated)), mean
		}
		if m.HeadsOnly {
			return task, n.formula()
		}
		return task, formula.Chain(n.representation(), targeted(n.outcomes(), propensity, epsilon))
	}))
}
