// Package metrics scores estimates of treatment effects.
//
// Slices that go together have an entry for each row: t is 1 for a treated row
// and 0 for a control, and y is the observed outcome. Lower is better for every
// metric but [Rho].
//
// With the truth known, use [RootPEHE], [OutcomeError], [ATEError] and
// [ATTError]. On the rows of a randomised experiment, use [PolicyRisk] and
// [ExperimentalATTError]. With neither, compare models on held-out rows by
// [RScore] or [DRScore], or by [FactualMSE] or [FactualCrossEntropy].
//
// Slices that are empty, differ in length, or hold a value that is not finite
// or not in its range give an error. RootPEHE and [ConstantPEHE] return no
// error: they are NaN for slices that are empty or differ in length.
// docs/metrics.md has the formulas.
package metrics
