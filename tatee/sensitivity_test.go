package tatee_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// confoundedByU has no effect. u explains half of what x leaves of the outcome, and adds a standard
// normal term to the log-odds of treatment. That multiplies E(1/π + 1/(1 − π)) − 2 by √e.
func confoundedByU(rows int, binary bool) *table.Table {
	rng := rand.New(rand.NewPCG(5, 6))
	x, u, t, y := make([]float64, rows), make([]float64, rows), make([]float64, rows), make([]float64, rows)
	for i := range rows {
		x[i], u[i] = rng.NormFloat64(), rng.NormFloat64()
		t[i] = math.Floor(1/(1+math.Exp(-u[i]-0.3*x[i])) + rng.Float64())
		if y[i] = x[i] + u[i] + rng.NormFloat64(); binary {
			y[i] = math.Min(math.Max(math.Floor(y[i]), 0), 1)
		}
	}
	return must(table.New(table.Numbers("x", x), table.Numbers("u", u), table.Numbers("t", t), table.Numbers("y", y)))
}

func TestHidingAConfounderOfKnownStrength(t *testing.T) {
	t.Parallel()
	data, cfg := confoundedByU(8000, false), config(tatee.Auto)
	seen := fit(t, data, cfg).Analysis()
	cfg.Exclude = []string{"u"}
	hidden := fit(t, data, cfg).Analysis()

	// Within an arm u keeps 0.83 of its variance, so it explains 0.45 of the outcome's residual.
	// The mean square of the inverse propensity goes from 4.06 to 5.45, of which it makes 0.255.
	u := seen.Sensitivity.Benchmarks[0]
	t.Logf("measured: %+v; hidden: the estimate is %.3f, with %+v", u, hidden.ATE.Value, hidden.Sensitivity)
	if u.Covariate != "u" || math.Abs(u.Outcome-0.45) > 0.04 || math.Abs(u.Treatment-0.255) > 0.05 {
		t.Errorf("the benchmark is %+v", u)
	}
	// The whole estimate is bias, so u must be strong enough to erase it. The bound is nearly tight here.
	if r := hidden.Sensitivity.Robustness; hidden.ATE.Lower < 0.5 || r > u.Strength || r < 0.75*u.Strength || hidden.Sensitivity.IntervalRobustness >= r {
		t.Errorf("u has the strength %v, and without it the sensitivity is %+v", u.Strength, hidden.Sensitivity)
	}
	if seen.Sensitivity.IntervalRobustness > 0.02 || seen.Sensitivity.EValue != 0 || hidden.Verdict().Fragile {
		t.Errorf("with u the sensitivity is %+v, and without it the verdict is %+v", seen.Sensitivity, hidden.Verdict())
	}
}

func TestEValueIsOfTheRiskRatioAndNeedsNoExperiment(t *testing.T) {
	t.Parallel()
	data, cfg := confoundedByU(1500, true), config(tatee.Auto)
	cfg.Exclude = []string{"u"}
	a := fit(t, edited(data, "y", func(_ int, y float64) float64 { return y + 1 }), cfg).Analysis()
	ratio := (a.Means[1].Adjusted.Value - 1) / (a.Means[0].Adjusted.Value - 1)
	if s := a.Sensitivity; math.Abs(s.EValue-ratio-math.Sqrt(ratio*(ratio-1))) > 1e-6 || s.IntervalEValue <= 1 || s.IntervalEValue >= s.EValue {
		t.Errorf("the risk ratio is %v, and the sensitivity %+v", ratio, s)
	}
	if cfg.Randomised = true; fit(t, data, cfg).Analysis().Sensitivity != nil {
		t.Error("an experiment has a sensitivity")
	}
}
