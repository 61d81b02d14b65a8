package learn

import (
	"context"
	"fmt"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Validation is each row's outcomes as an estimator predicts them without that row's fold.
type Validation struct {
	Outcomes matrix.Matrix
	// Sequential lists the rows that were predicted from earlier folds alone (Wager, 2024).
	// The first fold is not among them, nor any with too few rows before it.
	Sequential []int
}

// firstSequential returns the first fold with enough of each arm before it to learn from.
func firstSequential(d design.Design, folds design.Folds) int {
	k := 1
	for k < folds.Count && lacksAnArm(d.On(folds.Before(k))) {
		k++
	}
	return k
}

// Validate fits an estimator once for each fold.
func Validate(ctx context.Context, run *Run, e Estimator, d design.Design, folds design.Folds) (v Validation, err error) {
	defer func() { run.part = "" }()
	first := firstSequential(d, folds)
	v.Sequential = folds.From(first)
	for k := range folds.Count {
		run.part = fmt.Sprintf("fold %d of %d, ", k+1, folds.Count)
		rows := folds.Outside(k)
		if k >= first {
			rows = folds.Before(k)
		}
		f, err := e.Fit(ctx, run, d.On(rows))
		if err != nil {
			return v, err
		}
		if err := predictInto(&v.Outcomes, f, d.X, folds.In(k)); err != nil {
			return v, err
		}
	}
	return v, nil
}

// Validate is the function of that name for the ensemble, which gave the nuisances.
// Cross-fitting has already predicted the last fold from those before it. The folds
// between get brief models. Each fold's blend is the best on the earlier ones.
//
// It uses up the nuisances' predictions, which are large, so take their scores first.
func (m Auto) Validate(ctx context.Context, run *Run, d design.Design, n *Nuisances) (Validation, error) {
	folds := n.Folds
	first, last := firstSequential(d, folds), folds.Count-1
	var tasks []foldTask
	for k := first; k < last; k++ {
		tasks = append(tasks, foldTask{k, d.On(folds.Before(k))})
	}
	fits, err := m.fitFolds(ctx, run, validationStage, n, tasks, briefBudget(len(d.Rows)))
	if err != nil {
		return Validation{}, err
	}
	if err := n.predictCandidates(ctx, run, d, fits.formulas); err != nil {
		return Validation{}, err
	}
	v, candidates, earlier := Validation{n.Outcomes, folds.From(first)}, n.candidates, newResidualProducts(outcomeModels)
	n.Outcomes, n.Propensity, n.candidates = matrix.Matrix{}, matrix.Matrix{}, nil
	for k := first; k <= last; k++ {
		rows := folds.In(k)
		deviations := priorDeviations(fits.formulas[byRival][k] != nil || k == last && n.fits[byRival][k] != nil)[:outcomeModels]
		blendInto(v.Outcomes, candidates, earlier.weightsNear(bySplines, deviations), rows)
		earlier.add(outcomeProducts(d, candidates, rows))
	}
	return v, nil
}
