package tatee

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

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
	cfg.Method = cfg.method()
	f, estimator, err := prepare(data, cfg, cfg.estimator)
	if err != nil {
		return nil, err
	}
	auto, ok := estimator.(learn.Auto)
	if !ok || auto.Target != nil {
		predictor, err := estimator.Fit(ctx, &f.run, dataOf(f.study))
		if err != nil {
			return nil, err
		}
		return f.model(ctx, predictor, estimator)
	}
	// The folds that weigh the stack are the ones that its analysis needs.
	cross, err := auto.CrossFit(ctx, &f.run, dataOf(f.study))
	if err != nil {
		return nil, err
	}
	predictor, err := auto.Refit(ctx, &f.run, cross)
	if err != nil {
		return nil, err
	}
	return f.finish(ctx, predictor, &evidence{f.study, cross, cross.Outcomes.Held})
}

// fitting is a fit under way.
type fitting struct {
	cfg   Config
	table *table.Table
	study *encode.Study
	run   learn.Run
	// by is the column that parts the rows into groups, if there is one.
	by     string
	groups []encode.Group
}

// prepare encodes the data, and calls build for a learner of that many inputs.
// It tries build first, so that a bad setting is found before any long work.
func prepare[T any](data *table.Table, cfg Config, build func(inputs int) (T, error)) (f fitting, learner T, err error) {
	f.cfg, f.table = cfg, data
	if _, err = build(1); err != nil {
		return f, learner, err
	}
	if f.run, err = cfg.run(); err != nil {
		return f, learner, err
	}
	if f.study, err = encode.Prepare(data, cfg.spec()); err != nil {
		return f, learner, err
	}
	if cfg.By != "" {
		if f.by, f.groups, err = f.study.Groups(data, cfg.By, cfg.Categorical); err != nil {
			return f, learner, err
		}
	}
	if cfg.Preset == "" {
		f.table = nil // nothing reads it again, and it is large
	}
	learner, err = build(f.study.X.Cols)
	return f, learner, err
}

func dataOf(s *encode.Study) learn.Data {
	return learn.Data{X: s.X, Y: s.Y, Treated: s.Treated, Binary: s.Outcome.Binary, Arms: s.Members}
}

// model wraps what the estimator fitted, with an analysis if one is asked for.
func (f *fitting) model(ctx context.Context, predictor *formula.Formula, estimator learn.Estimator) (*Model, error) {
	if !f.cfg.analysed() {
		return f.finish(ctx, predictor, nil)
	}
	e, err := f.gather(ctx, estimator)
	if err != nil {
		return nil, err
	}
	return f.finish(ctx, predictor, &e)
}

var errNotFinite = fmt.Errorf("%w: the model's predictions are not finite; lower the rate, or look for extreme values in the data", ErrDiverged)

// finish checks the predictor on training rows, and describes it.
func (f *fitting) finish(ctx context.Context, predictor *formula.Formula, e *evidence) (*Model, error) {
	m := &Model{schema: f.study.Schema, predictor: predictor, summary: summarise(f.cfg, f.study, f.run.Steps)}
	x, summary := f.study.X, &m.summary
	if e != nil {
		x = x.Select(evenlySpaced(x.Rows, 1000)) // the analysis has predicted every row
	}
	fitted, err := m.predict(ctx, x.Rows, x.Slice)
	if err != nil {
		return nil, err
	}
	if fitted.firstNotFinite() >= 0 {
		return nil, errNotFinite
	}
	summary.ATE.Value = stat.Mean(fitted.Effect, nil)
	if f.cfg.Method != Auto {
		collapse, err := m.collapse(f.study, fitted.Effect)
		if err != nil {
			return nil, err
		}
		summary.Notices = slices.Concat(summary.Notices, collapse)
	}
	if e != nil {
		a, err := f.analyse(ctx, m, *e)
		if err != nil {
			return nil, err
		}
		m.analysis, summary.ATE, summary.Notices = a, a.ATE, slices.Concat(summary.Notices, a.notices(summary.Rows))
	}
	return m, nil
}

func (c Config) run() (learn.Run, error) {
	if c.Threads < 0 {
		return learn.Run{}, fmt.Errorf("threads is %d; it must not be negative", c.Threads)
	}
	run := learn.Run{Seed: c.Seed, Threads: cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), Backend: engine.Choose(c.Backend), Report: c.Progress}
	engine.AdviseSIMD(run.Backend)
	return run, engine.With(run.Backend, func(*engine.Backend) error { return nil })
}
