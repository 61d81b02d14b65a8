package tatee

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// drivers returns those of each treatment's effect. It shuffles each covariate in
// turn but the strata, whose levels are names and no traits. It does so in a
// sample of the rows of x that is smaller if the covariates are many.
func (m *Model) drivers(ctx context.Context, x matrix.Matrix, seed uint64) ([][]Driver, error) {
	covariates := m.schema.Covariates
	rows := min(x.Rows, max(8000/len(covariates), 32), 512)
	x = x.Select(rand.New(rand.NewPCG(seed, 0)).Perm(x.Rows)[:rows])
	usual, err := m.predict(ctx, x.Rows, x.Slice)
	if err != nil {
		return nil, err
	}
	drivers := make([][]Driver, len(usual.Treatments))
	for c, at := range covariates.Inputs() {
		if c.IsStrata() {
			continue
		}
		shuffled := x.Clone()
		for i := range x.Rows { // the sample's order is random
			copy(shuffled.Row(i)[at:], x.Row((i + 1) % x.Rows)[at:at+c.Width()])
		}
		moved, err := m.predict(ctx, x.Rows, shuffled.Slice)
		if err != nil {
			return nil, err
		}
		for k, treatment := range moved.Treatments {
			floats.Sub(treatment.Effect, usual.Treatments[k].Effect)
			drivers[k] = append(drivers[k], Driver{Covariate: c.Name, Change: stat.PopStdDev(treatment.Effect, nil)})
		}
	}
	for _, list := range drivers {
		slices.SortStableFunc(list, func(a, b Driver) int { return cmp.Compare(b.Change, a.Change) })
	}
	return drivers, nil
}
