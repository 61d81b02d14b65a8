package tatee

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/tatee/table"
)

// ErrDiverged is the cause of a fit whose loss or weights stopped being finite.
var ErrDiverged = nets.ErrDiverged

// Fit learns the effect of a treatment from data, which it does not modify. If
// the context is cancelled, it soon returns the context's error.
func Fit(ctx context.Context, data *table.Table, cfg Config) (*Model, error) {
	cfg.Method = cfg.Method.orElse(Auto)
	if _, staged := cfg.Method.orthogonal(); staged {
		stages, err := FitStages(ctx, data, cfg)
		if err != nil {
			return nil, err
		}
		return stages.Fit(ctx, cfg.Target)
	}
	f, estimator, err := prepare(data, cfg, cfg.estimator)
	if err != nil {
		return nil, err
	}
	predictor, err := estimator.Fit(ctx, &f.run, f.data())
	if err != nil {
		return nil, err
	}
	return f.model(ctx, predictor)
}

// fitting is a fit under way.
type fitting struct {
	cfg   Config
	study *encode.Study
	run   learn.Run
}

// prepare encodes the data, and calls build for a learner of that many inputs.
// It tries build first, so that a bad setting is found before any long work.
func prepare[T any](data *table.Table, cfg Config, build func(inputs int) (T, error)) (f fitting, learner T, err error) {
	if _, err = build(1); err != nil {
		return f, learner, err
	}
	if f.run, err = cfg.run(); err != nil {
		return f, learner, err
	}
	if f.study, err = encode.Prepare(data, cfg.spec()); err != nil {
		return f, learner, err
	}
	f.cfg = cfg
	learner, err = build(f.study.X.Cols)
	return f, learner, err
}

func (f fitting) data() learn.Data {
	s := f.study
	return learn.Data{X: s.X, Y: s.Y, Treated: s.Treated, Binary: s.Outcome.Binary, Arms: s.Members}
}

// model wraps a fitted predictor, once it has given finite effects for every training row.
func (f fitting) model(ctx context.Context, predictor *formula.Formula) (*Model, error) {
	m := &Model{contents{Schema: f.study.Schema, Predictor: predictor, Summary: summarise(f.cfg, f.study, f.run.Steps)}}
	fitted, err := m.predict(ctx, f.study.X.Rows, f.study.X.Slice)
	if err != nil {
		return nil, err
	}
	if fitted.firstNotFinite() >= 0 {
		return nil, fmt.Errorf("%w: the model's predictions are not finite; lower the rate, or look for extreme values in the data", ErrDiverged)
	}
	m.contents.Summary.ATE.Value = stat.Mean(fitted.Effect, nil)
	return m, nil
}

func (c Config) run() (learn.Run, error) {
	if c.Threads < 0 {
		return learn.Run{}, fmt.Errorf("threads is %d; it must not be negative", c.Threads)
	}
	run := learn.Run{Seed: c.Seed, Threads: cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), Backend: engine.Choose(c.Backend)}
	if c.Progress != nil {
		run.Report = func(p learn.Progress) { c.Progress(Progress{p.Stage, p.Done, p.Total, Losses(p.Loss)}) }
	}
	engine.AdviseSIMD(run.Backend)
	return run, engine.With(run.Backend, func(*engine.Backend) error { return nil })
}
