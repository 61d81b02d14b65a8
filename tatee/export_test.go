package tatee

import (
	"context"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/table"
)

// AnalysisOnly returns the analysis that Fit gives with the default method, less
// its drivers. It skips the refit to all rows, on which nothing else depends.
func AnalysisOnly(ctx context.Context, data *table.Table, cfg Config) (*Analysis, error) {
	cfg.Method = Auto
	f, auto, err := prepare(data, cfg, cfg.auto)
	if err != nil {
		return nil, err
	}
	if f.questions, err = readQuestions(data, f.study, cfg); err != nil {
		return nil, err
	}
	if err := f.reduce(ctx); err != nil {
		return nil, err
	}
	e, err := f.validateEnsemble(ctx, auto)
	if err != nil {
		return nil, err
	}
	return f.analyse(e, make([][]Driver, f.study.Design.Arms))
}

// Outliers reports whether a fit would name an extreme outcome, and whether it would flag a covariate's tail.
func Outliers(data *table.Table, cfg Config) (outcome, tail bool, err error) {
	cfg.Method = Auto
	study, err := cfg.study(data)
	if err != nil {
		return false, false, err
	}
	for _, covariate := range encode.ToWire(study.Schema).Covariates {
		tail = tail || covariate.Number != nil && covariate.Number.Cuts != nil
	}
	return len(study.Extremes.Rows) > 0, tail, nil
}
