package learn

import (
	"context"
	"math"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/tatee/internal/trees"
)

// treeRows is the most rows that trees learn from. With more, they take a random sample.
const treeRows = 30_000

// sweepsFor lowers the sweeps as the rows grow, to bound the time.
func sweepsFor(rows, sweeps int) int { return min(sweeps, max(sweeps/4, sweeps*5000/rows)) }

// Trees is the learner that is Bayesian additive regression trees.
type Trees struct{ Count, Sweeps int }

func (m Trees) job(r Regression) job {
	sweeps := sweepsFor(len(r.Rows), m.Sweeps)
	return job{sweeps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		// Trees would take a cluster's rows for so much evidence, and learn the cluster by heart.
		independent := int(math.Ceil(float64(len(r.Rows)) / max(r.DesignEffect, 1)))
		rows := sample(w.rng, r.Rows, min(independent, treeRows))
		p := trees.Problem{X: r.X, Y: r.Y, Weight: r.Weight, Binary: r.Binary, Rows: rows, Trees: m.Count, Sweeps: sweeps}
		forest, err := trees.Fit(ctx, p, w.rng, func(noise float64) { w.report(nets.Losses{Outcome: noise}) })
		mean := formula.Chain(formula.Trees(forest), formula.Pick(0))
		if r.Binary {
			return formula.Probit(mean), err
		}
		return mean, err
	}}
}
