package tatee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/tatee/table"
)

// Loss names an orthogonal loss: one whose minimum is insensitive, to first
// order, to errors in the propensity and outcome models.
type Loss = learn.Orthogonal

// The orthogonal losses. Those for one arm's outcome replace that outcome in the
// model, and leave the other as stage 0 has it.
const (
	// DR estimates the effect, and is right if either nuisance model is.
	DR = learn.DR
	// R estimates the effect, giving more weight where the arms overlap.
	R = learn.R
	// IVW is DR with each row weighted by (A-π)², as the OR-learners paper has
	// it, and is that of [ORIVW] under a preset. Despite the paper, an error in
	// the outcome model biases it to first order wherever π is not 1/2.
	IVW = learn.IVW
	// IVWFisher weighs by π(1-π) instead, which removes that bias. It is the default of [ORIVW].
	IVWFisher = learn.IVWFisher
	// DR0K and DR0FS estimate the outcome without treatment, in Kennedy's form
	// and in Foster and Syrgkanis's. The two have the same gradient.
	DR0K  = learn.DR0K
	DR0FS = learn.DR0FS
	// DR1K and DR1FS likewise estimate the outcome with treatment.
	DR1K  = learn.DR1K
	DR1FS = learn.DR1FS
)

// OrthogonalLosses returns the seven losses of the OR-learners paper, then [IVWFisher].
func OrthogonalLosses() []Loss { return []Loss{DR0K, DR0FS, DR1K, DR1FS, DR, R, IVW, IVWFisher} }

// Input names what an OR-learner's target network reads.
type Input = learn.Input

// The inputs.
const (
	// FromRepresentation is stage 0's representation. It is the default.
	FromRepresentation = learn.FromRepresentation
	// FromCovariates is the covariates.
	FromCovariates = learn.FromCovariates
	// FromRelearned is the covariates, through a fresh encoder of stage 0's shape.
	FromRelearned = learn.FromRelearned
	// FromOutcomes is stage 1's two predicted outcomes.
	FromOutcomes = learn.FromOutcomes
)

// Inputs returns every input.
func Inputs() []Input {
	return []Input{FromOutcomes, FromCovariates, FromRelearned, FromRepresentation}
}

// Target is stage 2 of an OR-learner: a small network fitted to an orthogonal loss.
type Target struct {
	// Loss defaults to the method's.
	Loss  Loss
	Input Input
	// Settings are the target network's. Balance and Topo, which are 0 by default,
	// act on its last hidden layer, or on its encoder with FromRelearned.
	Settings
}

// Stages is an OR-learner's fitted representation and nuisance models, on which
// any number of targets can be fitted. It keeps the encoded training rows. It is
// immutable, and safe for concurrent use if Config.Progress is.
type Stages struct {
	fitting fitting
	learner learn.ORLearner
	fitted  *learn.Stages
}

// FitStages fits stages 0 and 1. The method must be an OR-learner, and defaults to [ORDR].
func FitStages(ctx context.Context, data *table.Table, cfg Config) (*Stages, error) {
	cfg.Method = cfg.Method.orElse(ORDR)
	f, learner, err := prepare(data, cfg, cfg.orLearner)
	if err != nil {
		return nil, err
	}
	if f.study.Amounts != nil || f.study.FollowUp != nil {
		return nil, errors.New("FitStages takes no Dose, Instrument or Status; use Fit")
	}
	fitted, err := learner.FitStages(ctx, &f.run, f.study.Design)
	if err != nil {
		return nil, err
	}
	return &Stages{f, learner.ORLearner, fitted}, nil
}

var errNoStages = errors.New("the stages are empty; get them from FitStages")

// Baseline returns stage 0 as a model of its own.
func (s *Stages) Baseline(ctx context.Context) (*Model, error) {
	if s == nil || s.fitted == nil {
		return nil, errNoStages
	}
	f := s.fitting
	f.cfg.Method = f.cfg.Stage0.orElse(TARNet)
	model, _, err := f.model(ctx, s.fitted.Baseline, s.learner.Stage0)
	return model, err
}

// Fit fits a target. The model is the one that [Fit] gives for the same Config and target.
func (s *Stages) Fit(ctx context.Context, t Target) (*Model, error) {
	if s == nil || s.fitted == nil {
		return nil, errNoStages
	}
	f := s.fitting
	target, err := f.cfg.target(t, s.learner.Stage0.Recipe)
	if err != nil {
		return nil, err
	}
	f.cfg.Method = orLearnerOf(target.Loss)
	predictor, err := s.fitted.Fit(ctx, &f.run, target)
	if err != nil {
		return nil, err
	}
	model, _, err := f.model(ctx, predictor, learn.Staged{ORLearner: s.learner, Target: target})
	return model, err
}

// orLearnerOf returns the OR-learner that has the loss.
func orLearnerOf(l Loss) Method {
	return cmp.Or(map[Loss]Method{R: ORR, IVW: ORIVW, IVWFisher: ORIVW}[l], ORDR)
}

func (c Config) orLearner(inputs int) (m learn.Staged, err error) {
	if err := c.check(); err != nil {
		return m, err
	}
	if _, staged := c.Method.orthogonal(); !staged {
		return m, fmt.Errorf("%s has no stages; use %s, %s or %s", c.Method, ORDR, ORR, ORIVW)
	}
	if !slices.Contains(stage0Methods, c.Stage0.orElse(TARNet)) {
		return m, fmt.Errorf("%q cannot be a stage 0; use one of %v", c.Stage0, stage0Methods)
	}
	if m.Stage0, err = c.representation(c.Stage0.orElse(TARNet), inputs); err != nil {
		return m, err
	}
	m.Outcomes = learn.Representation{Recipe: m.Stage0.Unbalanced(), OneHead: m.Stage0.OneHead}
	m.Outcomes.Flow, m.Folds = 0, cmp.Or(c.Folds, defaultFolds)
	if c.source() == orPaper {
		m.Folds = cmp.Or(c.Folds, 1)
		m.ReuseHeads = c.Flow > 0 && m.Folds == 1
	}
	m.Target, err = c.target(c.Target, m.Stage0.Recipe)
	if owner := orLearnerOf(m.Target.Loss); err == nil && owner != c.Method {
		err = fmt.Errorf("the loss %s belongs to %s, not %s", m.Target.Loss, owner, c.Method)
	}
	return m, err
}

func (c Config) target(t Target, stage0 learn.Recipe) (learn.Target, error) {
	loss, _ := c.Method.orthogonal()
	if loss == IVW && c.Preset == "" {
		loss = IVWFisher
	}
	loss, input := cmp.Or(t.Loss, loss), cmp.Or(t.Input, FromRepresentation)
	r := c.defaults(1)
	r.Encoder, r.Average = stage0.Encoder, true
	r.Penalty.Balance, r.Penalty.Topo = 0, 0
	if c.source() == orPaper {
		r.Rate, r.Decay, r.Batch, r.Head = 0.005, 0.01, 64, nil // as wide as its input
	}
	if input == FromRelearned {
		r.Head = stage0.Head
	}
	err := c.inherited(t.Settings).override(&r)
	switch {
	case !slices.Contains(OrthogonalLosses(), loss):
		err = fmt.Errorf("unknown orthogonal loss %q; the losses are %v", loss, OrthogonalLosses())
	case !slices.Contains(Inputs(), input):
		err = fmt.Errorf("unknown target input %q; the inputs are %v", input, Inputs())
	case input != FromRelearned && (t.Flow != 0 || len(t.Encoder) > 0):
		err = fmt.Errorf("a target has an encoder or flow only with the input %q", FromRelearned)
	}
	return learn.Target{Recipe: r, Loss: loss, Input: input}, err
}
