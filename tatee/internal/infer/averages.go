package infer

// Average is a treatment's effect, averaged over some population.
type Average struct {
	arm int
	// effect is a row's term. Its slope is the Riesz representer of the average, up to a factor.
	effect func(Row) term
	// untreated is the row's term in that population's mean outcome under the control.
	untreated func(Row) term
	// overAll says that the population is all the rows, even those that had another treatment.
	overAll bool
}

// OverAll is the ATE: the mean of a treatment's scores less the control's.
func OverAll(arm int) Average {
	effect := func(r Row) term { return effectTerm(r, arm) }
	untreated := func(r Row) term { return scoreTerm(r, control) }
	return Average{arm: arm, effect: effect, untreated: untreated, overAll: true}
}

func effectTerm(r Row, arm int) term {
	if r.Slope != nil {
		return term{top: r.Slope.Top, bottom: r.Slope.Bottom, slope: r.Slope.Riesz}
	}
	return term{top: r.Effect(arm), bottom: 1, slope: r.InverseWeight(arm) - r.InverseWeight(control)}
}

func scoreTerm(r Row, arm int) term {
	return term{top: r.Score(arm), bottom: 1, slope: r.InverseWeight(arm)}
}

// OverTreated is the ATT, the effect on the rows that had the treatment (Chernozhukov et al., 2018):
//
//	Σ (1{A = arm} − 1{A = 0} π(arm) / π(0)) (Y − μ(0)) / Σ 1{A = arm}
func OverTreated(arm int) Average {
	odds := func(r Row) float64 { return r.Propensity[arm] * r.InverseWeight(control) }
	effect := func(r Row) term {
		treated := indicator(r.Arm == arm)
		slope := treated - odds(r)
		return term{top: slope * (r.Y - r.Mu[control]), bottom: treated, slope: slope}
	}
	untreated := func(r Row) term {
		treated := indicator(r.Arm == arm)
		return term{top: treated*r.Mu[control] + odds(r)*r.Residual(), bottom: treated, slope: odds(r)}
	}
	return Average{arm: arm, effect: effect, untreated: untreated}
}

// OverOverlap is the effect weighted by π (1 − π): the slope of the outcome's
// residual on the treatment's. It inverts no propensity.
func OverOverlap(arm int) Average {
	effect := func(r Row) term {
		treatment, outcome := r.Partialled(arm)
		return term{top: treatment * outcome, bottom: treatment * treatment, slope: treatment}
	}
	untreated := func(r Row) term {
		treatment, _ := r.Partialled(arm)
		weight, slope := treatment*treatment, indicator(r.Arm == control)*r.PairPropensity(arm)
		return term{top: weight*r.Mu[control] + slope*r.Residual(), bottom: weight, slope: slope}
	}
	return Average{arm: arm, effect: effect, untreated: untreated}
}

func (a Average) ratio(s *Scores, termOf func(Row) term) ratio {
	return s.ratio([]int{control, a.arm}, func(i int) term { return termOf(s.Row(i)) })
}

// Of estimates the average over the rows in use. Under an instrument, that over all of them is the compliers'.
func (a Average) Of(s *Scores) Estimate {
	if s.Instrumented && a.overAll {
		effect, _ := Compliers(s)
		return effect
	}
	return a.ratio(s, a.effect).estimate()
}

// Lift is the effect, over the mean outcome under the control less origin. It is zero unless that is clearly positive.
// Its interval is Fieller's, so it excludes zero just when the effect's does.
func (a Average) Lift(s *Scores, origin float64) Estimate {
	untreated := a.ratio(s, a.untreated)
	untreated.value -= origin
	if lift, _ := quotient(a.ratio(s, a.effect), untreated); lift.HasInterval && untreated.value > 0 {
		return lift
	}
	return Estimate{}
}

// ArmMean is the mean outcome if every row had an arm.
func ArmMean(s *Scores, arm int) Estimate {
	return s.ratio([]int{arm}, func(i int) term { return scoreTerm(s.Row(i), arm) }).estimate()
}

// RawMean is the mean outcome of the rows that had an arm, with no adjustment.
func RawMean(s *Scores, arm int) Estimate { return rawMean(s, arm).estimate() }

func rawMean(s *Scores, arm int) ratio {
	return s.ratio([]int{arm}, func(i int) term {
		own := indicator(s.Arm[i] == arm)
		return term{top: own * s.Y[i], bottom: own, slope: own}
	})
}

// RawDifference is a treatment's [RawMean] less the control's.
func RawDifference(s *Scores, arm int) Estimate {
	treated, untreated := rawMean(s, arm), rawMean(s, control)
	difference := ratio{value: treated.value - untreated.value, freedom: min(treated.freedom, untreated.freedom)}
	if difference.freedom > 0 {
		difference.influence = treated.influence
		for g, influence := range untreated.influence {
			difference.influence[g] -= influence
		}
	}
	return difference.estimate()
}

// Assignment gives row i an arm with some chance, and otherwise the control.
type Assignment func(i int) (arm int, chance float64)

// Always gives every row one arm.
func Always(arm int) Assignment { return func(int) (int, float64) { return arm, 1 } }

// Gain is the mean benefit of one assignment less that of a rival. A row's benefit
// from a treatment is its effect's score times sign, which is 1 or −1, less the cost.
func Gain(s *Scores, chosen, rival Assignment, sign float64, cost func(i, arm int) float64) Estimate {
	benefit := func(i int, assign Assignment) (value, slope float64) {
		arm, chance := assign(i)
		if arm == control {
			return 0, 0
		}
		t := effectTerm(s.Row(i), arm)
		return chance * (sign*t.top - cost(i, arm)), chance * t.slope
	}
	arms := make([]int, s.Arms)
	for arm := range arms {
		arms[arm] = arm
	}
	return s.ratio(arms, func(i int) term {
		ours, ourSlope := benefit(i, chosen)
		theirs, theirSlope := benefit(i, rival)
		return term{top: ours - theirs, bottom: 1, slope: ourSlope - theirSlope}
	}).estimate()
}

// Mean is the weighted mean of any value of the rows.
func Mean(s *Scores, value func(i int) float64) Estimate {
	return s.ratio(nil, func(i int) term { return term{top: value(i), bottom: 1, slope: 1} }).estimate()
}
