package learn

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// Weighting is how a representation learner weighs its rows.
type Weighting int

// The weightings.
const (
	Unweighted Weighting = iota
	// Learned weights minimise the balance loss (RCFR).
	Learned
	// ByRepresentation weights invert a propensity learnt on the representation (CFR-ISW).
	ByRepresentation
	// ByCovariates weights invert a propensity learnt beforehand on the covariates (BWCFR).
	ByCovariates
)

// Representation is an encoder with a head for each arm. As it stands it is TARNet, or
// CFR if the recipe weighs balance, or TATEE if it weighs topology too. Only
// TARNet can have more than two arms.
type Representation struct {
	Recipe
	// OneHead gives both arms one head, which is also fed the treatment (BNN).
	OneHead   bool
	Weighting Weighting
	// Propensity is the network for ByCovariates.
	Propensity Network
}

// The columns that every representation learner's task has.
const (
	outcomeColumn = iota
	treatedColumn
	weightColumn // with ByCovariates only
)

// Fit implements Estimator.
func (m Representation) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	if m.Weighting != ByCovariates {
		return run.one(ctx, "training", m.job(d))
	}
	// Where the propensity is known, the regression's weights have already inverted it.
	treatment := outcomeRegression(d)
	treatment.Y, treatment.Binary = inArm(d, 1), true
	f, err := run.one(ctx, "weights", m.Propensity.job(treatment))
	if err != nil {
		return nil, err
	}
	propensity, err := predict(f, d)
	if err != nil {
		return nil, err
	}
	clip, weights := m.clip(d), make([]float32, len(d.Arm))
	for _, i := range d.Rows {
		chances := [2]float32{1 - propensity.Data[i], propensity.Data[i]}
		weights[i] = float32(clip.Inverse(float64(chances[d.Arm[i]])))
	}
	return run.one(ctx, "training", m.jobWith(d, weights))
}

func (m Representation) job(d design.Design) job { return m.jobWith(d) }

// jobWith gives the task further columns.
func (m Representation) jobWith(d design.Design, columns ...[]float32) job {
	return netJob(m.schedule(len(d.Rows)), func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		n := m.newNetwork(rng, d)
		task := n.task()
		task.Columns = append(task.Columns, columns...)
		return task, n.formula()
	})
}

// network is a Representation with its weights.
type network struct {
	Representation
	design  design.Design
	data    Regression
	encoder *nets.MLP
	heads   []*nets.MLP
	weigher *nets.MLP // for Learned and ByRepresentation
}

func (m Representation) newNetwork(rng *rand.Rand, d design.Design) *network {
	n := &network{Representation: m, design: d, data: outcomeRegression(d), encoder: m.newEncoder(rng, d.X.Cols)}
	width := n.encoder.Width(d.X.Cols)
	if m.OneHead {
		n.heads = []*nets.MLP{m.newHead(rng, width+1, 1)}
	} else {
		for range d.Arms {
			n.heads = append(n.heads, m.newHead(rng, width, 1))
		}
	}
	if m.Weighting == Learned || m.Weighting == ByRepresentation {
		// It starts as a constant, so the first step is unweighted.
		n.weigher = nets.NewMLP(rng, m.Activation, nets.Linear, width, m.Head[0], 1)
		clear(n.weigher.Layers[1].Weights)
		clear(n.weigher.Layers[1].Bias)
	}
	return n
}

func (n *network) task() *nets.Task {
	task := &nets.Task{
		MLPs: append([]*nets.MLP{n.encoder}, n.heads...),
		X:    n.data.X, Columns: [][]float32{n.data.Y, inArm(n.design, 1)}, Weight: n.data.Weight, Strata: n.design.ByArm(),
		Encoded: true, Weigh: n.weigh, Loss: n.loss, Penalty: n.Penalty,
	}
	if n.weigher != nil {
		task.MLPs = append(task.MLPs, n.weigher)
	}
	return task
}

// weigh builds each row's weight, given its representation.
func (n *network) weigh(b *nets.Batch, z *graph.Node) *graph.Node {
	switch n.Weighting {
	case Learned:
		return b.Weighted(graph.DivScalar(graph.Softplus(b.Fixed(n.weigher, z)), math.Ln2))
	case ByRepresentation:
		p := graph.Logistic(b.Fixed(n.weigher, z))
		return b.Weighted(graph.StopGradient(inverseNode(b, n.clip(n.design), choose(b.Columns[treatedColumn], graph.OneMinus(p), p))))
	case ByCovariates:
		return b.Weighted(b.Columns[weightColumn])
	}
	return b.Weight
}

// factual builds each row's prediction under its own treatment.
func (n *network) factual(b *nets.Batch, z *graph.Node) *graph.Node {
	if n.OneHead {
		return b.Apply(n.heads[0], beside(z, b.Columns[treatedColumn]))
	}
	var arms []*graph.Node
	for arm, head := range n.heads {
		arms = append(arms, b.Apply(head, b.Stratum(z, arm)))
	}
	return graph.Concatenate(arms, 0)
}

func (n *network) loss(b *nets.Batch, e nets.Encoded) (objective, mean *graph.Node) {
	losses := rowLoss(n.factual(b, e.Z), b.Columns[outcomeColumn], n.data.Binary)
	switch {
	case n.Weighting != Unweighted:
		w := graph.StopGradient(e.Weights)
		mean = graph.Div(graph.ReduceAllSum(graph.Mul(w, losses)), graph.AddScalar(graph.ReduceAllSum(w), 1e-9))
	case n.Pooled:
		mean = b.Mean(losses)
	default:
		mean = meanOverArms(b, b.Weighted(losses))
	}
	readers := []*nets.MLP{n.encoder}
	if n.Flow > 0 {
		readers = append(readers, n.heads...) // a flow passes its inputs on
	}
	objective = n.objective(b, mean, n.data, readers...)
	if n.Weighting == ByRepresentation {
		objective = graph.Add(objective, crossEntropy(b, b.Fixed(n.weigher, e.Z), b.Columns[treatedColumn]))
	}
	return objective, mean
}

// meanOverArms returns the mean of the arms' mean losses.
func meanOverArms(b *nets.Batch, losses *graph.Node) *graph.Node {
	sum := graph.ReduceAllMean(b.Stratum(losses, 0))
	for arm := 1; arm < len(b.Sizes); arm++ {
		sum = graph.Add(sum, graph.ReduceAllMean(b.Stratum(losses, arm)))
	}
	return graph.MulScalar(sum, 1/float64(len(b.Sizes)))
}

func (n *network) formula() *formula.Formula { return formula.Chain(n.representation(), n.outcomes()) }

func (n *network) representation() *formula.Formula {
	return formula.Representation(formula.Net(n.encoder))
}

// outcomes gives each arm's expected outcome from a representation.
func (n *network) outcomes() *formula.Formula {
	outcomes := underEachArm(n.design.Arms, func(arm int) *formula.Formula {
		if n.OneHead {
			return formula.Chain(formula.Join(formula.Chain(), formula.Constant(float32(arm))), formula.Net(n.heads[0]))
		}
		return formula.Net(n.heads[arm])
	})
	return n.data.link(outcomes)
}
