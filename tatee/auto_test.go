package tatee_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/table"
)

func hasNetwork(model *tatee.Model) bool {
	return slices.ContainsFunc(model.Analysis().Candidates, func(c tatee.Candidate) bool { return c.Name == "network" })
}

func TestOneEffectForAllIsPredictedAsNearlyOne(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"constant effect", "200 clusters", "weights", "four arms"} {
		d := designNamed(name)
		d.rows = 2000
		var spread, standardError float64
		for seed := range uint64(4) {
			data := d.draw(seed)
			model := fit(t, data, d.config())
			spread += stat.StdDev(must(model.Predict(data)).Treatments[0].Effect, nil)
			contrasts := slices.Concat(model.Analysis().Contrasts, []tatee.Contrast{model.Analysis().Contrast})
			standardError += contrasts[0].ATE.StandardError
			if hasNetwork(model) {
				t.Errorf("%s: a network was trained, though it could get no weight", name)
			}
		}
		if !(spread < standardError) {
			t.Errorf("%s: the effects vary by %.2f of the ATE's standard error", name, spread/standardError)
		}
	}
}

func TestANetworkIsTrainedWhereEffectsVaryOrItHasSettings(t *testing.T) {
	t.Parallel()
	if !hasNetwork(fit(t, simulate(1500, false).Table, config(tatee.Auto))) || !hasNetwork(fit(t, designNamed("constant effect").draw(1), brief(tatee.Auto))) {
		t.Error("there is no network among the candidates")
	}
}

func TestIntervalsCoverEachRowsEffect(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"confounded", "binary outcome"} {
		d := designNamed(name)
		d.rows = 1200
		var covered, coveredByHalf rate
		for seed := range uint64(6) {
			model, data := fit(t, d.draw(seed), d.config()), d.draw(100)
			p, rng := must(model.PredictWithIntervals(data)), rand.New(rand.NewPCG(100, 1))
			for i, row := range independent(d, rng) { // the rows of data
				truth := row.mu[1] - row.mu[0]
				covered.add(p.Lower[i] <= truth && truth <= p.Upper[i])
				coveredByHalf.add(math.Abs(truth-p.Effect[i]) <= (p.Upper[i]-p.Lower[i])/4)
			}
		}
		// Half of a normal's 95% interval covers 67%.
		if covered.count < 0.88*covered.of || coveredByHalf.count > 0.88*covered.of {
			t.Errorf("%s: the intervals cover %v, and at half their width %v", name, covered, coveredByHalf)
		}
	}
}

func TestIntervalsAreSavedForEveryArm(t *testing.T) {
	t.Parallel()
	d, path := designNamed("four arms"), filepath.Join(t.TempDir(), "model.tatee")
	data := d.draw(1)
	model := fit(t, data, d.config())
	if err := model.Save(path); err != nil {
		t.Fatal(err)
	}
	p := must(must(tatee.Load(path)).PredictWithIntervals(data))
	if !reflect.DeepEqual(p, must(model.PredictWithIntervals(data))) {
		t.Error("the loaded model's intervals differ")
	}
	for k, plain := range must(model.Predict(data)).Treatments {
		got := p.Treatments[k]
		if !slices.Equal(got.Effect, plain.Effect) || plain.Lower != nil || !(got.Lower[7] < got.Effect[7] && got.Effect[7] < got.Upper[7]) {
			t.Errorf("arm %s: row 7 has %v, from %v to %v", got.Arm, got.Effect[7], got.Lower[7], got.Upper[7])
		}
	}
	if _, err := fit(t, data, config(tatee.TLearner)).PredictWithIntervals(data); !errors.Is(err, tatee.ErrNoIntervals) {
		t.Errorf("a T-learner gives the error %v", err)
	}
}

func TestPredictedOutcomesAreOnesThatArePossible(t *testing.T) {
	t.Parallel()
	clean := simulate(600, false).Table
	middle := stat.Mean(numbers(clean, "y"), nil)
	for name, c := range map[string]struct {
		outcome   func(y float64) float64
		low, high float64
	}{
		"spending": {func(y float64) float64 { return max(y-middle, 0) }, 0, math.Inf(1)},
		"losses":   {func(y float64) float64 { return -math.Exp(y / 2) }, math.Inf(-1), 0},
		"shares":   {func(y float64) float64 { return logistic(2 * (y - middle)) }, 0, 1},
		"ratings":  {func(y float64) float64 { return min(max(math.Round(3+2*(y-middle)), 1), 5) }, 1, 5},
	} {
		data := edited(clean, "y", func(_ int, y float64) float64 { return c.outcome(y) })
		outside := func(cfg tatee.Config) bool {
			p := must(fit(t, data, cfg).Predict(data))
			all := slices.Concat(p.Y0, p.Y1)
			return slices.Min(all) < c.low || slices.Max(all) > c.high
		}
		unbounded := config(tatee.TLearner)
		if unbounded.Preset = tatee.Paper; !outside(unbounded) {
			t.Errorf("%s: even least squares stays in range", name)
		}
		if outside(config(tatee.Auto)) || outside(config(tatee.TLearner)) {
			t.Errorf("%s: an outcome is outside %v to %v", name, c.low, c.high)
		}
	}
}

// The effect is a small step, which a sample of a few thousand rows would not show.
func TestALargeTableIsUsedWhole(t *testing.T) {
	t.Parallel()
	effect := func(x [6]float64) float64 { return 0.1 * math.Floor(logistic(x[4])+0.5) }
	d := design{rows: 150_000, unit: func(rng *rand.Rand) unit {
		x := covariates(rng)
		return unit{x, []float64{0.5, 0.5}, []float64{x[0], x[0] + effect(x)}}
	}}
	data, truth := d.draw(1), make([]float64, d.rows)
	for i, x := range numbers(data, "x5") {
		truth[i] = effect([6]float64{4: x})
	}
	model := fit(t, data, d.config())
	if miss := metrics.RootPEHE(effects(model, data), truth); !(miss < 0.025) {
		t.Errorf("root PEHE is %.3f, and a constant's is 0.05; the blend is %.3v", miss, model.Analysis().Candidates)
	}
}

func TestProgressTellsTheTimeLeftOfTheWholeFit(t *testing.T) {
	t.Parallel()
	cfg, lastOf := config(tatee.Auto), map[string]tatee.Progress{}
	cfg.Progress = func(p tatee.Progress) { lastOf[p.Stage] = p }
	fit(t, simulate(500, false).Table, cfg)
	for stage, p := range lastOf {
		if p.Done != p.Total || (p.Left == 0) != (stage == "training") {
			t.Errorf("the stage %q ended at %d of %d, with %v left", stage, p.Done, p.Total, p.Left)
		}
	}
}

func TestAnOutcomeWithAlmostNoNoiseGivesAnAlmostExactEffect(t *testing.T) {
	const rows, effect = 200, 3.0
	for seed := range uint64(4) {
		rng, age, arm, y := rand.New(rand.NewPCG(seed, 16)), make([]float64, rows), make([]float64, rows), make([]float64, rows)
		for i := range rows {
			age[i], arm[i] = 20+40*rng.Float64(), float64(rng.IntN(2))
			y[i] = age[i] + effect*arm[i] + 0.05*rng.NormFloat64()
		}
		data := must(table.New(table.Numbers("age", age), table.Numbers("t", arm), table.Numbers("y", y)))
		predicted := must(fit(t, data, tatee.Config{Treatment: "t", Outcome: "y"}).Predict(data)).Effect
		// Least squares has a standard error of 0.007 in the mean, and twice that at the ends.
		if least, most := slices.Min(predicted), slices.Max(predicted); least < effect-0.05 || most > effect+0.05 {
			t.Errorf("with the seed %d, the effects run from %.3f to %.3f", seed, least, most)
		}
	}
}
