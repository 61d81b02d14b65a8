package learn

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// The meta-learners of Künzel, Sekhon, Bickel and Yu (2019), over any base learner.

// SLearner fits one model of the outcome, with the treatment as one more input.
type SLearner struct {
	Base Base
	// Interactions adds the product of the treatment and each covariate. Without
	// them a linear model's effect is one constant.
	Interactions bool
}

// Fit implements Estimator.
func (m SLearner) Fit(ctx context.Context, run *Run, d Data) (*formula.Formula, error) {
	return run.one(ctx, "training", m.job(d))
}

// inputs appends the treatment to a row. It is spread wide, so that a penalty on
// its weight barely shrinks the average effect.
func (m SLearner) inputs(arm float32) *formula.Formula {
	if m.Interactions {
		return formula.Join(formula.Chain(), formula.Constant(100*arm-50), formula.Sum([]float32{arm - 0.5}, formula.Chain()))
	}
	return formula.Join(formula.Chain(), formula.Constant(4*arm-2))
}

func (m SLearner) job(d Data) job {
	return job{m.Base.job(d).steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		wide, err := m.widen(d)
		if err != nil {
			return nil, err
		}
		f, err := m.Base.job(wide).fit(ctx, w)
		return underEachArm(func(arm float32) *formula.Formula { return formula.Chain(m.inputs(arm), f) }), err
	}}
}

// widen returns the rows to learn from, and no others, with the treatment among their inputs.
func (m SLearner) widen(d Data) (Data, error) {
	width, err := m.inputs(0).Width(d.X.Cols)
	if err != nil {
		return d, err
	}
	wide := Data{X: matrix.New(d.size(), width), Binary: d.Binary}
	for a, arm := range d.Arms {
		for block := range slices.Chunk(arm, 2048) {
			part, err := m.inputs(float32(a)).Apply(d.X.Select(block))
			if err != nil {
				return d, err
			}
			copy(wide.X.Data[len(wide.Y)*width:], part.Data)
			for _, i := range block {
				wide.Arms[a], wide.Y = append(wide.Arms[a], len(wide.Y)), append(wide.Y, d.Y[i])
			}
		}
	}
	return wide, nil
}

// TLearner fits a model of the outcome in each arm.
type TLearner struct{ Base Base }

// Fit implements Estimator.
func (m TLearner) Fit(ctx context.Context, run *Run, d Data) (*formula.Formula, error) {
	fitted, err := run.do(ctx, "outcomes", m.Base.job(d.arm(0)), m.Base.job(d.arm(1)))
	return formula.Join(fitted...), err
}

// XLearner imputes each row's effect from a T-learner, fits those in each arm,
// and blends the two by the propensity.
type XLearner struct{ Base Base }

// Fit implements Estimator.
func (m XLearner) Fit(ctx context.Context, run *Run, d Data) (*formula.Formula, error) {
	outcomes, err := TLearner(m).Fit(ctx, run, d)
	if err != nil {
		return nil, err
	}
	mu, err := d.evaluate(outcomes)
	if err != nil {
		return nil, err
	}
	imputed := d.target(imputeEffects(d, mu), false)
	fitted, err := run.do(ctx, "effects", m.Base.job(imputed.arm(0)), m.Base.job(imputed.arm(1)), m.Base.job(d.assignment()))
	// The effect is τ1 + π (τ0 - τ1).
	gap := formula.Sum([]float32{1, -1}, formula.Pick(0), formula.Pick(1))
	effect := formula.Chain(formula.Join(fitted...), formula.Sum([]float32{1, 1}, formula.Pick(1), formula.Product(formula.Pick(2), gap)))
	return withEffect(outcomes, effect, d.treatedShare()), err
}

func imputeEffects(d Data, mu matrix.Matrix) []float32 {
	effects := make([]float32, len(d.Y))
	for i, y := range d.Y {
		if effects[i] = mu.Row(i)[1] - y; d.Treated[i] == 1 {
			effects[i] = y - mu.Row(i)[0]
		}
	}
	return effects
}

// withEffect moves two outcomes apart or together until they differ by effect. It
// keeps their mean at the treated share p, so the better-known outcome moves less.
func withEffect(outcomes, effect *formula.Formula, p float32) *formula.Formula {
	return formula.Chain(formula.Join(outcomes, effect), formula.Affine([]float32{0, 0},
		1-p, 1-p,
		p, p,
		-p, 1-p))
}
