package learn

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

var errUnsolvable = errors.New("the linear model cannot be solved: its covariates are too extreme or too nearly collinear")

// solver returns a linear model's coefficients, of which the last is the intercept.
type solver func(centred) ([]float64, error)

// narrowed returns a solver for more inputs than rows, whose cost is linear in the
// inputs. A ridge solution lies in the span of the rows, and a rotation does not
// change the ridge. So it solves on the rows' coordinates in that span, which are
// the Cholesky factor of their inner products, and turns the result back.
func narrowed(solve solver) solver {
	return func(d centred) ([]float64, error) {
		n := len(d.Rows)
		products, err := d.innerProducts()
		if err != nil {
			return nil, err
		}
		var cholesky mat.Cholesky
		if !cholesky.Factorize(products) {
			return nil, errUnsolvable
		}
		factor := cholesky.RawU()
		narrow := Regression{X: matrix.New(n, n), Binary: d.Binary, DesignEffect: d.DesignEffect}
		for k, i := range d.Rows {
			for j := range k + 1 {
				narrow.X.Row(k)[j] = float32(factor.At(j, k))
			}
			narrow.Y, narrow.Weight, narrow.Rows = append(narrow.Y, d.Y[i]), append(narrow.Weight, d.Weight[i]), append(narrow.Rows, k)
		}
		small, err := solve(centred{narrow, make([]float32, n)})
		if err != nil {
			return nil, err
		}
		var shares mat.VecDense
		_ = shares.SolveVec(factor, mat.NewVecDense(n, small[:n])) // it only warns of a large condition number
		beta := append(make([]float64, d.X.Cols), small[n])
		for k, i := range d.Rows {
			share := shares.AtVec(k)
			for j, v := range d.X.Row(i) {
				beta[j] += share * float64(v-d.means[j])
			}
		}
		return beta, nil
	}
}

// innerProducts returns those of the centred rows, padded so that they can be factorised.
// An input of large spread, as one is made to escape the ridge, would drown the
// others in float32. Such inputs are added afterwards, in float64.
func (d centred) innerProducts() (*mat.SymDense, error) {
	n := len(d.Rows)
	var large []*mat.VecDense
	column := make([]float64, n)
	values, err := nets.Gram(d.X.Cols, n, func(dst []float32, j int) {
		for k, i := range d.Rows {
			dst[k] = d.X.Row(i)[j] - d.means[j]
			column[k] = float64(dst[k])
		}
		if meanSquare := floats.Dot(column, column) / float64(n); meanSquare > 25 {
			large = append(large, mat.NewVecDense(n, slices.Clone(column)))
			clear(dst)
		}
	})
	if err != nil {
		return nil, err
	}
	products := mat.NewSymDense(n, values)
	for k := range n {
		products.SetSym(k, k, padded(products.At(k, k)))
	}
	for _, input := range large {
		products.SymRankOne(products, 1, input)
	}
	return products, nil
}

// padded returns a diagonal entry with a small excess, which outweighs float32 rounding in a singular matrix.
func padded(diagonal float64) float64 { return diagonal*(1+1e-5) + 1e-12 }
