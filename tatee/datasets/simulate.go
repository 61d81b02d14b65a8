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
	rows, width := cmp.Or(s.Rows, 1000), cmp.Or(s.Covariates, 10)
	if rows < 0 {
		return nil, fmt.Errorf("a simulation needs a positive number of rows, not %d", rows)
	}
	if width < activeCovariates {
		return nil, fmt.Errorf("a simulation needs at least %d covariates, not %d", activeCovariates, width)
	}
	rng := rand.New(rand.NewPCG(s.Seed, simulationStream))
	bernoulli := func(p float64) float64 {
		if rng.Float64() < p {
			return 1
		}
		return 0
	}

	x := make([][]float64, width)
	for j := range x {
		x[j] = make([]float64, rows)
	}
	t, y := make([]float64, rows), make([]float64, rows)
	mu0, mu1 := make([]float64, rows), make([]float64, rows)
	for i := range rows {
		for j := range x {
			x[j][i] = rng.NormFloat64()
		}
		x1, x2, x3, x4 := x[0][i], x[1][i], x[2][i], x[3][i]
		mu0[i] = x1 + math.Sin(x2) + 0.5*x3 + 0.25*(x4*x4-1)
		mu1[i] = mu0[i] + 1 + 1.5*math.Tanh(1.5*x1) + 0.75*(math.Abs(x2)-math.Sqrt(2/math.Pi))
		if s.Binary {
			mu0[i], mu1[i] = logistic(mu0[i]-0.5), logistic(mu1[i]-0.5)
		}
		t[i] = bernoulli(0.1 + 0.8*logistic(1.2*x1+0.8*x3))
		mean := mu0[i]
		if t[i] == 1 {
			mean = mu1[i]
		}
		if s.Binary {
			y[i] = bernoulli(mean)
		} else {
			y[i] = mean + 0.5*rng.NormFloat64()
		}
	}
	observed, err := newTable(t, y, x)
	if err != nil {
		return nil, err
	}
	return &Data{Name: "simulated", Table: observed, Mu0: mu0, Mu1: mu1}, nil
}

func logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
