package tatee

import (
	"context"

	"github.com/tatee-go/tatee/tatee/table"
)

// CrossFitted is the rows that a fit would use, each with its fold and with
// nuisances from models that saw only the other folds. It is what is needed to
// score a model without ground truth.
type CrossFitted struct {
	// Rows are the table's, counted from 0. The other slices have an entry for each.
	Rows, Fold []int
	// Treated is 0 or 1, and Y the outcome as the default sees it, in its own units.
	Treated, Y           []float64
	Mu0, Mu1, Propensity []float64
}

// CrossFit cross-fits the outcome and propensity models of [Auto]. Of cfg it
// ignores the method and its settings.
func CrossFit(ctx context.Context, data *table.Table, cfg Config) (*CrossFitted, error) {
	cfg = cfg.Question()
	cfg.Method = Auto
	if err := cfg.check(); err != nil {
		return nil, err
	}
	f, auto, err := prepare(data, cfg, cfg.auto)
	if err != nil {
		return nil, err
	}
	cross, err := auto.CrossFit(ctx, &f.run, dataOf(f.study))
	if err != nil {
		return nil, err
	}
	c := &CrossFitted{Rows: f.study.Rows}
	for _, r := range (evidence{f.study, cross, cross.Outcomes.Held}).sample(f.study.Outcome).Rows {
		c.Fold, c.Treated, c.Y = append(c.Fold, r.Fold), append(c.Treated, r.Treated), append(c.Y, r.Y)
		c.Mu0, c.Mu1, c.Propensity = append(c.Mu0, r.Mu[0]), append(c.Mu1, r.Mu[1]), append(c.Propensity, r.Propensity)
	}
	return c, nil
}
