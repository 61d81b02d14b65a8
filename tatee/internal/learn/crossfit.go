package learn

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/splines"
)

// nuisanceModels are the candidates for each nuisance. Those of one nuisance are blended.
type nuisanceModels struct {
	outcomes   []outcomeModel
	propensity []Learner
}

// Nuisances are each row's expected outcomes and propensities, from models that saw none of its fold.
type Nuisances struct {
	Folds design.Folds
	// Outcomes and Propensity have a column for each arm. Propensity is empty if the design has it.
	Outcomes, Propensity matrix.Matrix

	// candidates has each outcome model's own Outcomes, and fits has its fit for each fold.
	candidates []matrix.Matrix
	fits       [][]*formula.Formula
	// propensities has each fold's blend of the propensity learners.
	propensities []*formula.Formula

	// These are Auto's.
	confounders confounders
	chains      []*splines.Posterior
	standing    standing
}

// crossFit predicts each fold from the others (Chernozhukov et al., 2018).
func crossFit(ctx context.Context, run *Run, stage string, d design.Design, models nuisanceModels, folds int) (*Nuisances, error) {
	n := &Nuisances{Folds: d.Folds(run.rng("folds", 0), folds)}
	if d.Propensity != nil {
		models.propensity = nil
	}
	var jobs []job
	for _, learner := range models.propensity {
		for k := range n.Folds.Count {
			jobs = append(jobs, propensityJob(learner, d.On(n.Folds.Outside(k))))
		}
	}
	for _, model := range models.outcomes {
		for k := range n.Folds.Count {
			jobs = append(jobs, model.job(d.On(n.Folds.Outside(k))))
		}
	}
	fitted, err := run.do(ctx, stage, jobs...)
	if err != nil {
		return nil, err
	}

	fits := slices.Collect(slices.Chunk(fitted, n.Folds.Count))
	outOfFold := newPredictions(d, len(fits))
	if err := predictFolds(ctx, run, d, n.Folds, fits, outOfFold); err != nil {
		return nil, err
	}
	propensities := len(models.propensity)
	if propensities > 0 {
		n.Propensity, n.propensities = blendPropensities(d, n.Folds, outOfFold[:propensities], fits[:propensities])
	}
	n.candidates, n.fits = outOfFold[propensities:], fits[propensities:]
	if len(n.candidates) > 0 {
		n.Outcomes = blendOutcomes(d, n.Folds, n.candidates)
	}
	return n, nil
}

// newPredictions returns room for so many models' predictions of every arm.
func newPredictions(d design.Design, models int) []matrix.Matrix {
	predictions := make([]matrix.Matrix, models)
	for model := range predictions {
		predictions[model] = matrix.New(d.X.Rows, d.Arms)
	}
	return predictions
}

// predictFolds applies each model's fit for each fold, unless that is nil, to the fold's rows.
func predictFolds(ctx context.Context, run *Run, d design.Design, folds design.Folds, fits [][]*formula.Formula, predictions []matrix.Matrix) error {
	return run.each(ctx, len(fits)*folds.Count, func(_ context.Context, k int) error {
		model, fold := k/folds.Count, k%folds.Count
		if fits[model][fold] == nil {
			return nil
		}
		return predictInto(&predictions[model], fits[model][fold], d.X, folds.In(fold))
	})
}

// propensityJob fits each arm's chance. With two arms that is one classification.
// With more, each arm is set against the rest, and the chances need not add up to 1.
func propensityJob(learner Learner, d design.Design) job {
	if d.Arms == 2 {
		bothArms := formula.Affine([]float32{1, 0}, -1, 1) // 1 − π and π
		return learner.job(armRegression(d, 1)).then(func(f *formula.Formula) *formula.Formula { return formula.Chain(f, bothArms) })
	}
	var jobs []job
	for arm := range d.Arms {
		jobs = append(jobs, learner.job(armRegression(d, arm)))
	}
	return joined(jobs)
}

// Scores returns the doubly robust scores of the outcomes y. restore puts a predicted outcome in their units.
func (n *Nuisances) Scores(d design.Design, y []float64, restore func(float32) float64) *infer.Scores {
	s := infer.Scores{Sample: d.Sample, Fold: n.Folds.Of, Propensity: d.Propensity, Clip: infer.Clip{Bound: d.PropensityBound()}}
	s.Y, s.Mu = y, make([]float64, len(n.Outcomes.Data))
	for k, v := range n.Outcomes.Data {
		s.Mu[k] = restore(v)
	}
	if s.Propensity == nil {
		s.Propensity = make([]float64, len(n.Propensity.Data))
		for _, i := range d.Rows {
			chances := s.Propensity[i*d.Arms:][:d.Arms]
			for arm, v := range n.Propensity.Row(i) {
				chances[arm] = max(float64(v), 0)
			}
			floats.Scale(1/max(floats.Sum(chances), 1e-12), chances)
		}
	}
	return s.Select(d.Rows)
}
