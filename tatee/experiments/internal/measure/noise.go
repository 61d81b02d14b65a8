package measure

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/metrics"
)

// Fit is one method fitted to a benchmark under one noise. Fits with the same
// Source and Trial have the same split, and with the same Noise too the same cells.
type Fit struct {
	Source Source
	Noise  datasets.Noise
	Trial  int
	Config tatee.Config
}

// Scores are a Fit's results on the test rows.
type Scores struct {
	Diverged bool `json:",omitzero"`
	// Error is the root PEHE, and Constant that of the best constant.
	Error, Constant float64
	// Spread is the standard deviation of the predicted effects.
	Spread float64
	// PolicyRisk and ATTError are on the randomised rows, if there are any.
	PolicyRisk, ATTError float64 `json:",omitzero"`
	// ConstantRisk is the policy risk of the true average effect, which treats everyone or no one.
	ConstantRisk float64 `json:",omitzero"`
}

// Measure runs the trial.
func (f Fit) Measure(ctx context.Context) (s Scores, err error) {
	train, test, err := f.Source.Load(ctx, f.Trial, noisy(f.Noise, f.Trial))
	if err != nil {
		return s, err
	}
	s.Constant = metrics.ConstantPEHE(test.Effect())
	model, err := tatee.Fit(ctx, train.Table, ready(f.Config, f.Trial))
	finished, err := score(model, err, test, func(p *tatee.Prediction) error {
		s.Error, s.Spread = metrics.RootPEHE(p.Effect, test.Effect()), stat.PopStdDev(p.Effect, nil)
		return s.scoreExperiment(test, p.Effect)
	})
	s.Diverged = !finished
	return s, err
}

func (s *Scores) scoreExperiment(test *datasets.Data, effects []float64) error {
	var chosen []float64
	for i, randomised := range test.Randomised {
		if randomised {
			chosen = append(chosen, effects[i])
		}
	}
	if chosen == nil {
		return nil
	}
	experiment := test.Experiment()
	t, y, err := experiment.Observed()
	if err != nil {
		return err
	}
	var riskErr, constantErr error
	s.ConstantRisk, constantErr = metrics.PolicyRisk(experiment.Effect(), t, y)
	s.PolicyRisk, riskErr = metrics.PolicyRisk(chosen, t, y)
	s.ATTError, err = metrics.ATTError(chosen, experiment.Effect(), t)
	return errors.Join(riskErr, constantErr, err)
}
