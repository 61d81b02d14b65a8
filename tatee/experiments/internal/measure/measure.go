// Package measure holds the trials of the experiments. Each is a small value
// whose fields fix its result, and whose Measure method runs it on one thread.
package measure

import (
	"errors"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
)

// ready completes a Config for a trial's data and thread.
func ready(cfg tatee.Config, trial int) tatee.Config {
	cfg.Treatment, cfg.Outcome, cfg.Seed, cfg.Threads = datasets.Treatment, datasets.Outcome, uint64(trial), 1
	return cfg
}

// score calls f with a fitted model's predictions. It reports false, and no
// error, if the fit diverged or its predictions are not finite.
func score(model *tatee.Model, fitErr error, test *datasets.Data, f func(*tatee.Prediction) error) (bool, error) {
	var p *tatee.Prediction
	err := fitErr
	if err == nil {
		p, err = model.Predict(test.Table)
	}
	switch {
	case errors.Is(err, tatee.ErrDiverged), errors.Is(err, tatee.ErrExtreme):
		return false, nil
	case err != nil:
		return false, err
	}
	return true, f(p)
}
