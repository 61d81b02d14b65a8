package infer

import "math"

// Slope is a row's part in an effect for one unit of an amount: a dose, or a treatment taken under an instrument.
// It stands in for the row's outcomes and propensities, so that every question can be asked of such an effect too.
type Slope struct {
	// Outcome is near the row's effect times Regressor. Both have mean zero given the covariates (Robinson, 1988).
	Regressor, Outcome float64
	// Score has the row's effect as its mean.
	Score float64
	// The average effect is Σ Top / Σ Bottom. Riesz is how far Top moves with the row's outcome.
	Top, Bottom, Riesz float64
}

// OfAssignment returns the scores of an instrument's own arms.
func (s Scores) OfAssignment() *Scores {
	s.Slopes, s.Instrumented = nil, false
	return &s
}

// FirstStage is the average effect of an instrument on the treatment.
func FirstStage(s *Scores) Estimate { return s.firstStage().estimate() }

func (s *Scores) firstStage() ratio {
	return s.ratio([]int{control, 1}, func(i int) term { return term{top: s.Slopes[i].Bottom, bottom: 1, slope: s.Slopes[i].Riesz} })
}

// Compliers is the local average treatment effect (Imbens and Angrist, 1994): the instrument's effect on the
// outcome, over that on the treatment. Its 95% set is that of Anderson and Rubin (1949), which holds however weak
// the instrument is. If the set is unbounded there is no interval, and excluded has the one that it leaves out, if any.
func Compliers(s *Scores) (effect, excluded Estimate) {
	assignment := s.ratio([]int{control, 1}, func(i int) term { return term{top: s.Slopes[i].Top, bottom: 1, slope: s.Slopes[i].Riesz} })
	return quotient(assignment, s.firstStage())
}

// quotient estimates d / m, with Fieller's (1954) set: each q for which (d − q m)² ≤ t² Var(d − q m).
// That is an interval if m clearly differs from zero. Otherwise it is all the numbers, or all but an interval.
func quotient(d, m ratio) (e, excluded Estimate) {
	if m.value != 0 {
		e.Value = d.value / m.value
	}
	if d.freedom == 0 || m.freedom == 0 {
		return e, excluded
	}
	t := d.studentsT().Quantile(0.975)
	square, cross, constant := m.value*m.value-t*t*m.covariance(m), d.value*m.value-t*t*d.covariance(m), d.value*d.value-t*t*d.covariance(d)
	half := math.Sqrt(max(cross*cross-square*constant, 0))
	switch {
	case square > 0:
		variance := d.covariance(d) - 2*e.Value*d.covariance(m) + e.Value*e.Value*m.covariance(m)
		e.StandardError = math.Sqrt(max(variance, 0)) / math.Abs(m.value)
		e.Lower, e.Upper, e.HasInterval = (cross-half)/square, (cross+half)/square, true
	case square < 0 && half > 0:
		excluded = Estimate{Value: cross / square, Lower: (cross + half) / square, Upper: (cross - half) / square, HasInterval: true}
	}
	return e, excluded
}
