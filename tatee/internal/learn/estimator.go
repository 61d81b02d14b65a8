package learn

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Estimator fits the expected outcome under each arm, in any number of stages.
type Estimator interface {
	Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error)
}

// outcomeModel is an estimator of one stage, so that many can be fitted at once.
type outcomeModel interface{ job(design.Design) job }

const control = design.Control

// sampleRegression returns the regression of y on the covariates, under the sample's weights.
func sampleRegression(d design.Design, y []float32, binary bool) Regression {
	weight := make([]float32, len(d.Weight))
	for _, i := range d.Rows {
		weight[i] = float32(d.Weight[i])
	}
	r := Regression{X: d.X, Y: y, Weight: weight, Binary: binary, Rows: slices.Concat(d.ByArm()...)}
	if d.Clusters(d.Rows) < len(d.Rows) {
		r.Cluster = d.Cluster
	}
	return r
}

// outcomeRegression returns the regression of the outcome, with its rows in order of arm.
//
// A known propensity may depend on more than the covariates, such as a stratum. So a
// row then weighs share / propensity of its arm, which makes the arms alike.
func outcomeRegression(d design.Design) Regression {
	r := sampleRegression(d, d.Target, d.Binary)
	if d.Propensity == nil {
		return r
	}
	inverse := func(i int) float64 { return 1 / d.Propensity[i*d.Arms+d.Arm[i]] }
	for _, members := range d.ByArm() {
		var total, inflated float64
		for _, i := range members {
			total += d.Weight[i]
			inflated += d.Weight[i] * inverse(i)
		}
		for _, i := range members {
			r.Weight[i] *= float32(inverse(i) * total / inflated)
		}
	}
	return r
}

// armRegression returns the classification of the rows into one arm and the rest.
func armRegression(d design.Design, arm int) Regression {
	r := sampleRegression(d, inArm(d, arm), true)
	r.DesignEffect = designEffect(r, d.Cluster)
	return r
}

// designEffect returns the variance of the mean of Y with clusters, over that
// without (Kish, 1965). It is 1 for clusters of one row, and their size if Y is constant within each.
func designEffect(r Regression, cluster []int) float64 {
	mean, totals := r.meanY(), make([]float64, len(cluster))
	var rowSquares, clusterSquares float64
	for _, i := range r.Rows {
		deviation := float64(r.Weight[i]) * (float64(r.Y[i]) - mean)
		clusterSquares += deviation * (deviation + 2*totals[cluster[i]])
		rowSquares += deviation * deviation
		totals[cluster[i]] += deviation
	}
	return clusterSquares / rowSquares
}

// inArm is 1 for each row of an arm, and otherwise 0.
func inArm(d design.Design, arm int) []float32 {
	indicators := make([]float32, len(d.Arm))
	for i, own := range d.Arm {
		if own == arm {
			indicators[i] = 1
		}
	}
	return indicators
}

// sampleArms keeps at most the given number of rows. Each arm gets an equal part of
// them, or all its rows if they are fewer. A model of the outcome given the arm is
// not biased by that, and a rare arm is not starved.
func sampleArms(rng *rand.Rand, d design.Design, most int) design.Design {
	if len(d.Rows) <= most {
		return d
	}
	members := d.ByArm()
	slices.SortStableFunc(members, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	var kept []int
	for k, rows := range members {
		kept = append(kept, sample(rng, rows, (most-len(kept))/(len(members)-k))...)
	}
	return d.On(kept)
}

// underEachArm puts side by side what f gives for each arm.
func underEachArm(arms int, f func(arm int) *formula.Formula) *formula.Formula {
	parts := make([]*formula.Formula, arms)
	for arm := range parts {
		parts[arm] = f(arm)
	}
	return formula.Join(parts...)
}

// withEffects moves the arms' outcomes until each treatment's differs from the
// control's by its effect. It keeps their mean under the arms' shares, so the
// better-known outcome moves less:
//
//	new μ(a) = Σ_b share(b) μ(b) + τ(a) − Σ_b share(b) τ(b),  where τ(control) = 0
func withEffects(outcomes, effects *formula.Formula, shares []float64) *formula.Formula {
	arms := len(shares)
	weights := matrix.New(2*arms-1, arms) // a row for each outcome, and then for each effect
	for b, share := range shares {
		for a := range arms {
			weights.Row(b)[a] = float32(share)
		}
	}
	for b := 1; b < arms; b++ {
		ofEffect := weights.Row(arms + b - 1)
		for a := range arms {
			ofEffect[a] = -float32(shares[b])
		}
		ofEffect[b]++
	}
	return formula.Chain(formula.Join(outcomes, effects), formula.Affine(make([]float32, arms), weights.Data...))
}

// predictInto applies f to the given rows of x, and writes each result in the same
// row of dst, which it makes if it is empty.
func predictInto(dst *matrix.Matrix, f *formula.Formula, x matrix.Matrix, rows []int) error {
	part, err := f.Rows(x, rows)
	if err != nil {
		return err
	}
	if dst.Data == nil {
		*dst = matrix.New(x.Rows, part.Cols)
	}
	for k, i := range rows {
		copy(dst.Row(i), part.Row(k))
	}
	return nil
}

// predict applies f to the rows in use. The result has a row for each row of the design.
func predict(f *formula.Formula, d design.Design) (out matrix.Matrix, err error) {
	err = predictInto(&out, f, d.X, d.Rows)
	return out, err
}
