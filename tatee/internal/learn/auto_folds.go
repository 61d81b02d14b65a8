package learn

import (
	"context"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/splines"
)

// foldTask asks for models that predict a fold, from the rows in use of a design.
type foldTask struct {
	fold int
	from design.Design
}

// leastSignal is the splines' signal to error above which a network is trained. A network
// does not shrink an effect's variation, so it gets weight only where that variation is plain.
const leastSignal = 2

// foldFits are the outcome models of some folds.
type foldFits struct {
	// formulas has each model's fit for each fold. That is nil if the fold has no task, or needs no rival.
	formulas [][]*formula.Formula
	// chains are those of the splines.
	chains []*splines.Posterior
}

// fitFolds does the tasks. Their own rows decide whether a network is needed, so no row's outcome bears on its own prediction.
func (m Auto) fitFolds(ctx context.Context, run *Run, stage string, n *Nuisances, tasks []foldTask, b budget) (out foldFits, _ error) {
	const probeRows = 256
	var posteriors []*causalSplines
	var jobs, linearJobs []job
	for _, t := range tasks {
		posterior := n.confounders.splinesFor(t.fold, b.splines)
		posteriors, jobs = append(posteriors, posterior), append(jobs, posterior.jobs(t.from, nil)...)
		linearJobs = append(linearJobs, linearModel(b).job(t.from))
	}
	linear, err := run.do(ctx, stage, append(linearJobs, jobs...)...)
	if err != nil {
		return out, err
	}

	fits := make([][]*formula.Formula, outcomeModels)
	for model := range fits {
		fits[model] = make([]*formula.Formula, n.Folds.Count)
	}
	var rivalJobs []job
	var rivalFolds []int
	for k, t := range tasks {
		fits[bySplines][t.fold], fits[byLinear][t.fold] = posteriors[k].mean(), linear[k]
		out.chains = append(out.chains, posteriors[k].chains...)
		signal, err := posteriors[k].signalToError(t.from.X.Select(spaced(t.from.Rows, probeRows)))
		if err != nil {
			return out, err
		}
		// Weights that are precisions are very uneven, and a network learns badly from them.
		suitsNetwork := signal > leastSignal && t.from.Efficiency == 0
		if m.AlwaysNetwork || b.networkShare > 0 && (suitsNetwork || canCompareAsTreated(t.from)) {
			rivalJobs, rivalFolds = append(rivalJobs, m.rival(t.from, b).job(t.from)), append(rivalFolds, t.fold)
		}
	}
	run.replan(stage+rivalStage, rivalWork(rivalJobs, run.Threads))
	rivals, err := run.do(ctx, stage+rivalStage, rivalJobs...)
	for k, fold := range rivalFolds {
		fits[byRival][fold] = rivals[k]
	}
	out.formulas = fits
	return out, err
}

// spaced returns at most so many of the items, evenly spaced.
func spaced[T any](items []T, most int) []T {
	some := make([]T, min(len(items), most))
	for k := range some {
		some[k] = items[k*len(items)/len(some)]
	}
	return some
}

// predictCandidates replaces the candidates' predictions of the folds that have fits. The splines stand in for a rival that was not trained.
func (n *Nuisances) predictCandidates(ctx context.Context, run *Run, d design.Design, fits [][]*formula.Formula) error {
	if err := predictFolds(ctx, run, d, n.Folds, fits, n.candidates); err != nil {
		return err
	}
	for k, rival := range fits[byRival] {
		if rival == nil && fits[bySplines][k] != nil {
			for _, i := range n.Folds.In(k) {
				copy(n.candidates[byRival].Row(i), n.candidates[bySplines].Row(i))
			}
		}
	}
	return nil
}
