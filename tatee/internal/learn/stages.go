package learn

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// Input names what the target network of an OR-learner reads.
type Input string

// The inputs.
const (
	FromRepresentation Input = "representation"
	FromCovariates     Input = "covariates"
	FromRelearned      Input = "relearned"
	FromOutcomes       Input = "outcomes"
)

// ORLearner is the first two stages of an OR-learner.
type ORLearner struct {
	Stage0 Representation
	// Outcomes is the recipe of stage 1's fresh, unbalanced network. Its
	// propensity network is that of Stage0.
	Outcomes Representation
	// ReuseHeads takes stage 0 for the outcome model instead.
	ReuseHeads bool
	// Folds is the number of folds to cross-fit over; 1 means none.
	Folds int
}

// Stages is a fitted stage 0 and stage 1. It is immutable.
type Stages struct {
	// Baseline is stage 0's own prediction.
	Baseline *formula.Formula

	data     Data
	outcomes *formula.Formula // stage 1's, for new rows
	// mu and propensity are stage 1's predictions for each training row, made without it.
	mu, propensity matrix.Matrix
}

// FitStages fits the representation, and then the nuisances.
func (m ORLearner) FitStages(ctx context.Context, run *Run, d Data) (s *Stages, err error) {
	s = &Stages{data: d}
	if s.Baseline, err = m.Stage0.Fit(ctx, run, d); err != nil {
		return nil, err
	}
	folds := d.folds(run.rng("folds", 0), min(m.Folds, len(d.Arms[0]), len(d.Arms[1])))
	var jobs []job
	for _, f := range folds {
		jobs = append(jobs, Network{m.Stage0.Propensity}.job(f.train.assignment()))
	}
	for _, f := range folds {
		if !m.ReuseHeads {
			jobs = append(jobs, m.Outcomes.job(f.train, nil))
		}
	}
	fitted, err := run.do(ctx, "nuisances", jobs...)
	if err != nil {
		return nil, err
	}
	if s.propensity, err = outOfFold(folds, fitted); err != nil {
		return nil, err
	}
	if m.ReuseHeads {
		s.outcomes = s.Baseline
		s.mu, err = d.evaluate(s.Baseline)
	} else {
		s.outcomes = formula.Mean(fitted[len(folds):]...)
		s.mu, err = outOfFold(folds, fitted[len(folds):])
	}
	return s, err
}

// Target is stage 2: a network g, fitted to an orthogonal loss. Its recipe's
// Encoder is used only with FromRelearned. Its penalty acts on that encoder's
// output, or else on g's last hidden layer.
type Target struct {
	Recipe
	Loss  Orthogonal
	Input Input
}

// Staged is a whole OR-learner.
type Staged struct {
	ORLearner
	Target Target
}

// Fit implements Estimator.
func (m Staged) Fit(ctx context.Context, run *Run, d Data) (*formula.Formula, error) {
	stages, err := m.FitStages(ctx, run, d)
	if err != nil {
		return nil, err
	}
	return stages.Fit(ctx, run, m.Target)
}

// Fit fits a target on the stages, which it leaves as they are.
func (s *Stages) Fit(ctx context.Context, run *Run, t Target) (_ *formula.Formula, err error) {
	d, input := s.data, formula.Chain()
	switch t.Input {
	case FromRepresentation:
		input = s.Baseline.FindRepresentation()
		if d.X, err = d.evaluate(input); err != nil {
			return nil, err
		}
		t.Sparsity = 0 // a representation's coordinates are not covariates to choose among
	case FromOutcomes:
		input, d.X, t.Sparsity = s.outcomes, s.mu, 0
	}
	if len(t.Head) == 0 {
		t.Head = []int{max(4, d.X.Cols)}
	}
	g, err := run.one(ctx, "target", s.job(d, t))
	if err != nil {
		return nil, err
	}
	g = formula.Chain(input, g)
	arm, ok := t.Loss.arm()
	if !ok {
		return withEffect(s.Baseline, g, d.treatedShare()), nil
	}
	return formula.Chain(formula.Join(s.Baseline, g), formula.Join(formula.Pick(2*(1-arm)), formula.Pick(1+arm))), nil
}

// quadratics returns each row's slope, target and rest, as columns. scale turns
// their mean loss into one that is on the scale of its noise.
func (s *Stages) quadratics(t Target) (columns [][]float32, scale float64) {
	d := s.data
	columns = [][]float32{make([]float32, len(d.Y)), make([]float32, len(d.Y)), make([]float32, len(d.Y))}
	var curvature, noise float64
	for _, i := range d.rows() {
		mu := s.mu.Row(i)
		row := observation{int(d.Treated[i]), float64(d.Y[i]), float64(s.propensity.Data[i]), [2]float64{float64(mu[0]), float64(mu[1])}}
		q := t.Loss.quadratic(row, t.inverse)
		columns[0][i], columns[1][i], columns[2][i] = float32(q.slope), float32(q.target), float32(q.rest)
		curvature += q.slope * q.slope
		noise += math.Pow(q.slope*t.Loss.plugIn(row)-q.target, 2)
	}
	return columns, float64(d.size()) / (2*math.Sqrt(curvature*noise) + 1e-6)
}

func (s *Stages) job(d Data, t Target) job {
	return netJob(t.schedule(d.size()), func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		var encoder, head *nets.MLP
		if t.Input == FromRelearned {
			encoder = t.newEncoder(rng, d.X.Cols)
			head = t.newHead(rng, encoder.Width(d.X.Cols), 1)
		} else {
			layers := t.newHead(rng, d.X.Cols, 1).Layers
			encoder, head = &nets.MLP{Layers: layers[:len(layers)-1]}, &nets.MLP{Layers: layers[len(layers)-1:]}
		}
		columns, scale := s.quadratics(t)
		return &nets.Task{
			MLPs: []*nets.MLP{encoder, head}, X: d.X, Columns: columns, Arms: d.Arms, Penalty: t.Penalty,
			Encode: func(b *nets.Batch) nets.Encoded { return nets.Encoded{Z: b.Apply(encoder, b.X)} },
			Loss: func(b *nets.Batch, e nets.Encoded) (objective, mean *graph.Node) {
				miss := graph.Sub(graph.Mul(b.Columns[0], b.Apply(head, e.Z)), b.Columns[1])
				mean = graph.ReduceAllMean(graph.Add(graph.Square(miss), b.Columns[2]))
				if t.Decoupled { // the decay does not compete with the loss, so its scale is left alone
					return t.addLasso(b, mean, d, encoder), mean
				}
				return t.addLasso(b, graph.MulScalar(mean, scale), d, encoder), mean
			},
		}, formula.Chain(formula.Net(encoder), formula.Net(head))
	})
}
