package learn

import (
	"context"

	"github.com/tatee-go/tatee/tatee/internal/formula"
)

// Quadratic is the learner that is [Linear] in the inputs and their squares.
type Quadratic struct{}

func (Quadratic) job(r Regression) job {
	return job{Linear{}.job(r).steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		// Half the square of a standard normal has about its spread, so one prior suits both.
		x := formula.Chain()
		inputs := formula.Join(x, formula.Sum([]float32{0.5}, formula.Product(x, x)))
		wide := Regression{Binary: r.Binary, DesignEffect: r.DesignEffect}
		for k, i := range r.Rows {
			wide.Rows, wide.Y, wide.Weight = append(wide.Rows, k), append(wide.Y, r.Y[i]), append(wide.Weight, r.Weight[i])
		}
		var err error
		if wide.X, err = inputs.Rows(r.X, r.Rows); err != nil {
			return nil, err
		}
		f, err := Linear{}.job(wide).fit(ctx, w)
		return formula.Chain(inputs, f), err
	}}
}
