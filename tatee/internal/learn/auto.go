package learn

import (
	"context"
	"math"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/splines"
)

// Auto is Bayesian causal splines, blended with a network, a linear model and a constant
// effect where out-of-fold rows show that those help. The same folds give the nuisances for inference.
type Auto struct {
	Network Representation
	// AlwaysNetwork trains the network even where the splines find little variation in the effect.
	AlwaysNetwork bool
	Folds         int
	// Target, if not nil, is an orthogonal stage on the ensemble's predicted outcomes.
	Target *Target
}

// The outcome models, in the order of a [Nuisances]' candidates.
const (
	bySplines = iota
	byNetwork
	byLinear
	outcomeModels
)

// budget is how much work Auto's models get, in one part of a fit.
type budget struct {
	splines splines.Effort
	chains  int
	// networkShare is the share of its training that a network gets.
	networkShare float64
	// networkRows and linearRows are the most rows that those learn from.
	networkRows, linearRows int
}

// foldBudget is that of cross-fitting, on a table of so many rows. A score's bias is the product of
// two models' errors, and must fall faster than its standard error. So their rows grow with the table.
func foldBudget(rows int) budget {
	most := max(24_000, rows/16)
	return budget{splines.Effort{Sweeps: 100, Draws: 16, MostRows: most}, 1, 1, 2 * most, linearRows}
}

// briefBudget is that of sequential validation.
func briefBudget(rows int) budget {
	b := foldBudget(rows)
	b.splines.Sweeps, b.networkShare, b.linearRows = 60, 0.25, linearRows/4
	return b
}

// finalBudget is that of the model that is kept. Where the effect plainly varies in a small
// table, a chain can stay near one of several explanations. So there are more chains.
func finalBudget(rows int, varies bool) budget {
	const draws = 96
	chains := 4
	if rows > 20_000 {
		chains = 2
	} else if varies {
		chains = 6
	}
	return budget{splines.Effort{Sweeps: 240, Draws: draws / chains, MostRows: 2_000_000}, chains, 1, 500_000, linearRows}
}

// linearRows is the most rows that Auto's linear models learn from. They gain
// little from more, and their copy of them would set the peak of memory.
const linearRows = 100_000

func (m Auto) network(b budget) outcomeModel {
	network := m.Network
	network.Share = b.networkShare
	return sampledModel{network, b.networkRows}
}

func linearModel(b budget) outcomeModel {
	return sampledModel{SLearner{Base: Linear{}, Interactions: true}, b.linearRows}
}

func propensityEffort(rows int) splines.Effort {
	effort := foldBudget(rows).splines
	effort.Sweeps = 80
	return effort
}

// propensityLearners returns the candidates for the propensity.
// A slight bend that both it and the outcome model miss biases every average, so one has squares, if that is cheap.
func propensityLearners(d design.Design) []Learner {
	learners := []Learner{Constant{}, sampledLearner{Linear{}, linearRows}, splineLearner{propensityEffort(len(d.Rows))}}
	if d.X.Cols <= 100 {
		learners = append(learners, sampledLearner{Quadratic{}, linearRows / 10})
	}
	return learners
}

// CrossFit returns the ensemble's nuisances.
func (m Auto) CrossFit(ctx context.Context, run *Run, d design.Design) (*Nuisances, error) {
	n, err := crossFit(ctx, run, propensityStage, d, nuisanceModels{propensity: propensityLearners(d)}, m.Folds)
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
	if n.fits, err = m.fitFolds(ctx, run, outcomeStage, n, tasks, foldBudget(len(d.Rows))); err != nil {
		return nil, err
	}
	if n.candidates, err = predictCandidates(ctx, run, d, n.Folds, n.fits); err != nil {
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
	const mostNetworks = 4
	b, weights := finalBudget(len(d.Rows), n.hasNetwork()), n.standing.weights
	posterior := n.confounders.splinesFor(0, b.splines)
	jobs := posterior.jobs(d, b.chains)
	var shares []float32 // of the jobs after the chains
	networks := math.Ceil(mostNetworks * weights[byNetwork])
	for range int(networks) {
		jobs, shares = append(jobs, m.network(b).job(d)), append(shares, float32(weights[byNetwork]/networks))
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
	e = Ensemble{weighted(append(shares, float32(weights[bySplines]+weights[byConstant])), append(fitted[b.chains:], shrunk)), posterior.draws(2)}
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
