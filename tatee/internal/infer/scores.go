// Package infer asks questions of doubly robust scores. Each question is a
// function of [Scores], and each standard error comes from one cluster-robust
// formula. Everything is in the outcome's units.
package infer

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/design"
)

const control = design.Control

// Clip is a rule for small propensities.
type Clip struct {
	// Bound is the value to which a smaller propensity is raised.
	Bound float64
	// Drop instead gives such a row no weight, as the OR-learners paper does.
	Drop bool
}

// Inverse returns the weight of a row whose own arm has the propensity p.
func (c Clip) Inverse(p float64) float64 {
	if c.Drop && p < c.Bound {
		return 0
	}
	return 1 / max(p, c.Bound)
}

// Row is an observation with its nuisances.
type Row struct {
	Arm int
	Y   float64
	// Mu and Propensity are the expected outcome under each arm, and each arm's chance.
	Mu, Propensity []float64
	Clip           Clip
	// Slope is nil unless the effect is for one unit of an amount.
	Slope *Slope
}

// Residual is the outcome less that expected under the row's own arm.
func (r Row) Residual() float64 { return r.Y - r.Mu[r.Arm] }

// InverseWeight is 1{A = arm} / π(arm).
func (r Row) InverseWeight(arm int) float64 {
	if arm != r.Arm {
		return 0
	}
	return r.Clip.Inverse(r.Propensity[arm])
}

// Score is the doubly robust score of an arm (Robins, Rotnitzky and Zhao, 1994):
//
//	Γ(arm) = μ(arm) + 1{A = arm} (Y − μ(arm)) / π(arm)
//
// Its mean is that arm's mean outcome if either μ or π is right.
func (r Row) Score(arm int) float64 { return r.Mu[arm] + r.InverseWeight(arm)*r.Residual() }

// Effect is the score of a treatment less that of the control.
func (r Row) Effect(arm int) float64 {
	if r.Slope != nil {
		return r.Slope.Score
	}
	return r.Score(arm) - r.Score(control)
}

// PairPropensity is the chance of a treatment, among rows that have it or the control.
func (r Row) PairPropensity(arm int) float64 {
	return r.Propensity[arm] / max(r.Propensity[arm]+r.Propensity[control], 1e-12)
}

// Partialled returns the treatment and the outcome, each less what the covariates
// predict, in a comparison of one treatment with the control (Robinson, 1988):
//
//	A − e  and  Y − μ(0) − e (μ(arm) − μ(0)),  where e is the PairPropensity
//
// Both are 0 for a row of another arm.
func (r Row) Partialled(arm int) (treatment, outcome float64) {
	if r.Slope != nil {
		return r.Slope.Regressor, r.Slope.Outcome
	}
	if r.Arm != arm && r.Arm != control {
		return 0, 0
	}
	e := r.PairPropensity(arm)
	return indicator(r.Arm == arm) - e, r.Y - r.Mu[control] - e*(r.Mu[arm]-r.Mu[control])
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Scores is a sample with nuisances from models that never saw the row's cluster.
type Scores struct {
	// The rows in use are in order of cluster.
	design.Sample
	Fold []int
	// Mu and Propensity have a value for each arm, row after row.
	Mu, Propensity []float64
	Clip           Clip
	// Slopes is nil unless the effect is for one unit of an amount. If that is Instrumented, the other fields are those of the instrument's arms.
	Slopes       []Slope
	Instrumented bool

	// inflation, if not nil, multiplies each row's influence. See [Scores.WithinStrata].
	inflation []float64
}

// Row returns row i of the study.
func (s *Scores) Row(i int) Row {
	r := Row{Arm: s.Arm[i], Y: s.Y[i], Mu: s.Mu[i*s.Arms:][:s.Arms], Propensity: s.Propensity[i*s.Arms:][:s.Arms], Clip: s.Clip}
	if s.Slopes != nil {
		r.Slope = &s.Slopes[i]
	}
	return r
}

// Known reports whether the propensities are known, and so are not bounded.
func (s *Scores) Known() bool { return s.Clip.Bound == 0 }

// Select returns the scores with only the given rows in use.
func (s Scores) Select(rows []int) *Scores {
	s.Rows = slices.Clone(rows)
	slices.SortFunc(s.Rows, func(i, j int) int { return cmp.Or(s.Cluster[i]-s.Cluster[j], i-j) })
	return &s
}

// WithinStrata gives each stratum its own intercept, as fixed effects do: the mean
// residual of the stratum is added to the expected outcome under every arm.
//
// It suits averages over whole strata. Where the chances are the arms' shares, it
// leaves such an average as it is, and takes the differences between strata out
// of its standard error. Each intercept costs a degree of freedom, so the variance
// from a stratum of m clusters is multiplied by m / (m − 1).
func (s Scores) WithinStrata() *Scores {
	if s.Stratum == nil || s.Slopes != nil { // whose strata are already taken out
		return &s
	}
	type stratum struct {
		residuals, weight     float64
		clusters, lastCluster int
	}
	strata := make([]stratum, slices.Max(s.Stratum)+1)
	for _, i := range s.Rows {
		own := &strata[s.Stratum[i]]
		own.residuals += s.Weight[i] * s.Row(i).Residual()
		own.weight += s.Weight[i]
		if own.clusters == 0 || own.lastCluster != s.Cluster[i] {
			own.clusters, own.lastCluster = own.clusters+1, s.Cluster[i]
		}
	}
	s.Mu, s.inflation = slices.Clone(s.Mu), make([]float64, len(s.Y))
	for _, i := range s.Rows {
		own := strata[s.Stratum[i]]
		floats.AddConst(own.residuals/own.weight, s.Row(i).Mu)
		s.inflation[i] = math.Sqrt(float64(own.clusters) / float64(max(own.clusters-1, 1)))
	}
	return &s
}
