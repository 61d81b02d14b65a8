package metrics_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/metrics"
)

type rows = []float64

// result lets a table hold what a metric returned.
type result struct {
	value float64
	err   error
}

func of(value float64, err error) result { return result{value, err} }

func TestWorkedValues(t *testing.T) {
	estimate, truth, treated := rows{1, 2, 3, 4}, rows{2, 2, 6, 0}, rows{1, 0, 1, 0}
	arms, y := rows{1, 1, 0, 1, 0, 0}, rows{1, 0, 0, 1, 1, 0} // The arms' means are 1/3 and 2/3.
	n := metrics.Nuisances{Mu0: rows{1, 0}, Mu1: rows{3, 4}, Propensity: rows{0.5, 0.25}}
	certain := metrics.Nuisances{Mu0: rows{0, 0}, Mu1: rows{0, 0}, Propensity: rows{0, 1}}
	for _, c := range []struct {
		name string
		got  result
		want float64
	}{
		{"root PEHE", of(metrics.RootPEHE(estimate, truth), nil), math.Sqrt((1 + 0 + 9 + 16) / 4.0)},
		{"constant", of(metrics.ConstantPEHE(truth), nil), math.Sqrt((0.25 + 0.25 + 12.25 + 6.25) / 4)},
		{"outcome", of(metrics.OutcomeError(rows{1, 1}, rows{2, 8})), 5},
		{"ATE, errors cancel", of(metrics.ATEError(estimate, truth)), 0},
		{"ATE", of(metrics.ATEError(rows{1, 2}, rows{2, 6})), 4 - 1.5},
		{"ATT", of(metrics.ATTError(estimate, truth, treated)), 4 - 2},
		{"rho", of(metrics.Rho(3, 2)), -0.5},
		{"difference", of(metrics.DifferenceInMeans(arms, y)), 1.0 / 3},
		{"experimental ATT", of(metrics.ExperimentalATTError(rows{0, 0.1, 9, 0.2, 9, 9}, arms, y)), 1.0/3 - 0.1},
		// Four rows are sent to treatment; the three that had it have mean 2/3. The others have mean 1/2.
		{"policy", of(metrics.PolicyRisk(rows{1, 1, 1, 1, 0, -1}, arms, y)), 1 - 4.0/6*2/3 - 2.0/6*1/2},
		{"treat all", of(metrics.PolicyRisk(rows{1, 1, 1, 1, 1, 1}, arms, y)), 1 - 2.0/3},
		{"treat none", of(metrics.PolicyRisk(make(rows, 6), arms, y)), 1 - 1.0/3},
		{"treat one control", of(metrics.PolicyRisk(rows{0, 0, 1, 0, 0, 0}, arms, y)), 1 - 1.0/6*2/3 - 5.0/6*1/2},
		{"MSE", of(metrics.FactualMSE(rows{9, 1}, rows{2, 9}, rows{1, 0}, rows{5, 2})), (9 + 1) / 2.0},
		{"cross-entropy", of(metrics.FactualCrossEntropy(rows{0.9, 0.75}, rows{0.5, 0.9}, rows{1, 0}, rows{1, 0})), math.Log(2*4) / 2},
		{"certain and wrong", of(metrics.FactualCrossEntropy(rows{0}, rows{1}, rows{0}, rows{1})), 7 * math.Ln10},
		// m is 2 and 1, so the residuals are 2 − 0.5·1 and 2 + 0.25·2.
		{"R", of(metrics.RScore(rows{1, 2}, rows{1, 0}, rows{4, 3}, n)), (1.5*1.5 + 2.5*2.5) / 2},
		// The pseudo-outcomes are 2 + 1/0.5 and 4 − 3/0.75.
		{"DR", of(metrics.DRScore(rows{1, 2}, rows{1, 0}, rows{4, 3}, n)), (9 + 4) / 2.0},
		// The pseudo-outcomes are 1/0.05 and −2/0.05.
		{"DR, bounded", of(metrics.DRScore(rows{0, 0}, rows{1, 0}, rows{1, 2}, certain)), (400 + 1600) / 2},
	} {
		if c.got.err != nil || !(math.Abs(c.got.value-c.want) < 1e-9) {
			t.Errorf("%s = %v, %v; want %v", c.name, c.got.value, c.got.err, c.want)
		}
	}
}

func TestBadInput(t *testing.T) {
	two, arms := rows{0.5, 0.5}, rows{0, 1}
	for _, c := range []struct {
		got  result
		want string
	}{
		{of(metrics.OutcomeError(two, rows{1})), "truth has 1 rows, but estimate has 2"},
		{of(metrics.ATEError(nil, nil)), "estimate is empty"},
		{of(metrics.ATEError(rows{0, math.NaN()}, two)), "estimate[1] is NaN"},
		{of(metrics.ATTError(two, two, rows{0, 0})), "no row is treated"},
		{of(metrics.Rho(1, 0)), "without noise is 0"},
		{of(metrics.Rho(math.NaN(), 1)), "with noise is NaN"},
		{of(metrics.DifferenceInMeans(rows{1, 2}, two)), "t[1] is 2, but must be 0 or 1"},
		{of(metrics.ExperimentalATTError(rows{1}, arms, two)), "but effect has 1"},
		{of(metrics.ExperimentalATTError(two, rows{0, 0}, two)), "no row has t = 1"},
		{of(metrics.PolicyRisk(two, rows{1, 1}, two)), "no row has t = 0"},
		{of(metrics.PolicyRisk(rows{1, math.Inf(1)}, arms, two)), "effect[1] is +Inf"},
		{of(metrics.FactualMSE(two, nil, arms, two)), "mu1 is empty"},
		{of(metrics.FactualCrossEntropy(two, two, arms, rows{0, 3})), "y[1] is 3, but must be between 0 and 1"},
		{of(metrics.RScore(two, arms, two, metrics.Nuisances{})), "Mu0 is empty"},
		{of(metrics.DRScore(two, arms, two, metrics.Nuisances{Mu0: two, Mu1: two, Propensity: rows{0, 1.5}})), "Propensity[1] is 1.5"},
	} {
		if c.got.err == nil || !strings.Contains(c.got.err.Error(), c.want) {
			t.Errorf("error %v lacks %q", c.got.err, c.want)
		}
	}
	for _, v := range []float64{metrics.RootPEHE(two, rows{1}), metrics.RootPEHE(nil, nil), metrics.ConstantPEHE(nil)} {
		if !math.IsNaN(v) {
			t.Errorf("the PEHE of unequal or empty slices is %v", v)
		}
	}
}

func TestScoresRankTheTrueEffectFirst(t *testing.T) {
	const size = 20_000
	d, err := datasets.Simulate(datasets.Simulation{Rows: size, Covariates: 4, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	treated, y, err := d.Observed()
	if err != nil {
		t.Fatal(err)
	}
	truth, shifted := d.Effect(), d.Effect()
	floats.AddConst(0.5, shifted)
	wrong := []rows{shifted, slices.Repeat(rows{stat.Mean(truth, nil)}, size), floats.ScaleTo(make(rows, size), 0.5, truth)}
	zeros, halves := make(rows, size), slices.Repeat(rows{0.5}, size)
	for _, c := range []struct {
		name  string
		score func(effect, t, y rows, n metrics.Nuisances) (float64, error)
		n     metrics.Nuisances
	}{
		{"R", metrics.RScore, metrics.Nuisances{Mu0: d.Mu0, Mu1: d.Mu1, Propensity: d.Propensity}},
		{"R, wrong outcomes", metrics.RScore, metrics.Nuisances{Mu0: zeros, Mu1: zeros, Propensity: d.Propensity}},
		{"DR", metrics.DRScore, metrics.Nuisances{Mu0: d.Mu0, Mu1: d.Mu1, Propensity: d.Propensity}},
		{"DR, wrong outcomes", metrics.DRScore, metrics.Nuisances{Mu0: zeros, Mu1: zeros, Propensity: d.Propensity}},
		{"DR, wrong propensity", metrics.DRScore, metrics.Nuisances{Mu0: d.Mu0, Mu1: d.Mu1, Propensity: halves}},
	} {
		best := of(c.score(truth, treated, y, c.n))
		for k, effect := range wrong {
			if got := of(c.score(effect, treated, y, c.n)); best.err != nil || !(got.value > best.value) {
				t.Errorf("%s: the truth scores %v, and wrong effect %d scores %v", c.name, best, k, got)
			}
		}
	}
}
