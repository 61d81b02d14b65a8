// Package metrics scores estimates of treatment effects.
//
// Slices that go together have an entry for each row. If their lengths differ,
// or they are empty, the result is NaN.
package metrics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// RootPEHE is the root of the precision in estimating heterogeneous effects: the
// root mean squared difference between estimated and true effects.
func RootPEHE(estimate, truth []float64) float64 {
	if len(estimate) != len(truth) {
		return math.NaN()
	}
	return floats.Distance(estimate, truth, 2) / math.Sqrt(float64(len(truth)))
}

// ConstantPEHE is the root PEHE of the best constant, the true average effect.
// An estimator that does no better has learnt nothing about who benefits.
func ConstantPEHE(truth []float64) float64 { return stat.PopStdDev(truth, nil) }
