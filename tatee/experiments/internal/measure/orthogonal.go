package measure

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/metrics"
)

// Targets is one stage 0 and stage 1 of an OR-learner, and targets on top of them.
type Targets struct {
	Source  Source
	Trial   int
	Config  tatee.Config
	Targets []tatee.Target
}

// Errors are a model's errors on the test rows, in standard deviations of the training outcome.
type Errors struct {
	Diverged bool `json:",omitzero"`
	// Y0, Y1 and Effect are against the noisy potential outcomes, as in the OR-learners paper.
	Y0, Y1, Effect float64
	// Exact is the root PEHE against the true effect, and Constant that of the best constant.
	Exact, Constant float64
}

// Staged holds the errors of stage 0, and of each target in order.
type Staged struct {
	Baseline Errors
	Targets  []Errors
}

// Measure runs the trial.
func (t Targets) Measure(ctx context.Context) (Staged, error) {
	train, test, err := t.Source.Load(ctx, t.Trial, nil)
	if err != nil {
		return Staged{}, err
	}
	return staged(ctx, train, test, ready(t.Config, t.Trial), t.Targets)
}

// Balancing is an OR-learner on the paper's synthetic data, with 1,000 test rows.
type Balancing struct {
	Rows       int
	Instrument datasets.Instrument
	Trial      int
	Config     tatee.Config
}

// Measure runs the trial. Its one target is the Config's.
func (b Balancing) Measure(ctx context.Context) (Staged, error) {
	train, trainErr := datasets.Synthetic(datasets.SyntheticSettings{Rows: b.Rows, Instrument: b.Instrument, Seed: uint64(2 * b.Trial)})
	test, testErr := datasets.Synthetic(datasets.SyntheticSettings{Rows: 1000, Instrument: b.Instrument, Seed: uint64(2*b.Trial + 1)})
	if err := errors.Join(trainErr, testErr); err != nil {
		return Staged{}, err
	}
	return staged(ctx, train, test, ready(b.Config, b.Trial), []tatee.Target{b.Config.Target})
}

func staged(ctx context.Context, train, test *datasets.Data, cfg tatee.Config, targets []tatee.Target) (s Staged, err error) {
	_, y, err := train.Observed()
	if err != nil {
		return s, err
	}
	unit := stat.StdDev(y, nil)
	stages, stagesErr := tatee.FitStages(ctx, train.Table, cfg)
	judge := func(fit func() (*tatee.Model, error)) (Errors, error) {
		if stagesErr != nil {
			return errorsOf(nil, stagesErr, test, unit)
		}
		model, err := fit()
		return errorsOf(model, err, test, unit)
	}
	s.Targets = make([]Errors, len(targets))
	s.Baseline, err = judge(func() (*tatee.Model, error) { return stages.Baseline(ctx) })
	for k := 0; k < len(targets) && err == nil; k++ {
		s.Targets[k], err = judge(func() (*tatee.Model, error) { return stages.Fit(ctx, targets[k]) })
	}
	return s, err
}

func errorsOf(model *tatee.Model, fitErr error, test *datasets.Data, unit float64) (e Errors, err error) {
	e.Constant = metrics.ConstantPEHE(test.Effect()) / unit
	finished, err := score(model, fitErr, test, func(p *tatee.Prediction) error {
		realised := make([]float64, len(test.Y0))
		for i := range realised {
			realised[i] = test.Y1[i] - test.Y0[i]
		}
		y0, err0 := metrics.OutcomeError(p.Y0, test.Y0)
		y1, err1 := metrics.OutcomeError(p.Y1, test.Y1)
		e.Y0, e.Y1 = y0/unit, y1/unit
		e.Effect, e.Exact = metrics.RootPEHE(p.Effect, realised)/unit, metrics.RootPEHE(p.Effect, test.Effect())/unit
		return errors.Join(err0, err1)
	})
	e.Diverged = !finished
	return e, err
}
