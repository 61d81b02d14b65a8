package metrics

import (
	"errors"
	"fmt"
	"math"
	"slices"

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

// OutcomeError is the root mean squared error of one arm's potential outcomes.
// The truth may be their means, or noisy draws, which give the error a floor.
func OutcomeError(estimate, truth []float64) (float64, error) {
	if err := check(numbers("estimate", estimate), numbers("truth", truth)); err != nil {
		return 0, err
	}
	return RootPEHE(estimate, truth), nil
}

// ATEError is the absolute difference between the means of the estimated and
// the true effects.
func ATEError(estimate, truth []float64) (float64, error) {
	if err := check(numbers("estimate", estimate), numbers("truth", truth)); err != nil {
		return 0, err
	}
	return math.Abs(stat.Mean(estimate, nil) - stat.Mean(truth, nil)), nil
}

// ATTError is the [ATEError] of the treated rows.
func ATTError(estimate, truth, t []float64) (float64, error) {
	if err := check(numbers("estimate", estimate), numbers("truth", truth), treatment(t)); err != nil {
		return 0, err
	}
	if !slices.Contains(t, 1) {
		return 0, errors.New("no row is treated, so there is no effect on the treated")
	}
	return math.Abs(stat.Mean(estimate, t) - stat.Mean(truth, t)), nil
}

// Rho is the robustness 1 − noisy/clean, from a model's errors with and without
// noise in its covariates: 0 if noise costs nothing, and −1 if it doubles the
// error. A model that ignores its covariates scores 0, so report the errors too.
func Rho(noisy, clean float64) (float64, error) {
	if !finite(clean) || clean <= 0 {
		return 0, fmt.Errorf("the error without noise is %v, but must be finite and above 0", clean)
	}
	if !finite(noisy) || noisy < 0 {
		return 0, fmt.Errorf("the error with noise is %v, but must be finite and at least 0", noisy)
	}
	return 1 - noisy/clean, nil
}
