package datasets_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/datasets"
)

func TestSimulationMatchesItsTruth(t *testing.T) {
	for _, binary := range []bool{false, true} {
		d := simulate(t, datasets.Simulation{Rows: 50_000, Covariates: 4, Binary: binary, Seed: 1})
		checkLayout(t, d, 50_000, 4)
		treated, y := floats(t, d, datasets.Treatment), floats(t, d, datasets.Outcome)
		noise := make([]float64, len(y))
		for i := range y {
			noise[i] = y[i] - d.Mu0[i] - treated[i]*(d.Mu1[i]-d.Mu0[i])
		}
		// The tolerances are about five standard errors.
		near(t, "treated share", stat.Mean(treated, nil), 0.5, 0.012)
		near(t, "mean noise", stat.Mean(noise, nil), 0, 0.012)
		near(t, "mean noise of the treated", stat.Mean(noise, treated), 0, 0.016)
		ate, sd := stat.MeanStdDev(d.Effect(), nil)
		if bias := naive(t, d) - ate; bias < ate/2 || sd < ate/2 {
			t.Errorf("binary %v: the ATE is %v, but confounding is only %v and heterogeneity %v", binary, ate, bias, sd)
		}
		if !binary {
			near(t, "ATE", ate, 1, 0.03)
			near(t, "sd of noise", stat.StdDev(noise, nil), 0.5, 0.01)
			checkDraws(t, d, 0.5)
		} else if slices.ContainsFunc(y, func(v float64) bool { return v != 0 && v != 1 }) {
			t.Error("a binary outcome is neither 0 nor 1")
		}
	}
}

func TestSeedFixesTheSimulators(t *testing.T) {
	checkSeed(t, func(seed uint64) (*datasets.Data, error) { return datasets.Simulate(datasets.Simulation{Seed: seed}) })
	checkSeed(t, func(seed uint64) (*datasets.Data, error) {
		return datasets.Synthetic(datasets.SyntheticSettings{Seed: seed})
	})
}

func sigmoid(z float64) float64 { return 0.5 + math.Tanh(z/2)/2 }

// The formulas are written as the OR-learners paper has them.
func TestSynthetic(t *testing.T) {
	for instrument, mu := range []func(a, x1, x2 float64) float64{
		datasets.NoInstrument: func(a, x1, x2 float64) float64 { return (2*a-1)*x1 + a - 2*math.Sin(2*x1+x2) - 2*x2*(1+0.5*x1) },
		datasets.InstrumentX1: func(a, _, x2 float64) float64 { return a - 2*math.Sin(x2) - 2*x2 },
		datasets.InstrumentX2: func(a, x1, _ float64) float64 { return (2*a-1)*x1 + a - 2*math.Sin(2*x1) },
	} {
		d := must(datasets.Synthetic(datasets.SyntheticSettings{Rows: 20_000, Instrument: datasets.Instrument(instrument)}))
		checkLayout(t, d, 20_000, 2)
		checkDraws(t, d, 1)
		x1, x2 := floats(t, d, "x1"), floats(t, d, "x2")
		near(t, "least x1", slices.Min(x1), -2, 0.01)
		near(t, "greatest x1", slices.Max(x1), 2, 0.01)
		near(t, "sd of x2", stat.StdDev(x2, nil), 1, 0.025)
		for i := range 20 {
			near(t, d.Name+" Mu0", d.Mu0[i], mu(0, x1[i], x2[i]), 1e-12)
			near(t, d.Name+" Mu1", d.Mu1[i], mu(1, x1[i], x2[i]), 1e-12)
			near(t, d.Name+" propensity", d.Propensity[i], sigmoid(0.75*x1[i]-x2[i]+0.5), 1e-12)
		}
	}
}
