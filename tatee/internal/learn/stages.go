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

	design    design.Design
	outcomes  *formula.Formula // stage 1's, for new rows
	nuisances *Nuisances
}

// FitStages fits the representation, and then the nuisances.
func (m ORLearner) FitStages(ctx context.Context, run *Run, d design.Design) (s *Stages, err error) {
	s = &Stages{design: d}
	if s.Baseline, err = m.Stage0.Fit(ctx, run, d); err != nil {
		return nil, err
	}
	models := nuisanceModels{propensity: []Learner{m.Stage0.Propensity}}
	if !m.ReuseHeads {
		models.outcomes = []outcomeModel{m.Outcomes}
	}
	if s.nuisances, err = crossFit(ctx, run, "nuisances", d, models, m.Folds); err != nil {
		return nil, err
	}
	if m.ReuseHeads {
		s.outcomes = s.Baseline
		s.nuisances.Outcomes, err = predict(s.Baseline, d)
	} else {
		s.outcomes = formula.Mean(s.nuisances.fits[0]...)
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
func (m Staged) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	stages, err := m.FitStages(ctx, run, d)
	if err != nil {
		return nil, err
	}
	return stages.Fit(ctx, run, m.Target)
}

// Fit fits a target on the stages, which it leaves as they are.
func (s *Stages) Fit(ctx context.Context, run *Run, t Target) (_ *formula.Formula, err error) {
	d, input := s.design, formula.Chain()
	switch t.Input {
	case FromRepresentation:
		input = s.Baseline.FindRepresentation()
		if d.X, err = predict(input, d); err != nil {
			return nil, err
		}
		t.Sparsity = 0 // a representation's coordinates are not covariates to choose among
	case FromOutcomes:
		input, d.X, t.Sparsity = s.outcomes, s.nuisances.Outcomes, 0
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
		return withEffects(s.Baseline, g, d.Shares()), nil
	}
	// Of the baseline's two outcomes and then g, g takes the place of its arm's.
	outcomes := []*formula.Formula{formula.Pick(0), formula.Pick(1)}
	outcomes[arm] = formula.Pick(2)
	return formula.Chain(formula.Join(s.Baseline, g), formula.Join(outcomes...)), nil
}

// quadratics returns each row's slope, target and rest, as columns. scale turns
// their mean loss into one that is on the scale of its noise.
func (s *Stages) quadratics(t Target) (columns [][]float32, scale float64) {
	d, rows := s.design, len(s.design.Target)
	widen := func(v float32) float64 { return float64(v) }
	y := make([]float64, rows)
	for i, v := range d.Target {
		y[i] = widen(v)
	}
	scores := s.nuisances.Scores(d, y, widen)
	if !scores.Known() {
		scores.Clip = t.clip(d)
	}
	columns = [][]float32{make([]float32, rows), make([]float32, rows), make([]float32, rows)}
	var total, curvature, noise float64
	for _, i := range d.Rows {
		row, w := scores.Row(i), d.Weight[i]
		q := t.Loss.quadratic(row)
		columns[0][i], columns[1][i], columns[2][i] = float32(q.slope), float32(q.target), float32(q.rest)
		total += w
		curvature += w * q.slope * q.slope
		noise += w * math.Pow(q.slope*t.Loss.plugIn(row)-q.target, 2)
	}
	return columns, total / (2*math.Sqrt(curvature*noise) + 1e-6)
}

func (s *Stages) job(d design.Design, t Target) job {
	return netJob(t.schedule(len(d.Rows)), func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		var encoder, head *nets.MLP
		if t.Input == FromRelearned {
			encoder = t.newEncoder(rng, d.X.Cols)
			head = t.newHead(rng, encoder.Width(d.X.Cols), 1)
		} else {
			layers := t.newHead(rng, d.X.Cols, 1).Layers
			encoder, head = &nets.MLP{Layers: layers[:len(layers)-1]}, &nets.MLP{Layers: layers[len(layers)-1:]}
		}
		data := sampleRegression(d, nil, false)
		columns, scale := s.quadratics(t)
		return &nets.Task{
			MLPs: []*nets.MLP{encoder, head}, X: d.X, Columns: columns, Weight: data.Weight, Strata: d.ByArm(), Penalty: t.Penalty,
			Encoded: true,
			Loss: func(b *nets.Batch, e nets.Encoded) (objective, mean *graph.Node) {
				residual := graph.Sub(graph.Mul(b.Columns[0], b.Apply(head, e.Z)), b.Columns[1])
				mean = b.Mean(graph.Add(graph.Square(residual), b.Columns[2]))
				if t.Decoupled { // the decay does not compete with the loss, so its scale is left alone
					return t.addLasso(b, mean, data, encoder), mean
				}
				return t.addLasso(b, graph.Mul(mean, b.Setting(scale)), data, encoder), mean
			},
		}, formula.Chain(formula.Net(encoder), formula.Net(head))
	})
}
