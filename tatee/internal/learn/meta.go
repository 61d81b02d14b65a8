package learn

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// The meta-learners of Künzel, Sekhon, Bickel and Yu (2019), over any learner and any number of arms.

// SLearner fits one model of the outcome, with the arm among its inputs.
type SLearner struct {
	Base Learner
	// Interactions adds the product of each treatment and each covariate. Without
	// them a linear model's effect is one constant.
	Interactions bool
}

// Fit implements Estimator.
func (m SLearner) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	return run.one(ctx, "training", m.job(d))
}

// inputs appends to a row of the given arm a centred indicator of each treatment.
func (m SLearner) inputs(arm, arms int) *formula.Formula {
	// An indicator is stretched, so that a penalty on its weight barely shrinks the average effect.
	const stretch, stretchAmongInteractions = 4, 100
	covariates := formula.Chain()
	parts := []*formula.Formula{covariates}
	for treatment := 1; treatment < arms; treatment++ {
		indicator := -1 / float32(arms)
		if arm == treatment {
			indicator++
		}
		if m.Interactions {
			parts = append(parts, formula.Constant(stretchAmongInteractions*indicator), formula.Sum([]float32{indicator}, covariates))
		} else {
			parts = append(parts, formula.Constant(stretch*indicator))
		}
	}
	return formula.Join(parts...)
}

func (m SLearner) job(d design.Design) job {
	return job{m.Base.job(Regression{Rows: d.Rows}).steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		wide, err := m.widen(d)
		if err != nil {
			return nil, err
		}
		f, err := m.Base.job(wide).fit(ctx, w)
		return underEachArm(d.Arms, func(arm int) *formula.Formula { return formula.Chain(m.inputs(arm, d.Arms), f) }), err
	}}
}

// widen returns the regression of the rows in use, and no others, with the arm among their inputs.
func (m SLearner) widen(d design.Design) (Regression, error) {
	width, err := m.inputs(control, d.Arms).Width(d.X.Cols)
	if err != nil {
		return Regression{}, err
	}
	narrow, wide := outcomeRegression(d), Regression{X: matrix.New(len(d.Rows), width), Binary: d.Binary}
	for arm, members := range d.ByArm() {
		for block := range slices.Chunk(members, 2048) {
			part, err := m.inputs(arm, d.Arms).Apply(d.X.Select(block))
			if err != nil {
				return Regression{}, err
			}
			copy(wide.X.Data[len(wide.Rows)*width:], part.Data)
			for _, i := range block {
				wide.Rows = append(wide.Rows, len(wide.Rows))
				wide.Y, wide.Weight = append(wide.Y, narrow.Y[i]), append(wide.Weight, narrow.Weight[i])
			}
		}
	}
	return wide, nil
}

// TLearner fits a model of the outcome in each arm.
type TLearner struct{ Base Learner }

// Fit implements Estimator.
func (m TLearner) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	var jobs []job
	outcome := outcomeRegression(d)
	for _, members := range d.ByArm() {
		jobs = append(jobs, m.Base.job(outcome.on(members)))
	}
	fitted, err := run.do(ctx, "outcomes", jobs...)
	return formula.Join(fitted...), err
}

// XLearner imputes each row's effect from a T-learner, fits those among the controls
// and among the treated, and blends the two by the propensity.
type XLearner struct{ Base Learner }

// Fit implements Estimator.
func (m XLearner) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	outcomes, err := TLearner(m).Fit(ctx, run, d)
	if err != nil {
		return nil, err
	}
	mu, err := predict(outcomes, d)
	if err != nil {
		return nil, err
	}
	var jobs []job
	members := d.ByArm()
	for arm := 1; arm < d.Arms; arm++ {
		imputed := outcomeRegression(d)
		imputed.Y, imputed.Binary = imputeEffects(d, mu, arm), false
		propensity := armRegression(d, arm).on(slices.Concat(members[control], members[arm]))
		jobs = append(jobs, m.Base.job(imputed.on(members[control])), m.Base.job(imputed.on(members[arm])), m.Base.job(propensity))
	}
	fitted, err := run.do(ctx, "effects", jobs...)

	// The effect is τ₁ + π (τ₀ − τ₁), where τ₀ is fitted to the controls and τ₁ to the treated.
	tau0, tau1, pi := formula.Pick(0), formula.Pick(1), formula.Pick(2)
	blend := formula.Sum([]float32{1, 1}, tau1, formula.Product(pi, formula.Sum([]float32{1, -1}, tau0, tau1)))
	var effects []*formula.Formula
	for parts := range slices.Chunk(fitted, 3) {
		effects = append(effects, formula.Chain(formula.Join(parts...), blend))
	}
	return withEffects(outcomes, formula.Join(effects...), d.Shares()), err
}

// imputeEffects compares the outcome of each control, and of each row of a treatment, with that predicted under the other.
func imputeEffects(d design.Design, mu matrix.Matrix, arm int) []float32 {
	effects := make([]float32, len(d.Target))
	for _, i := range d.Rows {
		if d.Arm[i] == control {
			effects[i] = mu.Row(i)[arm] - d.Target[i]
		} else {
			effects[i] = d.Target[i] - mu.Row(i)[control]
		}
	}
	return effects
}
