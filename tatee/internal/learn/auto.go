package learn

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
)

// Auto is an ensemble of a network, trees and a linear model, with weights that
// cross-validation chooses. The same folds give the nuisances for inference.
type Auto struct {
	Network Representation
	Folds   int
	// Target, if not nil, is an orthogonal stage on the ensemble's predicted outcomes.
	Target *Target
}

// member is a candidate for the outcome model.
type member struct {
	name  string
	model outcomeModel
	// brief is the model with less training, for sequential validation.
	brief outcomeModel
	// refits is the number of fits to all rows that are averaged, if it has weight.
	refits int
}

// briefShare is the share of its training that a brief model gets.
const briefShare = 0.25

func (m Auto) members() []member {
	briefNetwork := m.Network
	briefNetwork.Share = briefShare
	forest := armTrees{shared: 150, control: 30, treatment: 80, sweeps: 500}
	briefForest := forest
	briefForest.sweeps = int(briefShare * float64(forest.sweeps))
	linear := sampledModel{SLearner{Base: Linear{}, Interactions: true}, linearRows}
	return []member{
		{"network", m.Network, briefNetwork, 4},
		{"trees", forest, briefForest, 4},
		{"linear", linear, sampledModel{linear.outcomeModel, briefShare * linearRows}, 1},
	}
}

// propensityLearners returns the candidates for the propensity, on so many inputs.
// A bend that both it and the outcome model miss biases every average, so one has squares, if that is cheap.
func propensityLearners(inputs int) []Learner {
	learners := []Learner{Constant{}, sampledLearner{Linear{}, linearRows}, Trees{Count: 40, Sweeps: 300}}
	if inputs <= 100 {
		learners = append(learners, sampledLearner{Quadratic{}, linearRows / 10})
	}
	return learners
}

// linearRows is the most rows that Auto's linear models learn from. They gain
// little from more, and their copy of them would set the peak of memory.
const linearRows = 100_000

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
	return job{m.outcomeModel.job(d).steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		return m.outcomeModel.job(sampleArms(w.rng, d, m.rows)).fit(ctx, w)
	}}
}

func (m sampledLearner) job(r Regression) job {
	return job{m.Learner.job(r).steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		return m.Learner.job(r.on(sample(w.rng, r.Rows, m.rows))).fit(ctx, w)
	}}
}

// CrossFit returns the ensemble's nuisances.
func (m Auto) CrossFit(ctx context.Context, run *Run, d design.Design) (*Nuisances, error) {
	models := nuisanceModels{propensity: propensityLearners(d.X.Cols)}
	for _, each := range m.members() {
		models.outcomes = append(models.outcomes, each.model)
	}
	return crossFit(ctx, run, d, models, m.Folds)
}

// Candidate is an outcome model's standing in the ensemble.
type Candidate struct {
	Name string `json:"name"`
	// Error is its root mean squared error on out-of-fold rows.
	Error  float64 `json:"error"`
	Weight float64 `json:"weight"`
}

// Candidates weighs the outcome models of the nuisances that CrossFit gave, over all rows.
func (m Auto) Candidates(d design.Design, n *Nuisances) (candidates []Candidate) {
	const leastWeight = 0.05 // a candidate with less is not worth its time in prediction
	products := outcomeProducts(d, n.candidates, d.Rows)
	weights, meanSquares := products.bestWeights(0), products.meanSquares()
	for k, w := range weights {
		if w < leastWeight {
			weights[k] = 0
		}
	}
	for k, each := range m.members() {
		candidates = append(candidates, Candidate{each.name, math.Sqrt(meanSquares[k]), weights[k] / floats.Sum(weights)})
	}
	return candidates
}

// Refit fits the candidates that have weight to all rows, and blends them.
func (m Auto) Refit(ctx context.Context, run *Run, d design.Design, n *Nuisances) (*formula.Formula, error) {
	var jobs []job
	var weights []float32
	members := m.members()
	for k, c := range m.Candidates(d, n) {
		if c.Weight == 0 {
			continue
		}
		for range members[k].refits {
			jobs, weights = append(jobs, members[k].model.job(d)), append(weights, float32(c.Weight)/float32(members[k].refits))
		}
	}
	fitted, err := run.do(ctx, "training", jobs...)
	ensemble := formula.Sum(weights, fitted...)
	if err != nil || m.Target == nil {
		return ensemble, err
	}
	stages := Stages{Baseline: ensemble, design: d, outcomes: ensemble, nuisances: n}
	return stages.Fit(ctx, run, *m.Target)
}

// Fit implements Estimator.
func (m Auto) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	n, err := m.CrossFit(ctx, run, d)
	if err != nil {
		return nil, err
	}
	return m.Refit(ctx, run, d, n)
}
