package infer

import "math"

// This file bounds the bias from a confounder that is missing from the table
// (Chernozhukov, Cinelli, Newey, Sharma and Syrgkanis, 2022):
//
//	|bias| ≤ σ ν √(R_Y · R_A / (1 − R_A))
//
// σ² is the mean square of the outcome's residual, and R_Y the share of it that the confounder would explain.
// ν² is the mean square of the average's Riesz representer, which for the ATE is the inverse propensity.
// R_A is the share of that which would be due to the confounder, were it known.

// Confounding is a confounder's R_Y and R_A.
type Confounding struct{ Outcome, Treatment float64 }

// bias is the bound, over σ ν.
func (c Confounding) bias() float64 { return math.Sqrt(c.Outcome * c.Treatment / (1 - c.Treatment)) }

// Strength is the value of R_Y = R_A that gives the same bound.
func (c Confounding) Strength() float64 { return strength(c.bias()) }

// strength solves r / √(1 − r) = bias.
func strength(bias float64) float64 { return 2 * bias / (bias + math.Hypot(bias, 2)) }

// Exposure is σ and ν: how far a given confounder can move an average.
type Exposure struct{ sigma, nu float64 }

// Exposure returns that of the average. σ counts only the rows of its two arms.
func (a Average) Exposure(s *Scores) Exposure {
	var squares, total float64
	for _, i := range s.Rows {
		r := s.Row(i)
		if total += s.Weight[i]; r.Arm == control || r.Arm == a.arm {
			squares += s.Weight[i] * r.Residual() * r.Residual()
		}
	}
	chance := func(k int) float64 { return s.Row(s.Rows[k]).PairPropensity(a.arm) }
	return Exposure{math.Sqrt(squares / total), math.Sqrt(a.representerSquare(s, s.Rows, chance))}
}

// representerSquare returns ν² over some rows, if the k-th had the given chance of the treatment rather than the control.
func (a Average) representerSquare(s *Scores, rows []int, chance func(k int) float64) float64 {
	var squares, bottom, total float64
	propensity := make([]float64, s.Arms)
	for k, i := range rows {
		r := s.Row(i)
		either, e := r.Propensity[control]+r.Propensity[a.arm], chance(k)
		propensity[control], propensity[a.arm] = max(either*(1-e), s.Clip.Bound), max(either*e, s.Clip.Bound)
		r.Propensity = propensity
		for _, r.Arm = range [2]int{control, a.arm} {
			t, w := a.effect(r), s.Weight[i]*propensity[r.Arm]
			squares += w * t.slope * t.slope
			bottom += w * t.bottom
		}
		if a.overAll {
			bottom += s.Weight[i] * (1 - propensity[control] - propensity[a.arm])
		}
		total += s.Weight[i]
	}
	meanBottom := bottom / total
	return squares / total / (meanBottom * meanBottom)
}

// Bias is the most by which a confounder can move the average.
func (e Exposure) Bias(c Confounding) float64 { return e.sigma * e.nu * c.bias() }

// Robustness is the least strength of a confounder that can move the average so far.
func (e Exposure) Robustness(distance float64) float64 {
	return strength(min(distance/max(e.sigma*e.nu, 1e-300), 1e100))
}

// EValue is the least risk ratio, with both the treatment and the outcome, by which a
// confounder could explain away an observed risk ratio (VanderWeele and Ding, 2017).
func EValue(ratio float64) float64 {
	ratio = max(ratio, 1/ratio)
	return ratio + math.Sqrt(ratio*(ratio-1))
}
