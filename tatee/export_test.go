package tatee

import (
	"context"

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
	e, err := f.validateEnsemble(ctx, auto)
	if err != nil {
		return nil, err
	}
	return f.analyse(e)
}
