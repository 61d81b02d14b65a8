package learn

import (
	"context"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Auto stacks a network, trees and a linear model, with weights that
// cross-validation chooses. The same folds give the nuisances for inference.
type Auto struct {
	Network Representation
	Folds   int
	// Target, if not nil, is an orthogonal stage on the stack's predicted outcomes.
	Target *Target
}

// candidate is one way to fit.
type candidate struct {
	name string
	job  func(Data) job
	// refits is the number of further fits, on all rows, if it has weight.
	refits int
}

func (m Auto) outcomeCandidates() []candidate {
	return []candidate{
		{"network", func(d Data) job { return m.Network.job(d, nil) }, 4},
		{"trees", func(d Data) job { return forestJob(d, 150, [2]int{30, 80}, 500) }, 4},
		{"linear", onSample(SLearner{Base: Linear{}, Interactions: true}.job), 1},
	}
}

// onSample fits to a random 100,000 rows if there are more. A linear model gains
// little from the rest, and its copy of them would set the peak of memory.
func onSample(whole func(Data) job) func(Data) job {
	return func(d Data) job {
		return job{whole(d).steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
			return whole(d.sample(w.rng, 100_000)).fit(ctx, w)
		}}
	}
}

var propensityCandidates = []candidate{
	{name: "linear", job: onSample(func(d Data) job { return Linear{}.job(d.assignment()) })},
	{name: "trees", job: func(d Data) job { return Trees{Count: 40, Sweeps: 300}.job(d.assignment()) }},
}

// Stack is candidates that have been cross-fitted and weighed.
type Stack struct {
	Names []string
	// Errors are the candidates' mean squared errors on held-out rows.
	Weights, Errors []float64
	// Held is the blend's prediction for each row, made without that row.
	Held matrix.Matrix
}

// CrossFit is the nuisances of each row, from models that did not see it.
type CrossFit struct {
	Outcomes, Propensity Stack

	data  Data
	folds []fold
}

// CrossFit fits and weighs every candidate.
func (m Auto) CrossFit(ctx context.Context, run *Run, d Data) (c *CrossFit, err error) {
	c = &CrossFit{data: d, folds: d.folds(run.rng("folds", 0), min(m.Folds, len(d.Arms[0]), len(d.Arms[1])))}
	c.Outcomes, err = c.stack(ctx, run, "cross-validating", m.outcomeCandidates(), func(p matrix.Matrix, i int) float32 {
		return p.Row(i)[int(d.Treated[i])] - d.Y[i]
	})
	if err != nil {
		return nil, err
	}
	c.Propensity, err = c.stack(ctx, run, "propensity", propensityCandidates, func(p matrix.Matrix, i int) float32 {
		return p.Data[i] - d.Treated[i]
	})
	return c, err
}

func (c *CrossFit) stack(ctx context.Context, run *Run, stage string, candidates []candidate, miss func(matrix.Matrix, int) float32) (s Stack, err error) {
	var jobs []job
	for _, each := range candidates {
		s.Names = append(s.Names, each.name)
		for _, f := range c.folds {
			jobs = append(jobs, each.job(f.train))
		}
	}
	fitted, err := run.do(ctx, stage, jobs...)
	if err != nil {
		return s, err
	}
	held := make([]matrix.Matrix, len(candidates))
	if err := run.each(ctx, len(held), func(_ context.Context, k int) (err error) {
		held[k], err = outOfFold(c.folds, fitted[k*len(c.folds):])
		return err
	}); err != nil {
		return s, err
	}
	s.Weights, s.Errors = stackWeights(c.data, len(held), func(k, i int) float64 { return float64(miss(held[k], i)) })
	s.Held = blend(s.Weights, held)
	return s, nil
}

// Refit fits the candidates that have weight to all rows, and blends them.
func (m Auto) Refit(ctx context.Context, run *Run, c *CrossFit) (*formula.Formula, error) {
	var jobs []job
	var weights []float32
	for k, each := range m.outcomeCandidates() {
		if w := c.Outcomes.Weights[k]; w > 0 {
			for range each.refits {
				jobs, weights = append(jobs, each.job(c.data)), append(weights, float32(w)/float32(each.refits))
			}
		}
	}
	fitted, err := run.do(ctx, "training", jobs...)
	stack := formula.Sum(weights, fitted...)
	if err != nil || m.Target == nil {
		return stack, err
	}
	stages := Stages{Baseline: stack, data: c.data, outcomes: stack, mu: c.Outcomes.Held, propensity: c.Propensity.Held}
	return stages.Fit(ctx, run, *m.Target)
}

// Fold returns the number of the fold that holds out each row.
func (c *CrossFit) Fold() []int {
	numbers := make([]int, len(c.data.Y))
	for k, f := range c.folds {
		for _, i := range f.held {
			numbers[i] = k
		}
	}
	return numbers
}

// Validate fits an estimator to each fold's training rows of d, which has the
// rows that were cross-fitted, and returns its predictions for those held out.
func (c *CrossFit) Validate(ctx context.Context, run *Run, e Estimator, d Data) (_ matrix.Matrix, err error) {
	defer func() { run.part = "" }()
	folds, fitted := slices.Clone(c.folds), make([]*formula.Formula, len(c.folds))
	for k := range folds {
		d.Arms, run.part = folds[k].train.Arms, fmt.Sprintf("fold %d of %d, ", k+1, len(folds))
		folds[k].train = d
		if fitted[k], err = e.Fit(ctx, run, d); err != nil {
			return matrix.Matrix{}, err
		}
	}
	return outOfFold(folds, fitted)
}

// Fit implements Estimator.
func (m Auto) Fit(ctx context.Context, run *Run, d Data) (*formula.Formula, error) {
	c, err := m.CrossFit(ctx, run, d)
	if err != nil {
		return nil, err
	}
	return m.Refit(ctx, run, c)
}
