package learn

import (
	"context"
	"math"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// hazards gives the chance that something happens in a step, if it has not before:
//
//	1 − exp(−baseline(arm, step) × relative(x, arm, period))
//
// The steps make a few periods. Splines learn the relative hazard from a row for each person and period, so
// hazards need not be proportional. With no covariate in that, the curves are Kaplan and Meier's for each arm.
type hazards struct {
	steps, arms int
	// inPeriod gives the chance that it happens in a period. It is nil if that is too rare, or too common, to learn.
	inPeriod *formula.Formula
	baseline []float64 // by arm, and then by step
}

const (
	periods = 4
	// hazardRows is the most people that hazards learn from.
	hazardRows = 40_000
	// mostHazard keeps every chance of going on above zero.
	mostHazard = 0.95
)

func (h *hazards) period(step int) int { return step * periods / h.steps }

// inputs writes a person's covariates, indicators of the treatments, and the period.
func (h *hazards) inputs(dst, x []float32, arm, period int) {
	dst = dst[copy(dst, x):]
	if arm != control {
		dst[arm-1] = 1
	}
	dst[h.arms-1] = float32(period) - (periods-1)/2.0
}

// job fits the hazards of a risk to the rows in use.
func (h *hazards) job(d design.Design, of risk) job {
	// Each person counts in every period that they enter.
	effort := foldBudget(len(d.Rows)).propensityEffort()
	steps := effort.Steps(2 * min(len(d.Rows), hazardRows))
	return job{steps, func(ctx context.Context, w worker) (_ *formula.Formula, err error) {
		d = sampleArms(w.rng, d, hazardRows)
		if r, learnable := h.personPeriods(d, of); learnable {
			w.report = atMost(steps, w.report)
			if h.inPeriod, err = (splineLearner{effort}).job(r).fit(ctx, w); err != nil {
				return nil, err
			}
		}
		return nil, h.fitBaseline(d, of)
	}}
}

// atMost passes on only the first so many reports.
func atMost[T any](count int, report func(T)) func(T) {
	return func(v T) {
		if count--; count >= 0 {
			report(v)
		}
	}
}

// personPeriods has a row for each period that a person entered. One who left it for another reason weighs the share of it that they were in.
func (h *hazards) personPeriods(d design.Design, of risk) (r Regression, learnable bool) {
	const leastOfEach = 10
	lengths, happenings := make([]float64, periods), 0
	for step := range h.steps {
		lengths[h.period(step)]++
	}
	r = Regression{X: matrix.Matrix{Cols: d.X.Cols + h.arms}, Binary: true}
	for _, i := range d.Rows {
		end, happened := of(i)
		var spent [periods]float64
		for step := range end {
			spent[h.period(step)]++
		}
		for period, steps := range spent {
			if steps == 0 {
				continue
			}
			y, share := float32(0), steps/lengths[period]
			if happened && period == h.period(end-1) {
				y, share, happenings = 1, 1, happenings+1
			}
			r.X.Data, r.X.Rows = append(r.X.Data, make([]float32, r.X.Cols)...), r.X.Rows+1
			h.inputs(r.X.Row(len(r.Rows)), d.X.Row(i), d.Arm[i], period)
			r.Y, r.Weight, r.Rows = append(r.Y, y), append(r.Weight, float32(d.Weight[i]*share)), append(r.Rows, len(r.Rows))
		}
	}
	return r, min(happenings, len(r.Rows)-happenings) >= leastOfEach
}

// relative returns the relative hazard of each of the rows in each period, if it had the arm that armOf gives it.
func (h *hazards) relative(x matrix.Matrix, rows []int, armOf func(i int) int) (matrix.Matrix, error) {
	all := matrix.New(len(rows), periods)
	if h.inPeriod == nil {
		for k := range all.Data {
			all.Data[k] = 1
		}
		return all, nil
	}
	inputs := matrix.New(len(rows)*periods, x.Cols+h.arms)
	for k := range inputs.Rows {
		i := rows[k/periods]
		h.inputs(inputs.Row(k), x.Row(i), armOf(i), k%periods)
	}
	chances, err := h.inPeriod.Apply(inputs)
	for k, chance := range chances.Data {
		all.Data[k] = float32(-math.Log1p(-min(max(float64(chance), 1e-6), 0.999)))
	}
	return all, err
}

// fitBaseline makes the expected happenings of each arm and step equal the observed ones. Its first round is Breslow's estimate.
func (h *hazards) fitBaseline(d design.Design, of risk) error {
	relative, err := h.relative(d.X, d.Rows, func(i int) int { return d.Arm[i] })
	if err != nil {
		return err
	}
	h.baseline = make([]float64, h.arms*h.steps)
	observed := make([]float64, len(h.baseline))
	for _, i := range d.Rows {
		if end, happened := of(i); happened {
			observed[d.Arm[i]*h.steps+end-1] += d.Weight[i]
		}
	}
	const rounds, tiny = 5, 1e-9
	for k := range h.baseline {
		h.baseline[k] = tiny
	}
	for range rounds {
		expected := make([]float64, len(h.baseline))
		for k, i := range d.Rows {
			end, _ := of(i)
			for step := range end {
				expected[d.Arm[i]*h.steps+step] += d.Weight[i] * h.at(relative.Row(k), d.Arm[i], step)
			}
		}
		for k := range h.baseline {
			h.baseline[k] *= observed[k] / max(expected[k], 1e-300)
		}
	}
	return nil
}

// at returns the hazard of a row with the given relative hazards.
func (h *hazards) at(relative []float32, arm, step int) float64 {
	return min(-math.Expm1(-h.baseline[arm*h.steps+step]*float64(relative[h.period(step)])), mostHazard)
}
