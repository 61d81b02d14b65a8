package tatee

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/tatee/table"
)

// ErrDiverged is the cause of a fit whose loss or weights stopped being finite.
var ErrDiverged = nets.ErrDiverged

// Fit learns the effect of a treatment from data, which it does not modify. If
// the context is cancelled, it soon returns the context's error.
func Fit(ctx context.Context, data *table.Table, cfg Config) (*Model, error) {
	cfg.Method = Method(table.Fold(string(cmp.Or(cfg.Method, Auto))))
	recipe, err := cfg.recipe()
	if err != nil {
		return nil, err
	}
	run, err := cfg.run()
	if err != nil {
		return nil, err
	}
	study, err := encode.Prepare(data, cfg.spec())
	if err != nil {
		return nil, err
	}
	encoded := learn.Data{X: study.X, Y: study.Y, Treated: study.Treated, Binary: study.Outcome.Binary, Arms: study.Members}
	predictor, err := learn.TwoHeads(ctx, run, encoded, recipe)
	if err != nil {
		return nil, err
	}
	m := &Model{contents{Schema: study.Schema, Predictor: predictor, Summary: summarise(cfg, study, run.Steps)}}
	fitted, err := m.predict(ctx, study.X.Rows, study.X.Slice)
	if err != nil {
		return nil, err
	}
	if fitted.firstNotFinite() >= 0 {
		return nil, fmt.Errorf("%w: the model's predictions are not finite; lower the rate, or look for extreme values in the data", ErrDiverged)
	}
	m.contents.Summary.ATE.Value = stat.Mean(fitted.Effect, nil)
	return m, nil
}

func (c Config) run() (*learn.Run, error) {
	if c.Threads < 0 {
		return nil, fmt.Errorf("threads is %d; it must not be negative", c.Threads)
	}
	run := &learn.Run{Seed: c.Seed, Threads: cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), Backend: engine.Choose(c.Backend)}
	if c.Progress != nil {
		run.Report = func(p learn.Progress) { c.Progress(Progress{p.Stage, p.Done, p.Total, Losses(p.Loss)}) }
	}
	engine.AdviseSIMD(run.Backend)
	return run, engine.With(run.Backend, func(*engine.Backend) error { return nil })
}
