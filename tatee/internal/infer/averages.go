package infer

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// ATE is the average effect of a treatment: the mean of its scores less the control's.
func ATE(s *Scores, arm int) Estimate { return ate(s, arm).estimate() }

func ate(s *Scores, arm int) ratio {
	return s.ratio([]int{control, arm}, func(i int) term { return effectTerm(s.Row(i), arm) })
}

func effectTerm(r Row, arm int) term {
	return term{top: r.Effect(arm), bottom: 1, slope: r.InverseWeight(arm) - r.InverseWeight(control)}
}

// ATT is the average effect of a treatment on the rows that had it (Chernozhukov et al., 2018):
//
//	Σ (1{A = arm} − 1{A = 0} π(arm) / π(0)) (Y − μ(0)) / Σ 1{A = arm}
func ATT(s *Scores, arm int) Estimate {
	return s.ratio([]int{control, arm}, func(i int) term {
		r := s.Row(i)
		treated := indicator(r.Arm == arm)
		slope := treated - r.Propensity[arm]*r.InverseWeight(control)
		return term{top: slope * (r.Y - r.Mu[control]), bottom: treated, slope: slope}
	}).estimate()
}

// OverlapEffect is the effect weighted by π (1 − π): the slope of the outcome's
// residual on the treatment's. It inverts no propensity.
func OverlapEffect(s *Scores, arm int) Estimate {
	return s.ratio([]int{control, arm}, func(i int) term {
		treatment, outcome := s.Row(i).Partialled(arm)
		return term{top: treatment * outcome, bottom: treatment * treatment, slope: treatment}
	}).estimate()
}

// Gain is the mean outcome if each row gets the arm chosen for it, less that if
// all get the arm rival. Each arm's cost is first taken from its outcome.
func Gain(s *Scores, chosen []int, rival int, costs []float64) Estimate {
	return s.ratio([]int{rival}, func(i int) term {
		r, arm := s.Row(i), chosen[i]
		gain := (r.Score(arm) - costs[arm]) - (r.Score(rival) - costs[rival])
		return term{top: gain, bottom: 1, slope: r.InverseWeight(arm) - r.InverseWeight(rival)}
	}).estimate()
}

// Mean is the weighted mean of any value of the rows.
func Mean(s *Scores, value func(i int) float64) Estimate {
	return s.ratio(nil, func(i int) term { return term{top: value(i), bottom: 1, slope: 1} }).estimate()
}

// JointTest returns the p-value of the hypothesis that no treatment has an average effect.
//
// With θ the q contrasts and V their cluster-robust covariance, Wald's statistic
// W = θᵀV⁻¹θ is referred to Hotelling's T² (Pustejovsky and Tipton, 2018):
//
//	W (ν − q + 1) / (ν q) ~ F(q, ν − q + 1)
//
// where ν is the contrasts' mean degrees of freedom. With one treatment this is the
// t test of its ATE. The p-value is 1 if the clusters are too few to estimate V.
func JointTest(s *Scores) (p float64) {
	q := s.Arms - 1
	var contrasts []ratio
	theta, nu := mat.NewVecDense(q, nil), 0.0
	for k := range q {
		contrast := ate(s, k+1)
		if contrast.freedom == 0 {
			return 1
		}
		contrasts = append(contrasts, contrast)
		theta.SetVec(k, contrast.value)
		nu += contrast.freedom / float64(q)
	}
	covariance := mat.NewSymDense(q, nil)
	for j, a := range contrasts {
		for k, b := range contrasts {
			covariance.SetSym(j, k, floats.Dot(a.influence, b.influence))
		}
	}
	var solved mat.VecDense
	denominator := nu - float64(q) + 1
	if denominator <= 0 || solved.SolveVec(covariance, theta) != nil {
		return 1
	}
	statistic := math.Abs(mat.Dot(theta, &solved)) * denominator / (nu * float64(q))
	return distuv.F{D1: float64(q), D2: denominator}.Survival(statistic)
}
