package learn

import (
	"context"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// regress returns each row's expected y given x, from learners that saw none of its fold. They are blended by their error in the other folds.
func regress(ctx context.Context, run *Run, stage string, d design.Design, folds design.Folds, y []float32, learners []Learner) ([]float64, error) {
	var jobs []job
	for _, learner := range learners {
		for k := range folds.Count {
			jobs = append(jobs, learner.job(sampleRegression(d.On(folds.Outside(k)), y, false)))
		}
	}
	fitted, err := run.do(ctx, stage, jobs...)
	if err != nil {
		return nil, err
	}
	fits, candidates := make([][]*formula.Formula, len(learners)), make([]matrix.Matrix, len(learners))
	for c := range learners {
		fits[c], candidates[c] = fitted[c*folds.Count:][:folds.Count], matrix.New(d.X.Rows, 1)
	}
	if err := predictFolds(ctx, run, d, folds, fits, candidates); err != nil {
		return nil, err
	}

	products, residuals := make([]*residualProducts, folds.Count), make([]float64, len(learners))
	for k := range products {
		products[k] = newResidualProducts(len(learners))
	}
	for _, i := range d.Rows {
		products[folds.Of[i]].observe(residualsOf(residuals, candidates, i, 0, y[i]), d.Weight[i])
	}
	blended, expected := matrix.New(d.X.Rows, 1), make([]float64, d.X.Rows)
	for k, others := range withoutEach(products) {
		blendInto(blended, candidates, others.bestWeights(0), folds.In(k))
	}
	for i, v := range blended.Data {
		expected[i] = float64(v)
	}
	return expected, nil
}
