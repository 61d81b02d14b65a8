package tatee_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo/loss"
)

var representations = []tatee.Method{tatee.TARNet, tatee.CFR, tatee.TATEE, tatee.BNN, tatee.RCFR, tatee.CFRISW, tatee.BWCFR}

// The figures are those of scikit-learn's LinearRegression.
func TestLinearLearnersReproduceThePaper(t *testing.T) {
	data, err := datasets.IHDP(t.Context(), 1)
	datasetstest.Require(t, err)
	for method, want := range map[tatee.Method]float64{tatee.SLearner: 0.8636, tatee.TLearner: 0.5834, tatee.XLearner: 0.5834} {
		cfg := config(method)
		cfg.Preset = tatee.Paper
		if got := metrics.RootPEHE(effects(fit(t, data.Table, cfg), data.Table), data.Effect()); math.Abs(got-want) > 5e-5 {
			t.Errorf("%s: root PEHE %.5f, want %v", method, got, want)
		}
	}
}

func TestEveryPresetFits(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		for k, preset := range []tatee.Preset{tatee.Paper, tatee.ORPaper} {
			cfg, data := brief(method), simulate(150, k == 1).Table
			if cfg.Preset = preset; floats.HasNaN(effects(fit(t, data, cfg), data)) {
				t.Errorf("%s gives NaN", preset)
			}
		}
	})
}

func TestPaperPresetTrainsOneNetwork(t *testing.T) {
	cfg := config(tatee.TARNet)
	cfg.Preset, cfg.Epochs = tatee.Paper, 2
	if steps := fit(t, simulate(747, false).Table, cfg).Summary().Steps; steps != 6 {
		t.Errorf("two epochs of 747 rows took %d steps, want 6", steps)
	}
}

func TestEpochsKeepTheFloorOnSteps(t *testing.T) {
	data := simulate(200, false).Table
	for epochs, want := range map[int]int{0: 800, 1: 160, 5: 800, 20: 800, 900: 900} {
		cfg := config(tatee.TARNet)
		cfg.Epochs = epochs
		if steps := fit(t, data, cfg).Summary().Steps; steps != want {
			t.Errorf("%d epochs took %d steps, want %d", epochs, steps, want)
		}
	}
}

func TestFlowsInvert(t *testing.T) {
	data := simulate(200, false).Table
	data = with(data, labelled(data, "x1", "side", func(_ int, v float64) string { return fmt.Sprint(v > 0, " side") }))
	var controls []int
	for i, treated := range numbers(data, "t") {
		if treated == 0 {
			controls = append(controls, i)
		}
	}
	for k, method := range representations {
		cfg := brief(method)
		cfg.Preset, cfg.Flow, cfg.Rate, cfg.Steps = tatee.ORPaper, 1+2*(k%3), 0.05, 80
		model := fit(t, data, cfg)
		z, _, err := model.Representations(data)
		back, want := must(model.Invert(must(z, err))), data.Select(controls)
		for _, name := range []string{"x1", "x2", "x5"} {
			if gap := floats.Distance(numbers(back, name), numbers(want, name), math.Inf(1)); !(gap < 1e-4) {
				t.Errorf("%s with %d blocks: %s comes back off by %v", method, cfg.Flow, name, gap)
			}
		}
		got, _ := must(back.Column("side")).Levels()
		if codes, _ := must(want.Column("side")).Levels(); !slices.Equal(got, codes) {
			t.Errorf("%s: the labels do not come back", method)
		}
	}
	plain := fit(t, data, brief(tatee.CFR))
	z, _, _ := plain.Representations(data)
	_, err := plain.Invert(z)
	mentions(t, err, "not invertible")
}

// lateLosses returns the mean losses over the last quarter of a stage.
func lateLosses(t *testing.T, data *table.Table, cfg tatee.Config, stage string) (mean tatee.Losses) {
	cfg.Progress = func(p tatee.Progress) {
		if share := 4 / float64(p.Total); p.Stage == stage && 4*p.Done > 3*p.Total {
			mean.Balance += share * p.Loss.Balance
			mean.Topo += share * p.Loss.Topo
		}
	}
	fit(t, data, cfg)
	return mean
}

func TestPenaltiesLowerTheirLosses(t *testing.T) {
	data := simulate(500, false).Table
	for name, c := range map[string]struct {
		method tatee.Method
		stage  string
		set    func(*tatee.Config, *float64)
	}{
		"sinkhorn":       {tatee.CFR, "training", func(c *tatee.Config, w *float64) { c.Balance = w }},
		"wasserstein":    {tatee.CFRISW, "training", func(c *tatee.Config, w *float64) { c.Balance, c.Distance = w, loss.Wasserstein }},
		"mmd":            {tatee.BNN, "training", func(c *tatee.Config, w *float64) { c.Balance = w }},
		"topo":           {tatee.TATEE, "training", func(c *tatee.Config, w *float64) { c.Balance, c.Topo = new(0.0), w }},
		"target balance": {tatee.ORDR, "target", func(c *tatee.Config, w *float64) { c.Target.Balance = w }},
		"target topo": {tatee.ORR, "target", func(c *tatee.Config, w *float64) {
			c.Target.Topo, c.Target.Decay, c.Target.Sparsity, c.Target.Input = w, new(0.0), new(0.0), tatee.FromCovariates
		}},
	} {
		var late [2]float64
		heavy := 30.0
		if strings.Contains(name, "topo") {
			heavy = 1 // with much more, training is chaotic
		}
		for k, weight := range []float64{1e-9, heavy} {
			cfg := brief(c.method)
			cfg.Steps = 160
			if c.stage == "target" {
				cfg.Folds = 2
			}
			c.set(&cfg, &weight)
			l := lateLosses(t, data, cfg, c.stage)
			late[k] = l.Balance + l.Topo
		}
		if !(late[1] < 0.7*late[0]) {
			t.Errorf("%s: weighing the loss took it from %v to %v", name, late[0], late[1])
		}
	}
}

// A weight too small to move the encoder leaves only the row weights to improve the balance.
func TestRowWeightsImproveBalance(t *testing.T) {
	data := simulate(1000, false).Table
	balance := func(method tatee.Method) float64 {
		cfg := config(method)
		cfg.Steps, cfg.Balance, cfg.Distance, cfg.Decay = 160, new(1e-4), loss.MMD, new(0.0)
		return lateLosses(t, data, cfg, "training").Balance
	}
	unweighted := balance(tatee.CFR)
	for _, method := range []tatee.Method{tatee.RCFR, tatee.CFRISW, tatee.BWCFR} {
		if got := balance(method); !(got < 0.5*unweighted) {
			t.Errorf("%s: imbalance of %v, against %v without weights", method, got, unweighted)
		}
	}
}

func TestEveryTargetLearnsFromOneSetOfStages(t *testing.T) {
	train, test := simulate(2500, false).Split(0.2, 1)
	cfg, stagesSeen := config(tatee.ORDR), map[string]int{}
	cfg.Steps, cfg.Progress = 320, func(p tatee.Progress) { stagesSeen[p.Stage] += p.Done / p.Total }
	stages := must(tatee.FitStages(t.Context(), train.Table, cfg))
	baseline := must(must(stages.Baseline(t.Context())).Predict(test.Table))
	for _, input := range tatee.Inputs() {
		for _, orthogonal := range tatee.OrthogonalLosses() {
			p := must(must(stages.Fit(t.Context(), tatee.Target{Loss: orthogonal, Input: input})).Predict(test.Table))
			got, want, kept := p.Effect, test.Effect(), true
			switch orthogonal {
			case tatee.DR0K, tatee.DR0FS:
				got, want, kept = p.Y0, test.Mu0, slices.Equal(p.Y1, baseline.Y1)
			case tatee.DR1K, tatee.DR1FS:
				got, want, kept = p.Y1, test.Mu1, slices.Equal(p.Y0, baseline.Y0)
			}
			if ratio := metrics.RootPEHE(got, want) / stat.PopStdDev(want, nil); !(ratio < 0.6) || !kept {
				t.Errorf("%s on %s: %.2f of the constant's error; other arm kept: %v", orthogonal, input, ratio, kept)
			}
		}
	}
	mentions(t, stagesSeen, "map[nuisances:1 target:32 training:1]")
}

func TestStagesGiveWhatFitGives(t *testing.T) {
	data := simulate(200, false).Table
	for k, method := range representations {
		cfg := brief(tatee.ORDR)
		cfg.Stage0, cfg.Flow, cfg.Preset = method, k%2, []tatee.Preset{"", "", tatee.ORPaper}[k%3]
		stages := must(tatee.FitStages(t.Context(), data, cfg))
		cfg.Method, cfg.Target = tatee.ORR, tatee.Target{Loss: tatee.R, Input: tatee.Inputs()[k%4]}
		if !slices.Equal(effects(must(stages.Fit(t.Context(), cfg.Target)), data), effects(fit(t, data, cfg), data)) {
			t.Errorf("on %s, a reused stage differs from a fresh fit", method)
		}
		cfg.Method, cfg.Stage0, cfg.Target = method, "", tatee.Target{}
		if !slices.Equal(effects(must(stages.Baseline(t.Context())), data), effects(fit(t, data, cfg), data)) {
			t.Errorf("the baseline differs from %s", method)
		}
	}
}

func TestMetaLearnersOverOtherBasesBeatLinearOnes(t *testing.T) {
	train, test := simulate(2500, false).Split(0.2, 1)
	for _, method := range []tatee.Method{tatee.SLearner, tatee.TLearner, tatee.XLearner} {
		cfg := config(method)
		linear := metrics.RootPEHE(effects(fit(t, train.Table, cfg), test.Table), test.Effect())
		for _, cfg.Base = range []tatee.Base{tatee.Network, tatee.Trees} {
			if got := metrics.RootPEHE(effects(fit(t, train.Table, cfg), test.Table), test.Effect()); !(got < 0.7*linear) {
				t.Errorf("%s: root PEHE %.3f over %s, and %.3f linear", method, got, cfg.Base, linear)
			}
		}
	}
}

func TestLinearLearnersTakeCollinearAndWideData(t *testing.T) {
	data := must(datasets.Simulate(datasets.Simulation{Rows: 60, Covariates: 200})).Table
	data = with(data, table.Numbers("copy", numbers(data, "x1")))
	for _, preset := range []tatee.Preset{"", tatee.Paper} {
		cfg := config(tatee.XLearner)
		if cfg.Preset = preset; floats.Norm(effects(fit(t, data, cfg), data), math.Inf(1)) > 20 {
			t.Errorf("preset %q: the effects blew up", preset)
		}
	}
}
