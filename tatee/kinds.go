package tatee

import (
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/infer"
)

// This file has what an analysis adds for a dose, an instrument and a censored time.

// Point is a mean outcome At a dose, or the chance of being free of the event At a time.
type Point struct {
	At   float64  `json:"at"`
	Mean Estimate `json:"mean"`
}

// Response is the dose-response curve: the mean outcome if every row had the same dose.
type Response struct {
	// Curve spans all but the outermost 2.5% of the doses on each side. Each interval is for its point alone.
	Curve []Point `json:"curve"`
	// P is the p-value against a straight line. It is nil if the doses have too few values to test that.
	P *float64 `json:"p,omitempty"`
}

// Bends reports whether a straight line is shown to misdescribe the curve.
func (r *Response) Bends() bool { return r != nil && r.P != nil && *r.P < infer.TestSize }

// Instrument describes one. The contrast's ATE is then the effect on compliers: those whose treatment it changes.
type Instrument struct {
	// Assignment is the effect on the outcome of its value On rather than Off, and FirstStage is that on the treatment.
	On         string   `json:"on"`
	Off        string   `json:"off"`
	Assignment Estimate `json:"assignment"`
	FirstStage Estimate `json:"first_stage"`
	// F is the square of the first stage over its standard error.
	F float64 `json:"f"`
	// Unbounded says that the compliers' effect has no interval, since its 95% set goes on for ever.
	// That set is then every number, less those in the interval of Excluded if that has one.
	Unbounded bool     `json:"unbounded"`
	Excluded  Estimate `json:"excluded,omitzero"`
}

// Weak reports whether F is under the customary 10. No differences between rows are then sought.
func (i *Instrument) Weak() bool { return i != nil && i.F < leastF }

const leastF = 10

// mostExplained is the share of a dose's variance beyond which the covariates all but decide it.
const mostExplained = 0.98

// slopeAverages is [comparison.averages] for a dose or an instrument.
func (c comparison) slopeAverages(s *infer.Scores) Contrast {
	contrast := Contrast{ATE: c.ate(s)}
	if extreme := c.study.Extremes.Rows; len(extreme) > 0 {
		contrast.WithoutExtremes = c.ate(c.without(extreme))
	}
	if c.slopes.Explained > mostExplained || !infer.SupportsATE(s, c.arm) {
		contrast.Estimand, contrast.ATE = NoEstimand, contrast.ATE.WithoutInterval()
		return contrast
	}
	if s.Instrumented {
		contrast.Instrument = c.instrument(s)
		return contrast
	}
	contrast.OverlapEffect, contrast.Response = infer.OverOverlap(c.arm).Of(s), c.response(s)
	return contrast
}

func (c comparison) instrument(s *infer.Scores) *Instrument {
	labels := c.study.Schema.Arms.Labels
	found := &Instrument{On: labels[1], Off: labels[0], Assignment: infer.OverAll(c.arm).Of(s.OfAssignment()), FirstStage: infer.FirstStage(s)}
	found.F = firstStageF(found.FirstStage)
	effect, excluded := infer.Compliers(s)
	found.Unbounded, found.Excluded = found.FirstStage.HasInterval && !effect.HasInterval, excluded
	return found
}

func firstStageF(first Estimate) float64 {
	if !first.HasInterval {
		return 0
	}
	const largest = 1e12 // where everyone complies, there is no error
	z := first.Value / max(first.StandardError, 1e-300)
	return min(z*z, largest)
}

func (c comparison) response(s *infer.Scores) *Response {
	const points = 21
	doses := slices.Sorted(slices.Values(c.slopes.Response.Doses))
	lowest, highest := doses[len(doses)/40], doses[len(doses)-1-len(doses)/40]
	at := slices.Compact(slices.Clone(doses))
	if len(at) > points {
		at = at[:points]
		for k := range at {
			at[k] = lowest + (highest-lowest)*float64(k)/(points-1)
		}
	}
	means, p, tested := c.slopes.Response.Curve(s, at)
	r := new(Response)
	for k, mean := range means {
		if outcome := c.study.Slopes; outcome.Binary {
			mean = within(mean, outcome.Restore(0), outcome.Restore(1))
		}
		r.Curve = append(r.Curve, Point{at[k], mean})
	}
	if tested {
		r.P = &p
	}
	return r
}

// survivalCurve returns the chance of being free of the event at each time, if every row had the arm.
func (e *evidence) survivalCurve(arm int) (curve []Point) {
	for k, time := range e.survival.Times {
		s := e.survival.Scores(e.scores.Scores, k).WithinStrata()
		chance := within(infer.ArmMean(s, arm), 0, 1)
		if !infer.SupportsMean(s, arm) {
			chance = chance.WithoutInterval()
		}
		curve = append(curve, Point{time, chance})
	}
	return curve
}

// survivalEffect returns the effect on that chance at the horizon, over the rows of the headline.
func (c comparison) survivalEffect(contrast Contrast) Estimate {
	s := c.survival.Scores(c.scores.Scores, len(c.survival.Times)-1).WithinStrata()
	effect := within(contrast.Estimand.average(c.arm).Of(s), -1, 1)
	if !contrast.Headline().HasInterval {
		return effect.WithoutInterval()
	}
	return effect
}
