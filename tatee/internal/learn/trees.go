package learn

import (
	"context"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/tatee/internal/trees"
)

// treeRows is the most rows that trees learn from. With more, they take a random sample.
const treeRows = 30_000

// forestJob fits both outcomes with the given numbers of trees. The sweeps fall as the rows grow, to bound the time.
func forestJob(d Data, shared int, own [2]int, sweeps int) job {
	sweeps = min(sweeps, max(sweeps/4, sweeps*5000/d.size()))
	return job{sweeps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		problem := trees.Problem{X: d.X, Y: d.Y, Binary: d.Binary, Arms: d.sample(w.rng, treeRows).Arms, Shared: shared, Own: own, Sweeps: sweeps}
		forest, err := trees.Fit(ctx, problem, w.rng, func(noise float64) { w.report(nets.Losses{Outcome: noise}) })
		if d.Binary {
			const probitToLogit = 1.65
			return formula.Logistic(formula.Sum([]float32{probitToLogit}, formula.Trees(forest))), err
		}
		return formula.Trees(forest), err
	}}
}

// Trees is the base learner that is Bayesian additive regression trees.
type Trees struct{ Count, Sweeps int }

func (m Trees) job(d Data) job {
	return forestJob(d, m.Count, [2]int{}, m.Sweeps).then(func(f *formula.Formula) *formula.Formula {
		return formula.Chain(f, formula.Pick(0))
	})
}
