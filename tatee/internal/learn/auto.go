package learn

import (
	"context"
	"math"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
)

// Auto is Bayesian causal splines, blended with a network, a linear model and a constant
// effect where out-of-fold rows show that those help. The same folds give the nuisances for inference.
type Auto struct {
	Network Representation
	// AlwaysNetwork trains the network even where the splines find little variation in the effect.
	AlwaysNetwork bool
	// Rough cross-fits with short chains and no network, which is enough to compare models by.
	Rough bool
	// Folds, if not 0, replaces the number that suits the table.
	Folds int
	// Target, if not nil, is an orthogonal stage on the ensemble's predicted outcomes.
	Target *Target
}

// The outcome models, in the order of a [Nuisances]' candidates.
const (
	bySplines = iota
	// byRival is a network or, under an instrument, [asTreated].
	byRival
	byLinear
	outcomeModels
)

// CrossFit returns the ensemble's nuisances.
func (m Auto) CrossFit(ctx context.Context, run *Run, d design.Design) (*Nuisances, error) {
	b := foldBudget(len(d.Rows))
	if m.Rough {
		b = roughBudget(len(d.Rows))
	}
	n, err := crossFit(ctx, run, propensityStage, d, nuisanceModels{propensity: propensityLearners(d, b)}, m.folds(d))
	if err != nil {
		return nil, err
	}
	if n.confounders, err = newConfounders(d, n); err != nil {
		return nil, err
	}
	var tasks []foldTask
	for k := range n.Folds.Count {
		tasks = append(tasks, foldTask{k, d.On(n.Folds.Outside(k))})
	}
	fits, err := m.fitFolds(ctx, run, outcomeStage, n, tasks, b)
	if err != nil {
		return nil, err
	}
	n.fits, n.chains, n.candidates = fits.formulas, fits.chains, newPredictions(d, outcomeModels)
	if err := n.predictCandidates(ctx, run, d, n.fits); err != nil {
		return nil, err
	}
	n.Outcomes = blendOutcomes(d, n.Folds, n.candidates)
	n.standing = n.weigh(d)
	return n, nil
}

// Ensemble is a fitted Auto.
type Ensemble struct {
	// Outcomes gives each arm's expected outcome.
	Outcomes *formula.Formula
	// Draws gives them under each of some draws from the splines' posterior, one draw after another.
	Draws *formula.Formula
}

// Refit fits the candidates that have weight to all rows, and blends them.
func (m Auto) Refit(ctx context.Context, run *Run, d design.Design, n *Nuisances) (e Ensemble, err error) {
	const mostRivals, keptDraws = 4, 50
	chains, weights := n.chains[:min(len(n.chains), mostChains)], n.standing.weights
	b := finalBudget(len(d.Rows), len(chains))
	posterior := n.confounders.splinesFor(0, b.splines)
	jobs := posterior.jobs(d, chains...)
	// shares are those of the jobs after the chains. A rival with under half the weight gets fewer fits.
	var shares []float32
	rivals := min(math.Ceil(2*mostRivals*weights[byRival]), mostRivals)
	for range int(rivals) {
		jobs, shares = append(jobs, m.rival(d, b).job(d)), append(shares, float32(weights[byRival]/rivals))
	}
	if weights[byLinear] > 0 {
		jobs, shares = append(jobs, linearModel(b).job(d)), append(shares, float32(weights[byLinear]))
	}
	fitted, err := run.do(ctx, trainingStage, jobs...)
	if err != nil {
		return e, err
	}
	shrunk, err := shrink(posterior.mean(), d, weights[bySplines], weights[byConstant])
	if err != nil {
		return e, err
	}
	shares = append(shares, float32(weights[bySplines]+weights[byConstant]))
	e = Ensemble{weighted(shares, append(fitted[len(chains):], shrunk)), posterior.draws(keptDraws)}
	if m.Target != nil {
		stages := Stages{Baseline: e.Outcomes, design: d, outcomes: e.Outcomes, nuisances: n}
		e.Outcomes, err = stages.Fit(ctx, run, *m.Target)
	}
	return e, err
}

// FitEnsemble is CrossFit and then Refit.
func (m Auto) FitEnsemble(ctx context.Context, run *Run, d design.Design) (Ensemble, error) {
	n, err := m.CrossFit(ctx, run, d)
	if err != nil {
		return Ensemble{}, err
	}
	return m.Refit(ctx, run, d, n)
}

// Fit implements Estimator.
func (m Auto) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	e, err := m.FitEnsemble(ctx, run, d)
	return e.Outcomes, err
}
