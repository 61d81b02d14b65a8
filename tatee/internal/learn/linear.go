package learn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// Linear is the learner that is ridge regression, or logistic regression
// for a binary target.
type Linear struct {
	// Plain leaves the ridge penalty off a regression: ordinary least squares.
	Plain bool
}

// centred is the rows of a linear model: the inputs less their means, and then a 1.
type centred struct {
	Regression
	means []float32
}

func centre(r Regression) centred {
	sums, total := make([]float64, r.X.Cols), 0.0
	for _, i := range r.Rows {
		w := float64(r.Weight[i])
		total += w
		for j, v := range r.X.Row(i) {
			sums[j] += w * float64(v)
		}
	}
	means := make([]float32, len(sums))
	for j, sum := range sums {
		means[j] = float32(sum / total)
	}
	return centred{r, means}
}

// newton is the derivatives of half the squared error, or of the cross-entropy, at some coefficients.
// The rows' weights add up to their effective number.
type newton struct {
	loss     float64 // the weighted sum of squared errors
	gradient []float64
	hessian  []float64
}

func (d centred) derivatives(beta []float64) (n newton, err error) {
	p := len(d.means)
	n.gradient = make([]float64, p+1)
	row := make([]float64, p+1)
	_, factor := d.effective()
	n.hessian, err = nets.Gram(len(d.Rows), p+1, func(dst []float32, k int) {
		for j, v := range d.X.Row(d.Rows[k]) {
			row[j] = float64(v - d.means[j])
		}
		row[p] = 1
		w := factor * float64(d.Weight[d.Rows[k]])
		mean, y, variance := floats.Dot(row, beta), float64(d.Y[d.Rows[k]]), 1.0
		if d.Binary {
			mean = 1 / (1 + math.Exp(-mean))
			variance = max(mean*(1-mean), 1e-6)
		}
		n.loss += w * (mean - y) * (mean - y)
		floats.AddScaled(n.gradient, w*(mean-y), row)
		root := math.Sqrt(w * variance)
		for j, v := range row {
			dst[j] = float32(root * v)
		}
	})
	return n, err
}

// step returns where a Newton step from beta leads, with a ridge on all but the intercept.
func (n newton) step(beta []float64, ridge float64) ([]float64, error) {
	size := len(beta)
	hessian, gradient := mat.NewSymDense(size, slices.Clone(n.hessian)), mat.NewVecDense(size, nil)
	for j := range size {
		if j == size-1 {
			ridge = 0
		}
		hessian.SetSym(j, j, padded(hessian.At(j, j))+ridge)
		gradient.SetVec(j, n.gradient[j]+ridge*beta[j])
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(hessian) {
		return nil, errUnsolvable
	}
	var move mat.VecDense
	_ = cholesky.SolveVecTo(&move, gradient) // it only warns of a large condition number
	return floats.SubTo(make([]float64, size), beta, move.RawVector().Data), nil
}

func (m Linear) job(d Regression) job {
	return job{1, func(ctx context.Context, w worker) (*formula.Formula, error) {
		x, solve := centre(d), m.solver(ctx, d)
		if d.X.Cols > len(d.Rows) {
			solve = narrowed(solve)
		}
		beta, err := solve(x)
		if err != nil {
			return nil, err
		}
		w.report(nets.Losses{})
		weights, bias := make([]float32, d.X.Cols), beta[d.X.Cols]
		for j := range weights {
			weights[j] = float32(beta[j])
			bias -= beta[j] * float64(x.means[j])
		}
		return d.link(formula.Affine([]float32{float32(bias)}, weights...)), nil
	}}
}

// solver returns the fit that suits the outcome of d, with a prior for its number of inputs.
func (m Linear) solver(ctx context.Context, d Regression) solver {
	fit := m.regress
	if d.Binary {
		fit = classify
	}
	return func(x centred) ([]float64, error) { return fit(ctx, x, float64(d.X.Cols)) }
}

// regress sets the ridge by empirical Bayes: a first fit says what share of the
// variance the inputs explain, and the prior spreads that evenly over them.
func (m Linear) regress(ctx context.Context, d centred, p float64) ([]float64, error) {
	zero := make([]float64, d.X.Cols+1)
	at, err := d.derivatives(zero)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if m.Plain {
		return at.step(zero, 0)
	}
	beta, err := at.step(zero, 1)
	if err != nil {
		return nil, err
	}
	n, _ := d.effective()
	total, left := at.loss-n*math.Pow(d.meanY(), 2), at.loss+floats.Dot(at.gradient, beta)
	unexplained := 0.5
	if n > p+10 && total > 0 {
		unexplained = min(max(left/(n-p-1)/(total/(n-1)), 1e-4), 0.99)
	}
	return at.step(zero, p*unexplained/(1-unexplained))
}

// classify runs Newton's method, under a prior that gives the log-odds a standard deviation of about 2.
func classify(ctx context.Context, d centred, p float64) ([]float64, error) {
	beta := make([]float64, d.X.Cols+1)
	for range 25 {
		at, err := d.derivatives(beta)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		next, err := at.step(beta, max(1, p/4))
		if err != nil {
			return nil, err
		}
		if floats.Distance(next, beta, math.Inf(1)) < 1e-2 {
			return next, nil
		}
		beta = next
	}
	return beta, nil
}
