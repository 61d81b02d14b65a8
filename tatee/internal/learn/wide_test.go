package learn

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

func TestMoreInputsThanRowsGiveTheSameRidgeSolution(t *testing.T) {
	const rows, inputs = 40, 130
	for _, binary := range []bool{false, true} {
		rng := rand.New(rand.NewPCG(1, 2))
		d := Regression{X: matrix.New(rows+5, inputs), Binary: binary}
		for i := range d.X.Rows {
			for j := range inputs {
				d.X.Row(i)[j] = float32(3 + rng.NormFloat64())
			}
			y := d.X.Row(i)[0] + float32(rng.NormFloat64())
			if binary {
				y = min(1, max(0, float32(int(y-2))))
			}
			d.Y, d.Weight = append(d.Y, y), append(d.Weight, float32(1+i%3))
			if i >= 5 { // the first rows are not to be learnt from
				d.Rows = append(d.Rows, i)
			}
		}
		copy(d.X.Row(6), d.X.Row(7)) // a repeated row makes the inner products singular
		solve := Linear{}.solver(t.Context(), d)
		want, err := solve(centre(d))
		got, narrowErr := narrowed(solve)(centre(d))
		if err != nil || narrowErr != nil || !floats.EqualApprox(got, want, 2e-4) {
			t.Errorf("binary %v: the errors are %v and %v, and the coefficients differ by %v", binary, err, narrowErr, floats.Distance(got, want, 2))
		}
	}
}
