package infer

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Estimate is a number with its standard error and interval.
type Estimate struct {
	Value         float64 `json:"value"`
	StandardError float64 `json:"standard_error"`
	Lower         float64 `json:"lower"`
	Upper         float64 `json:"upper"`
	// HasInterval is false where there are too few rows for one, or the method gives none.
	HasInterval bool `json:"has_interval"`
	// Level is the interval's confidence, where that is not 95%.
	Level float64 `json:"level,omitzero"`
}

// term is a row's part in the estimate Σ w·top / Σ w·bottom, where w is its weight.
type term struct {
	top, bottom float64
	// slope is how far top moves with the row's outcome.
	slope float64
}

// ratio is such an estimate, with what its distribution depends on.
type ratio struct {
	value float64
	// influence is each cluster's share of the error. Their squares add up to the variance.
	influence []float64
	// freedom is the degrees of freedom of that variance, or 0 if it cannot be estimated.
	freedom float64
}

// clusterSums are sums over the rows of one cluster, each with the rows' weights.
type clusterSums struct {
	leverage, influence  float64
	slopes, slopeSquares float64 // of absolute values, and of squares
}

// correction is CR2's factor, 1 / √(1 − h).
func (c clusterSums) correction() float64 { return 1 / math.Sqrt(max(1-c.leverage, 1e-6)) }

// ratio estimates Σ w·top / Σ w·bottom, in a comparison of the given arms.
//
// The variance is the cluster-robust one with the CR2 correction (Bell and McCaffrey, 2002):
//
//	Σ_g U_g² / (1 − h_g),  where U_g = Σ_{i in g} w (top − value·bottom) / Σ w·bottom
//
// and the leverage h_g is the cluster's share of the denominator.
func (s *Scores) ratio(arms []int, termOf func(i int) term) ratio {
	terms := make([]term, len(s.Rows))
	var top, bottom float64
	for k, i := range s.Rows {
		terms[k] = termOf(i)
		top += s.Weight[i] * terms[k].top
		bottom += s.Weight[i] * terms[k].bottom
	}
	if !(bottom > 0) {
		return ratio{}
	}
	r := ratio{value: top / bottom}
	if !s.replicated(arms) || s.Cluster[s.Rows[0]] == s.Cluster[s.Rows[len(s.Rows)-1]] {
		return r
	}

	clusters := make([]clusterSums, 0, len(s.Rows))
	var rowSquares float64
	for k, i := range s.Rows {
		if k == 0 || s.Cluster[i] != s.Cluster[s.Rows[k-1]] {
			clusters = append(clusters, clusterSums{})
		}
		t, w, c := terms[k], s.Weight[i]/bottom, &clusters[len(clusters)-1]
		influence := w * (t.top - r.value*t.bottom)
		if s.inflation != nil {
			influence *= s.inflation[i]
		}
		c.leverage += w * t.bottom
		c.influence += influence
		c.slopes += w * math.Abs(t.slope)
		c.slopeSquares += w * w * t.slope * t.slope
		rowSquares += influence * influence
	}
	r.influence = make([]float64, len(clusters))
	for g, c := range clusters {
		r.influence[g] = c.influence * c.correction()
	}
	r.freedom = degreesOfFreedom(clusters, workingVariances(clusters, rowSquares))
	return r
}

// replicated reports whether each of the arms occurs in at least two clusters.
func (s *Scores) replicated(arms []int) bool {
	const unseen = -1
	for _, arm := range arms {
		first, found := unseen, false
		for _, i := range s.Rows {
			if s.Arm[i] == arm && first == unseen {
				first = s.Cluster[i]
			} else if s.Arm[i] == arm && s.Cluster[i] != first {
				found = true
				break
			}
		}
		if !found {
			return false
		}
	}
	return true
}

func (r ratio) standardError() float64 { return floats.Norm(r.influence, 2) }

// covariance is that with another ratio over the same rows.
func (r ratio) covariance(other ratio) float64 { return floats.Dot(r.influence, other.influence) }

func (r ratio) studentsT() distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: r.freedom} }

// estimate gives the ratio its 95% interval.
func (r ratio) estimate() Estimate { return r.interval(0.95) }

func (r ratio) interval(level float64) Estimate {
	if r.freedom == 0 {
		return Estimate{Value: r.value}
	}
	half := r.standardError() * r.studentsT().Quantile((1+level)/2)
	return Estimate{Value: r.value, StandardError: r.standardError(), Lower: r.value - half, Upper: r.value + half, HasInterval: true}
}
