package tatee

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
)

// analyse asks every question of the scores. drivers has those of each treatment.
func (f *fitting) analyse(e *evidence, drivers [][]Driver) (*Analysis, error) {
	a, arms := &Analysis{Candidates: e.candidates}, f.study.Schema.Arms
	whole := e.scores.WithinStrata()
	for _, arm := range append([]int{design.Control}, arms.Treatments()...) {
		if e.slopes == nil {
			a.Means = append(a.Means, e.means(whole, arm))
		}
	}
	for k, arm := range arms.Treatments() {
		c := comparison{evidence: e, arm: arm, predicted: f.predictedEffects(e, arm)}
		if !allFinite(c.predicted) {
			return nil, errNotFinite
		}
		contrast := c.averages(whole)
		if contrast.Drivers = drivers[k]; e.slopes == nil || whole.Instrumented {
			contrast.Overlap, contrast.Balance = c.overlap(), c.balance()
		}
		c.addDifferences(&contrast, f.questions, f.cfg.Seed)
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

// addDifferences says how the effect differs between rows.
func (c comparison) addDifferences(contrast *Contrast, q questions, seed uint64) {
	for k, t := range q.by {
		if k == 0 {
			contrast.Breakdown = c.breakdown(t)
		} else {
			contrast.AlsoBy = append(contrast.AlsoBy, c.breakdown(t))
		}
	}
	if len(q.terms) > 0 {
		names := append([]string{"(intercept)"}, q.terms...)
		for k, e := range q.projection.Of(c.scores.Scores, c.arm) {
			if contrast.Estimand != "" {
				e = e.WithoutInterval()
			}
			contrast.Projection = append(contrast.Projection, Coefficient{names[k], e})
		}
	}
	if contrast.Heterogeneity.P = 1; contrast.Estimand == NoEstimand || contrast.Instrument.Weak() {
		return
	}
	if len(c.validation.Sequential) > 0 {
		contrast.Quantiles, contrast.Heterogeneity = c.heterogeneity(rand.New(rand.NewPCG(seed, 0)))
	}
	contrast.Found = c.found(q.covariates, rand.New(rand.NewPCG(seed, 1)))
	if len(contrast.Verdict().Differences) > 0 { // or the drivers are noise
		c.addCurves(contrast.Drivers, q.covariates)
	}
}

// leastDifference is the least between predicted effects that is more than rounding.
func (c comparison) leastDifference() float64 { return 1e-4 * c.study.Schema.Outcome.Scale }

// means returns an arm's mean outcome, as it was observed and as it would be over all the rows.
func (e *evidence) means(s *infer.Scores, arm int) ArmMean {
	m := ArmMean{Arm: e.scores.Labels[arm], Raw: infer.RawMean(s, arm), Adjusted: infer.ArmMean(s, arm)}
	if !infer.SupportsMean(s, arm) {
		m.Adjusted = m.Adjusted.WithoutInterval()
	}
	if outcome := e.study.Schema.Outcome; outcome.Binary {
		m.Raw, m.Adjusted = within(m.Raw, outcome.Restore(0), outcome.Restore(1)), within(m.Adjusted, outcome.Restore(0), outcome.Restore(1))
	}
	if e.survival != nil {
		m.Survival = e.survivalCurve(arm)
	}
	return m
}

func within(e Estimate, lowest, highest float64) Estimate {
	if e.Value = min(max(e.Value, lowest), highest); e.HasInterval {
		e.Lower, e.Upper = min(max(e.Lower, lowest), highest), min(max(e.Upper, lowest), highest)
	}
	return e
}

// lift returns the headline over the control's mean, if the outcome is one of which a share has a meaning.
func (c comparison) lift(s *infer.Scores, contrast Contrast) Estimate {
	outcome, average := c.study.Schema.Outcome, contrast.Estimand.average(c.arm)
	switch {
	case !contrast.Headline().HasInterval:
	case outcome.Binary:
		return average.Lift(s, outcome.Restore(0))
	case slices.Min(s.Y) >= 0 || c.survival != nil:
		return average.Lift(s, 0)
	}
	return Estimate{}
}

// averages returns the average effects, with intervals for those that the data support, and chooses the headline.
func (c comparison) averages(s *infer.Scores) Contrast {
	if c.slopes != nil {
		return c.slopeAverages(s)
	}
	contrast := Contrast{ATE: c.ate(s), ATT: c.possible(infer.OverTreated(c.arm).Of(s)), OverlapEffect: c.possible(infer.OverOverlap(c.arm).Of(s))}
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
	contrast.RawDifference, contrast.Lift = c.possible(infer.RawDifference(s, c.arm)), c.lift(s, contrast)
	if extreme := c.study.Extremes.Rows; len(extreme) > 0 {
		contrast.WithoutExtremes = c.ate(c.without(extreme))
	}
	if contrast.Sensitivity = c.sensitivity(s, contrast); c.survival != nil {
		contrast.Survival = c.survivalEffect(contrast)
	}
	return contrast
}

func (c comparison) without(rows []int) *infer.Scores {
	others := slices.DeleteFunc(slices.Clone(c.scores.Rows), func(i int) bool { return slices.Contains(rows, i) })
	return c.scores.Select(others).WithinStrata()
}

// ate returns the average effect over some rows, with an interval if they support one.
func (c comparison) ate(s *infer.Scores) Estimate {
	e := c.possible(infer.OverAll(c.arm).Of(s))
	if !infer.SupportsATE(s, c.arm) {
		return e.WithoutInterval()
	}
	return e
}

// possible keeps an effect on a binary outcome within the gap between its two values.
func (c comparison) possible(e Estimate) Estimate {
	if outcome := c.study.Schema.Outcome; outcome.Binary {
		return within(e, -outcome.Scale, outcome.Scale)
	}
	return e
}

// heterogeneity checks the predictions on the rows that were validated in sequence.
func (c comparison) heterogeneity(rng *rand.Rand) (quantiles []Group, h Heterogeneity) {
	const leastPerQuantile = 50
	s := c.scores.Select(c.validation.Sequential)
	h.Slope, h.P = infer.Calibration(s, c.arm, c.predicted, c.leastDifference())
	h.Detected = h.P < infer.TestSize

	ranks := infer.Ranks(s, c.arm, c.predicted, rng)
	if c.slopes == nil { // an amount is not given to a share of the rows
		h.Curve, h.Qini = qini(s, c.arm, ranks)
	}

	parts := make([][]int, min(max(len(s.Rows)/leastPerQuantile, 2), 5))
	for _, i := range s.Rows {
		k := min(int(ranks[i]*float64(len(parts))), len(parts)-1)
		parts[k] = append(parts[k], i)
	}
	for k, rows := range parts {
		if len(rows) > 0 { // one heavy row can span a part
			label := fmt.Sprintf("%d-%d%%", 100*k/len(parts), 100*(k+1)/len(parts))
			quantiles = append(quantiles, c.group(label, rows, rows))
		}
	}
	return withShares(quantiles), h
}

func qini(s *infer.Scores, arm int, ranks []float64) (curve []QiniPoint, area Estimate) {
	const steps = 20
	gains, area := infer.Qini(s, arm, ranks, steps)
	supported := infer.SupportsATE(s, arm)
	if !supported {
		area = area.WithoutInterval()
	}
	for k, gain := range gains {
		if !supported {
			gain = gain.WithoutInterval()
		}
		curve = append(curve, QiniPoint{float64(k) / steps, gain})
	}
	return curve, area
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
