package tatee

import (
	"context"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/learn"
)

// evidence is what an analysis rests on.
type evidence struct {
	// study is encoded as the default is, whatever the method's preset.
	study      *encode.Study
	nuisances  *learn.Nuisances
	scores     *Scores
	candidates []Candidate
	// validation is the method's own predictions.
	validation learn.Validation
	reduction
}

// crossFit is the one way from a study to its scores.
func (f *fitting) crossFit(ctx context.Context, auto learn.Auto, study *encode.Study) (*evidence, error) {
	run, d, outcome := &f.run, study.Design, study.Schema.Outcome
	nuisances, err := auto.CrossFit(ctx, run, d)
	if err != nil {
		return nil, err
	}
	e := &evidence{study: study, nuisances: nuisances, candidates: nuisances.Candidates(), reduction: f.reduction}
	e.scores = &Scores{
		Scores:    nuisances.Scores(d, d.Y, outcome.Restore),
		TableRows: study.TableRows, Labels: study.Schema.Arms.Labels, Categorical: study.Schema.Covariates.Categorical(),
		Data: summarise(Config{Method: Auto, Seed: run.Seed}, study, 0),
	}
	if !allFinite(e.scores.Mu) || !allFinite(e.scores.Propensity) {
		return nil, errNotFinite
	}
	if f.slopes != nil { // the candidates' errors are then in no unit of the user's
		e.scores.Scores, e.candidates = f.slopes.Scores(e.scores.Scores), nil
	}
	for k := range e.candidates {
		e.candidates[k].Error *= outcome.Scale
	}
	return e, nil
}

// forNuisances returns the Config of the default method for the same question.
func (c Config) forNuisances() Config {
	return Config{
		Roles: c.Roles, KeepTails: c.KeepTails, Method: Auto, Folds: c.Folds,
		Seed: c.Seed, Threads: c.Threads, Backend: c.Backend, Progress: c.Progress,
	}
}

// validateEnsemble returns the evidence of the ensemble, which is its own source of nuisances.
func (f *fitting) validateEnsemble(ctx context.Context, auto learn.Auto) (*evidence, error) {
	e, err := f.crossFit(ctx, auto, f.study)
	if err != nil {
		return nil, err
	}
	e.validation, err = auto.Validate(ctx, &f.run, f.study.Design, e.nuisances)
	return e, err
}

// validate cross-fits the default's nuisances, and then fits the estimator over the same folds.
func (f *fitting) validate(ctx context.Context, estimator learn.Estimator) (_ *evidence, err error) {
	cfg, study := f.cfg.forNuisances(), f.study
	if f.cfg.Preset != "" {
		if study, err = cfg.study(f.table); err != nil {
			return nil, err
		}
	}
	auto, err := cfg.auto(study.Design.X.Cols)
	if err != nil {
		return nil, err
	}
	e, err := f.crossFit(ctx, auto, study)
	if err != nil {
		return nil, err
	}
	e.validation, err = learn.Validate(ctx, &f.run, estimator, f.study.Design, e.nuisances.Folds)
	return e, err
}
