package learn

import (
	"context"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/tatee/internal/trees"
)

// treeRows is the most rows that trees learn from. With more, they take a random sample.
const treeRows = 30_000

// sweepsFor lowers the sweeps as the rows grow, to bound the time.
func sweepsFor(rows, sweeps int) int { return min(sweeps, max(sweeps/4, sweeps*5000/rows)) }

// fitTrees returns the mean of each of the problem's outputs.
func fitTrees(ctx context.Context, w worker, p trees.Problem) (*formula.Formula, error) {
	forests, err := trees.Fit(ctx, p, w.rng, func(noise float64) { w.report(nets.Losses{Outcome: noise}) })
	if err != nil {
		return nil, err
	}
	var pairs []*formula.Formula
	for _, forest := range forests {
		pairs = append(pairs, formula.Trees(forest))
	}
	outputs := formula.Chain(formula.Join(pairs...), formula.First(len(p.Rows)))
	if p.Binary {
		return formula.Probit(outputs), nil
	}
	return outputs, nil
}

// Trees is the learner that is Bayesian additive regression trees.
type Trees struct{ Count, Sweeps int }

func (m Trees) job(r Regression) job {
	sweeps := sweepsFor(len(r.Rows), m.Sweeps)
	return job{sweeps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		// Trees would take a cluster's rows for so much evidence, and learn the cluster by heart.
		independent := int(math.Ceil(float64(len(r.Rows)) / max(r.DesignEffect, 1)))
		rows := sample(w.rng, r.Rows, min(independent, treeRows))
		return fitTrees(ctx, w, trees.Problem{X: r.X, Y: r.Y, Weight: r.Weight, Binary: r.Binary, Rows: [][]int{rows}, Shared: m.Count, Sweeps: sweeps})
	}}
}

// armTrees is the outcome model that is a sum of trees for all arms, and of more for each arm alone.
type armTrees struct{ shared, control, treatment, sweeps int }

func (m armTrees) job(d design.Design) job {
	sweeps := sweepsFor(len(d.Rows), m.sweeps)
	return job{sweeps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		d := sampleArms(w.rng, d, treeRows)
		own := slices.Repeat([]int{m.treatment}, d.Arms)
		own[control] = m.control
		r := outcomeRegression(d)
		return fitTrees(ctx, w, trees.Problem{X: r.X, Y: r.Y, Weight: r.Weight, Binary: r.Binary, Rows: d.ByArm(), Shared: m.shared, Own: own, Sweeps: sweeps})
	}}
}
