// Package design holds a study as numbers: what each row was given, what
// followed, and how the rows were sampled and assigned.
//
// Every design has weights and clusters. With none named, each weight is 1 and
// each row is its own cluster, so that there is one path through the code.
package design

import (
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Control is the number of the arm with which the others are compared.
const Control = 0

// LeastPerArm is the fewest rows that an arm may have.
const LeastPerArm = 5

// Sample is a study without its covariates. It is all that inference needs.
// Each slice but Rows has an entry for each row of the study.
type Sample struct {
	// Rows lists the rows in use, such as those that a fold learns from.
	Rows []int
	// Y is the outcome as it was observed, in its own units.
	Y []float64
	// Arm is a number below Arms.
	Arm  []int
	Arms int
	// Weight is how much of the population a row stands for. Only ratios matter.
	Weight []float64
	// Cluster numbers the sets of rows that are independent of each other, from 0.
	Cluster []int
	// Stratum, if not nil, numbers the sets of rows within which arms are compared, from 0.
	Stratum []int
}

// Design is a study as the estimators read it.
type Design struct {
	Sample
	X matrix.Matrix
	// Target is the outcome to learn: 0 or 1 if Binary, and otherwise scaled, and perhaps winsorised.
	Target []float32
	Binary bool
	// Propensity, if it is known, has each row's chance of every arm, row after row.
	Propensity []float64
	// Efficiency, unless it is 0, says that the weights are partly precisions: the rows are so many times as informative as [Sample.EffectiveRows].
	Efficiency float64
	// AsTreated is set under an instrument. It has the same rows, with the effect that they would show
	// if nothing hidden chose their treatment, in the same units.
	AsTreated *Design
}

// Independent returns a sample of equal weights, in which each row is its own cluster.
func Independent(y []float64, arm []int, arms int) Sample {
	s := Sample{Rows: make([]int, len(y)), Y: y, Arm: arm, Arms: arms, Weight: make([]float64, len(y)), Cluster: make([]int, len(y))}
	for i := range y {
		s.Rows[i], s.Weight[i], s.Cluster[i] = i, 1, i
	}
	return s
}

// On returns the design with only the given rows in use.
func (d Design) On(rows []int) Design {
	d.Rows = rows
	return d
}

// ByArm lists the rows in use of each arm.
func (s Sample) ByArm() [][]int {
	members, counts := make([][]int, s.Arms), make([]int, s.Arms)
	for _, i := range s.Rows {
		counts[s.Arm[i]]++
	}
	for arm, count := range counts {
		members[arm] = slices.Grow(members[arm], count)
	}
	for _, i := range s.Rows {
		members[s.Arm[i]] = append(members[s.Arm[i]], i)
	}
	return members
}

// Shares returns each arm's share of the weight of the rows in use.
func (s Sample) Shares() []float64 {
	shares, total := make([]float64, s.Arms), 0.0
	for _, i := range s.Rows {
		shares[s.Arm[i]] += s.Weight[i]
		total += s.Weight[i]
	}
	for arm := range shares {
		shares[arm] /= total
	}
	return shares
}

// Clusters counts the clusters that have any of the given rows.
func (s Sample) Clusters(rows []int) (count int) {
	seen := make([]bool, len(s.Cluster))
	for _, i := range rows {
		if !seen[s.Cluster[i]] {
			seen[s.Cluster[i]] = true
			count++
		}
	}
	return count
}

// EffectiveRows is the number of equal weights that are as informative as those in use: (Σw)² / Σw² (Kish, 1965).
func (s Sample) EffectiveRows() float64 {
	var sum, squares float64
	for _, i := range s.Rows {
		sum += s.Weight[i]
		squares += s.Weight[i] * s.Weight[i]
	}
	return sum * sum / squares
}

// PropensityBound is the least value that a propensity takes where it is inverted.
//
// A known propensity is never bounded. For an estimated one the bound is
// 5 / (√n ln n) (Gruber et al., 2022), whose bias vanishes faster than the standard
// error. It is at most 0.05, and at most a quarter of the smallest arm's share.
func (d Design) PropensityBound() float64 {
	if d.Propensity != nil {
		return 0
	}
	n := float64(len(d.Rows))
	bound := min(5/(math.Sqrt(n)*math.Log(n)), 0.05)
	for _, share := range d.Shares() {
		bound = min(bound, share/4)
	}
	return bound
}
