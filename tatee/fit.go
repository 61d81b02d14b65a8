package tatee

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/design"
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
	model, _, err := fit(ctx, data, cfg)
	return model, err
}

// FitWithScores is [Fit] with an analysis. It also returns the scores on which that rests.
func FitWithScores(ctx context.Context, data *table.Table, cfg Config) (*Model, *Scores, error) {
	cfg.Analyse = true
	return fit(ctx, data, cfg)
}

func fit(ctx context.Context, data *table.Table, cfg Config) (*Model, *Scores, error) {
	cfg.Method = cfg.method()
	f, estimator, err := prepare(data, cfg, cfg.estimator)
	if err != nil {
		return nil, nil, err
	}
	if cfg.analysed() {
		if f.questions, err = readQuestions(data, f.study, cfg); err != nil {
			return nil, nil, err
		}
	}
	if cfg.Preset == "" {
		f.table = nil // nothing reads it again, and it is large
	}
	if err := f.reduce(ctx); err != nil {
		return nil, nil, err
	}
	if auto, isAuto := estimator.(learn.Auto); isAuto {
		return f.ensemble(ctx, auto)
	}
	predictor, err := estimator.Fit(ctx, &f.run, f.study.Design)
	if err != nil {
		return nil, nil, err
	}
	return f.model(ctx, predictor, estimator)
}

// ensemble fits the default method. Without a target, the folds that weigh it are the ones that its analysis needs.
func (f *fitting) ensemble(ctx context.Context, auto learn.Auto) (*Model, *Scores, error) {
	var (
		e      *evidence
		fitted learn.Ensemble
		err    error
	)
	if d := f.study.Design; auto.Target == nil {
		auto.Plan(&f.run, d)
		if e, err = f.validateEnsemble(ctx, auto); err == nil {
			fitted, err = auto.Refit(ctx, &f.run, d, e.nuisances)
		}
	} else if fitted, err = auto.FitEnsemble(ctx, &f.run, d); err == nil {
		e, err = f.validate(ctx, auto)
	}
	if err != nil {
		return nil, nil, err
	}
	model, err := f.finish(ctx, fitted.Outcomes, e)
	if err != nil {
		return nil, nil, err
	}
	model.draws = fitted.Draws
	return model, e.scores, nil
}

// fitting is a fit under way.
type fitting struct {
	cfg   Config
	table *table.Table
	study *encode.Study
	run   learn.Run
	// questions are read only for an analysis.
	questions questions
	reduction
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
	if f.study, err = cfg.study(data); err != nil {
		return f, learner, err
	}
	learner, err = build(f.study.Design.X.Cols)
	return f, learner, err
}

// study encodes the data for the Config's method.
func (c Config) study(data *table.Table) (*encode.Study, error) {
	study, err := encode.Prepare(data, c.Roles, c.scaling())
	if err != nil {
		return nil, err
	}
	labels := study.Schema.Arms.Labels
	return study, cmp.Or(c.checkArms(labels), c.Goal.check(len(labels)-1))
}

// model wraps what the estimator fitted, with an analysis and its scores if one is asked for.
func (f *fitting) model(ctx context.Context, predictor *formula.Formula, estimator learn.Estimator) (*Model, *Scores, error) {
	if !f.cfg.analysed() {
		model, err := f.finish(ctx, predictor, nil)
		return model, nil, err
	}
	e, err := f.validate(ctx, estimator)
	if err != nil {
		return nil, nil, err
	}
	model, err := f.finish(ctx, predictor, e)
	return model, e.scores, err
}

var errNotFinite = fmt.Errorf("%w: the model's predictions are not finite; lower the rate, or look for extreme values in the data", ErrDiverged)

// finish checks the predictor on training rows, and describes it. The evidence is nil if there is to be no analysis.
func (f *fitting) finish(ctx context.Context, predictor *formula.Formula, e *evidence) (*Model, error) {
	m := &Model{schema: f.study.Schema, predictor: predictor, summary: summarise(f.cfg, f.study, f.run.Steps)}
	if f.cfg.Preset != "" { // the papers take predictions as they come
		m.schema.Outcome.Lowest, m.schema.Outcome.Highest = nil, nil
	}
	x, rows := f.study.Design.X, f.study.Design.Rows
	if e != nil {
		rows = evenlySpaced(x.Rows, 1000) // the analysis has predicted every row
		x = x.Select(rows)
	}
	fitted, err := m.predict(ctx, x.Rows, x.Slice)
	if err != nil {
		return nil, err
	}
	if fitted.firstNotFinite() >= 0 {
		return nil, errNotFinite
	}
	if f.cfg.Method != Auto && f.slopes == nil {
		collapse, err := m.collapse(f.study, fitted.Effect)
		if err != nil {
			return nil, err
		}
		m.summary.Notices = slices.Concat(m.summary.Notices, failedTraining(f.study, rows, fitted), collapse)
	}
	if e == nil {
		f.averagePredictions(&m.summary, fitted)
		return m, nil
	}

	drivers, err := m.drivers(ctx, f.study.Design.X, f.cfg.Seed)
	if err != nil {
		return nil, err
	}
	if m.analysis, err = f.analyse(e, drivers); err != nil {
		return nil, err
	}
	for k, contrast := range m.analysis.Each() {
		m.summary.setHeadline(k, contrast.Estimand, contrast.Headline())
		m.summary.Notices = slices.Concat(m.summary.Notices, contrast.notices(m.summary.Rows, f.study))
	}
	return m, nil
}

// averagePredictions gives each treatment its mean predicted effect. The model learnt from
// winsorised outcomes, so what was taken from each arm's mean is put back.
func (f *fitting) averagePredictions(s *Summary, fitted *Prediction) {
	d, extremes := f.study.Design, f.study.Extremes
	if f.slopes != nil { // whose design has other weights, and arms of its own
		s.setHeadline(0, "", Estimate{Value: stat.Mean(fitted.Effect, f.slopes.Partial.Weight)})
		return
	}
	excess, shares, total := make([]float64, d.Arms), d.Shares(), floats.Sum(d.Weight)
	for k, i := range extremes.Rows {
		excess[d.Arm[i]] += extremes.Excess[k] * d.Weight[i] / (shares[d.Arm[i]] * total)
	}
	for k, arm := range f.study.Schema.Arms.Treatments() {
		mean := stat.Mean(fitted.Treatments[k].Effect, d.Weight)
		s.setHeadline(k, "", Estimate{Value: mean + excess[arm] - excess[design.Control]})
		if len(extremes.Rows) > 0 {
			s.Notices = append(slices.Clip(s.Notices), extremesNotice(f.study, fitted.Treatments[k].Arm, Estimate{Value: mean}))
		}
	}
}

func (c Config) run() (learn.Run, error) {
	if c.Threads < 0 {
		return learn.Run{}, fmt.Errorf("threads is %d; it must not be negative", c.Threads)
	}
	run := learn.Run{Seed: c.Seed, Threads: cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), Backend: engine.Choose(c.Backend), Report: c.Progress}
	engine.AdviseSIMD(run.Backend)
	return run, engine.With(run.Backend, func(*engine.Backend) error { return nil })
}
