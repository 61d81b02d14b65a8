package learn

import (
	"errors"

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
		products, err := nets.Gram(d.X.Cols, n, func(dst []float32, j int) {
			for k, i := range d.Rows {
				dst[k] = d.X.Row(i)[j] - d.means[j]
			}
		})
		if err != nil {
			return nil, err
		}
		// Each product is rounded to float32, and n such errors can add up in one direction.
		for k := range n {
			products[k*n+k] = padded(products[k*n+k]) * (1 + float64(n)*0x1p-22)
		}
		var cholesky mat.Cholesky
		if !cholesky.Factorize(mat.NewSymDense(n, products)) {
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

// padded returns a diagonal entry with a small excess, which outweighs float32 rounding in a singular matrix.
func padded(diagonal float64) float64 { return diagonal*(1+1e-5) + 1e-12 }
