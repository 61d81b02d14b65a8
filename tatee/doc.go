// Package tatee estimates who benefits from a treatment.
//
// [Fit] takes a table with a treatment column, an outcome column and covariates,
// and returns a [Model]. The model predicts, for any row of covariates, the
// expected outcome without and with treatment, and their difference: the effect.
//
// The estimates are causal only if the covariates hold everything that drives
// both treatment and outcome, and were measured before treatment.
//
// A zero field in [Config] means a good default. One seed fixes the result, for
// any number of threads, on one build and processor. No panic leaves the package.
//
// Build with GOEXPERIMENT=simd: without it results are right, but training is
// several times slower.
package tatee
