package datasets

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
)

// Simulation describes the data that [Simulate] draws. Zero fields take defaults.
type Simulation struct {
	Rows       int    // The default is 1000.
	Covariates int    // At least 4; the default is 10. Those after x4 are noise.
	Binary     bool   // The outcome is 0 or 1, and Mu0 and Mu1 are probabilities.
	Seed       uint64 // Equal seeds give equal data.
}

// activeCovariates is how many covariates enter the simulation's formulas.
const activeCovariates = 4

// Simulate draws confounded data with a nonlinear effect that differs between
// rows. With independent standard normal covariates and the logistic function σ,
//
//	P(t = 1) = 0.1 + 0.8 σ(1.2 x1 + 0.8 x3)
//	baseline = x1 + sin(x2) + 0.5 x3 + 0.25 (x4² − 1)
//	effect   = 1 + 1.5 tanh(1.5 x1) + 0.75 (|x2| − √(2/π))
//
// A continuous outcome is baseline + t·effect plus normal noise of standard
// deviation 0.5, so the population's average effect is 1. A binary outcome is 1
// with probability σ(baseline + t·effect − 0.5).
func Simulate(s Simulation) (*Data, error) {
	rows, err := simulatedRows(s.Rows)
	if err != nil {
		return nil, err
	}
	width := cmp.Or(s.Covariates, 10)
	if width < activeCovariates {
		return nil, fmt.Errorf("a simulation needs at least %d covariates, not %d", activeCovariates, width)
	}
	// The unobserved outcome has a stream of its own, so the table does not depend on it.
	rng, unobserved := newRand(s.Seed, simulationStream), newRand(s.Seed, counterfactualStream)
	outcome := func(rng *rand.Rand, mean float64) float64 {
		if s.Binary {
			return bernoulli(rng, mean)
		}
		return mean + 0.5*rng.NormFloat64()
	}

	x := newColumns(width, rows)
	d := newSimulated("simulated", rows)
	d.Y0, d.Y1 = make([]float64, rows), make([]float64, rows)
	t := make([]float64, rows)
	for i := range rows {
		for j := range x {
			x[j][i] = rng.NormFloat64()
		}
		x1, x2, x3, x4 := x[0][i], x[1][i], x[2][i], x[3][i]
		mu0 := x1 + math.Sin(x2) + 0.5*x3 + 0.25*(x4*x4-1)
		mu1 := mu0 + 1 + 1.5*math.Tanh(1.5*x1) + 0.75*(math.Abs(x2)-math.Sqrt(2/math.Pi))
		if s.Binary {
			mu0, mu1 = logistic(mu0-0.5), logistic(mu1-0.5)
		}
		d.Mu0[i], d.Mu1[i], d.Propensity[i] = mu0, mu1, 0.1+0.8*logistic(1.2*x1+0.8*x3)
		if t[i] = bernoulli(rng, d.Propensity[i]); t[i] == 1 {
			d.Y0[i], d.Y1[i] = outcome(unobserved, mu0), outcome(rng, mu1)
		} else {
			d.Y0[i], d.Y1[i] = outcome(rng, mu0), outcome(unobserved, mu1)
		}
	}
	return d.withTable(t, choose(t, d.Y0, d.Y1), numbered(x))
}

// simulatedRows applies the default to the number of rows that a simulator is asked for.
func simulatedRows(rows int) (int, error) {
	if rows < 0 {
		return 0, fmt.Errorf("a simulation needs a positive number of rows, not %d", rows)
	}
	return cmp.Or(rows, 1000), nil
}
