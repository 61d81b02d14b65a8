package learn

import (
	"context"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
)

// sampledModel and sampledLearner learn from a random sample of at most so many rows.
type (
	sampledModel struct {
		outcomeModel
		rows int
	}
	sampledLearner struct {
		Learner
		rows int
	}
)

func (m sampledModel) job(d design.Design) job {
	asMany := d.On(d.Rows[:min(len(d.Rows), m.rows)])
	return job{m.outcomeModel.job(asMany).steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		return m.outcomeModel.job(sampleArms(w.rng, d, m.rows)).fit(ctx, w)
	}}
}

func (m sampledLearner) job(r Regression) job {
	return job{m.Learner.job(r).steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		return m.Learner.job(r.on(sample(w.rng, r.Rows, m.rows))).fit(ctx, w)
	}}
}
