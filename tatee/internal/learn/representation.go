package learn

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/gomlx/gomlx/core/graph"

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

// Representation is an encoder with outcome heads. As it stands it is TARNet, or
// CFR if the recipe weighs balance, or TATEE if it weighs topology too.
type Representation struct {
	Recipe
	// OneHead gives both arms one head, which is also fed the treatment (BNN).
	OneHead   bool
	Weighting Weighting
	// Propensity is the network for ByCovariates.
	Propensity Recipe
}

// The columns that every representation learner's task has.
const (
	outcomeColumn = iota
	treatedColumn
	weightColumn // with ByCovariates only
)

// Fit implements Estimator.
func (m Representation) Fit(ctx context.Context, run *Run, d Data) (*formula.Formula, error) {
	var weights []float32
	if m.Weighting == ByCovariates {
		f, err := run.one(ctx, "weights", Network{m.Propensity}.job(d.assignment()))
		if err != nil {
			return nil, err
		}
		p, err := d.evaluate(f)
		if err != nil {
			return nil, err
		}
		weights = p.Data
		for i, v := range weights {
			weights[i] = float32(m.inverse(own(d.Treated[i], v)))
		}
	}
	return run.one(ctx, "training", m.job(d, weights))
}

func (m Representation) job(d Data, weights []float32) job {
	return netJob(m.schedule(d.size()), func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		n := m.newNetwork(rng, d)
		task := n.task()
		if weights != nil {
			task.Columns = append(task.Columns, weights)
		}
		return task, n.formula()
	})
}

// network is a Representation with its weights.
type network struct {
	Representation
	data    Data
	encoder *nets.MLP
	heads   []*nets.MLP
	weigher *nets.MLP // for Learned and ByRepresentation
}

func (m Representation) newNetwork(rng *rand.Rand, d Data) *network {
	n := &network{Representation: m, data: d, encoder: m.newEncoder(rng, d.X.Cols)}
	width := n.encoder.Width(d.X.Cols)
	if m.OneHead {
		n.heads = []*nets.MLP{m.newHead(rng, width+1, 1)}
	} else {
		n.heads = []*nets.MLP{m.newHead(rng, width, 1), m.newHead(rng, width, 1)}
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
		X:    n.data.X, Columns: [][]float32{n.data.Y, n.data.Treated}, Arms: n.data.Arms,
		Encode: n.encode, Loss: n.loss, Penalty: n.Penalty,
	}
	if n.weigher != nil {
		task.MLPs = append(task.MLPs, n.weigher)
	}
	return task
}

func (n *network) encode(b *nets.Batch) nets.Encoded {
	e := nets.Encoded{Z: b.Apply(n.encoder, b.X)}
	switch n.Weighting {
	case Learned:
		e.Weights = graph.DivScalar(graph.Softplus(b.Fixed(n.weigher, e.Z)), math.Ln2)
	case ByRepresentation:
		p := graph.Logistic(b.Fixed(n.weigher, e.Z))
		e.Weights = graph.StopGradient(n.inverseNode(choose(b.Columns[treatedColumn], graph.OneMinus(p), p)))
	case ByCovariates:
		e.Weights = b.Columns[weightColumn]
	}
	return e
}

// factual builds each row's prediction under its own treatment.
func (n *network) factual(b *nets.Batch, z *graph.Node) *graph.Node {
	if n.OneHead {
		return b.Apply(n.heads[0], beside(z, b.Columns[treatedColumn]))
	}
	return graph.Concatenate([]*graph.Node{b.Apply(n.heads[0], b.Arm(z, 0)), b.Apply(n.heads[1], b.Arm(z, 1))}, 0)
}

func (n *network) loss(b *nets.Batch, e nets.Encoded) (objective, mean *graph.Node) {
	losses := rowLoss(n.factual(b, e.Z), b.Columns[outcomeColumn], n.data.Binary)
	switch {
	case e.Weights != nil:
		w := graph.StopGradient(e.Weights)
		mean = graph.Div(graph.ReduceAllSum(graph.Mul(w, losses)), graph.AddScalar(graph.ReduceAllSum(w), 1e-9))
	case n.Pooled:
		mean = graph.ReduceAllMean(losses)
	default:
		mean = graph.MulScalar(graph.Add(graph.ReduceAllMean(b.Arm(losses, 0)), graph.ReduceAllMean(b.Arm(losses, 1))), 0.5)
	}
	readers := []*nets.MLP{n.encoder}
	if n.Flow > 0 {
		readers = append(readers, n.heads...) // a flow passes its inputs on
	}
	objective = n.objective(b, mean, n.data, readers...)
	if n.Weighting == ByRepresentation {
		objective = graph.Add(objective, crossEntropy(b.Fixed(n.weigher, e.Z), b.Columns[treatedColumn]))
	}
	return objective, mean
}

func (n *network) formula() *formula.Formula {
	outcomes := formula.Join(formula.Net(n.heads[0]), formula.Net(n.heads[len(n.heads)-1]))
	if n.OneHead {
		outcomes = underEachArm(func(arm float32) *formula.Formula {
			return formula.Chain(formula.Join(formula.Chain(), formula.Constant(arm)), formula.Net(n.heads[0]))
		})
	}
	return formula.Chain(formula.Representation(formula.Net(n.encoder)), n.data.link(outcomes))
}

func underEachArm(f func(arm float32) *formula.Formula) *formula.Formula {
	return formula.Join(f(0), f(1))
}
