package tatee

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/infer"
)

// analyse asks every question of the scores. The drivers are left to the model.
func (f *fitting) analyse(e *evidence) (*Analysis, error) {
	a, arms := &Analysis{Candidates: e.candidates}, f.study.Schema.Arms
	whole := e.scores.WithinStrata()
	for _, arm := range arms.Treatments() {
		c := comparison{evidence: e, arm: arm, predicted: f.predictedEffects(e, arm)}
		if !allFinite(c.predicted) {
			return nil, errNotFinite
		}
		contrast := c.averages(whole)
		contrast.By, contrast.Overlap, contrast.Balance = f.by, c.overlap(), c.balance()
		for _, g := range f.groups {
			contrast.Groups = append(contrast.Groups, c.group(g))
		}
		contrast.Heterogeneity.P = 1
		if contrast.Estimand != NoEstimand && len(e.validation.Sequential) > 0 {
			contrast.Quantiles, contrast.Heterogeneity = c.heterogeneity(rand.New(rand.NewPCG(f.cfg.Seed, 0)))
		}
		if len(arms.Labels) == 2 {
			a.Contrast = contrast
			return a, nil
		}
		contrast.Arm = arms.Labels[arm]
		a.Contrasts = append(a.Contrasts, contrast)
	}
	if !slices.ContainsFunc(a.Contrasts, func(c Contrast) bool { return c.Estimand != "" }) {
		a.JointP = new(infer.JointTest(whole))
	}
	return a, nil
}

// predictedEffects returns the method's prediction for each row, made without that row's fold.
func (f *fitting) predictedEffects(e *evidence, arm int) []float64 {
	outcomes, units := e.validation.Outcomes, f.study.Schema.Outcome
	effects := make([]float64, outcomes.Rows)
	for i := range effects {
		effects[i] = units.Restore(outcomes.Row(i)[arm]) - units.Restore(outcomes.Row(i)[design.Control])
	}
	return effects
}

// comparison is one treatment against the control.
type comparison struct {
	*evidence
	arm       int
	predicted []float64
}

// averages returns the average effects, with intervals for those that the data support, and chooses the headline.
func (c comparison) averages(s *infer.Scores) Contrast {
	contrast := Contrast{ATE: c.ate(s), ATT: c.possible(infer.ATT(s, c.arm)), OverlapEffect: c.possible(infer.OverlapEffect(s, c.arm))}
	supportsATT := infer.SupportsATT(s, c.arm)
	switch {
	case infer.SupportsATE(s, c.arm):
	case infer.FollowsARule(s, c.arm):
		contrast.Estimand, contrast.OverlapEffect, supportsATT = NoEstimand, contrast.OverlapEffect.WithoutInterval(), false
	case supportsATT:
		contrast.Estimand = OnTheTreated
	default:
		contrast.Estimand = OnTheOverlap
	}
	if !supportsATT {
		contrast.ATT = contrast.ATT.WithoutInterval()
	}
	if extreme := c.study.Extremes.Rows; len(extreme) > 0 {
		others := slices.DeleteFunc(slices.Clone(s.Rows), func(i int) bool { return slices.Contains(extreme, i) })
		contrast.WithoutExtremes = c.ate(c.scores.Select(others).WithinStrata())
	}
	return contrast
}

// ate returns the average effect over some rows, with an interval if they support one.
func (c comparison) ate(s *infer.Scores) Estimate {
	e := c.possible(infer.ATE(s, c.arm))
	if !infer.SupportsATE(s, c.arm) {
		return e.WithoutInterval()
	}
	return e
}

// possible keeps an effect on a binary outcome within the gap between its two values.
func (c comparison) possible(e Estimate) Estimate {
	if outcome := c.study.Schema.Outcome; outcome.Binary {
		for _, v := range []*float64{&e.Value, &e.Lower, &e.Upper} {
			*v = min(max(*v, -outcome.Scale), outcome.Scale)
		}
	}
	return e
}

func (c comparison) group(g encode.Group) Group {
	s := c.scores.Select(g.Rows)
	predicted := infer.Mean(s, func(i int) float64 { return c.predicted[i] })
	return Group{Label: g.Label, Rows: len(g.Rows), Predicted: predicted.Value, Effect: c.ate(s)}
}

// heterogeneity checks the predictions on the rows that were validated in sequence.
func (c comparison) heterogeneity(rng *rand.Rand) (quantiles []Group, h Heterogeneity) {
	const qiniSteps, leastPerQuantile = 20, 50
	s := c.scores.Select(c.validation.Sequential)
	h.Slope, h.P = infer.Calibration(s, c.arm, c.predicted, 1e-4*c.study.Schema.Outcome.Scale)
	h.Detected = h.P < infer.TestSize

	ranks := infer.Ranks(s, c.arm, c.predicted, rng)
	var gains []Estimate
	gains, h.Qini = infer.Qini(s, c.arm, ranks, qiniSteps)
	supported := infer.SupportsATE(s, c.arm)
	if !supported {
		h.Qini = h.Qini.WithoutInterval()
	}
	for k, gain := range gains {
		if !supported {
			gain = gain.WithoutInterval()
		}
		h.Curve = append(h.Curve, QiniPoint{float64(k) / qiniSteps, gain})
	}

	parts := make([][]int, min(max(len(s.Rows)/leastPerQuantile, 2), 5))
	for _, i := range s.Rows {
		k := min(int(ranks[i]*float64(len(parts))), len(parts)-1)
		parts[k] = append(parts[k], i)
	}
	for k, rows := range parts {
		if len(rows) > 0 { // one heavy row can span a part
			label := fmt.Sprintf("%d-%d%%", 100*k/len(parts), 100*(k+1)/len(parts))
			quantiles = append(quantiles, c.group(encode.Group{Label: label, Rows: rows}))
		}
	}
	return quantiles, h
}

func (c comparison) overlap() Overlap {
	const bins = 20
	o := Overlap{Bound: c.scores.Clip.Bound}
	o.Control, o.Treated, o.Extreme = infer.Overlap(c.scores.Scores, c.arm, bins)
	return o
}

// balance gives each covariate its largest gap among the inputs that hold its value.
func (c comparison) balance() (all []Imbalance) {
	gaps := infer.Balance(c.scores.Scores, c.arm, c.study.Design.X)
	for covariate, at := range c.study.Schema.Covariates.Inputs() {
		own := gaps[at:][:covariate.Width()]
		if covariate.IsNumeric() || covariate.IsDate() {
			own = own[:1]
		}
		b := Imbalance{Covariate: covariate.Name}
		for _, gap := range own {
			b.Before, b.After, b.StandardError = max(b.Before, gap.Before), max(b.After, gap.After), max(b.StandardError, gap.StandardError)
		}
		all = append(all, b)
	}
	slices.SortStableFunc(all, func(a, b Imbalance) int { return cmp.Compare(b.Before, a.Before) })
	return all
}
