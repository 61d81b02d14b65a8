package tatee_test

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
)

func TestAnalysisFindsWhoBenefits(t *testing.T) {
	t.Parallel()
	// The effect rises with x1, and x1 and x3 drive the treatment.
	data, cfg := simulate(1500, false).Table, config(tatee.Auto)
	data = with(data, labelled(data, "x1", "Side", func(row int, v float64) string {
		return [...]string{"", fmt.Sprint("above zero: ", v > 0)}[min(row, 1)]
	}))
	cfg.By, cfg.Exclude = "side", []string{"Side"}
	model := fit(t, data, cfg)
	a := model.Analysis()
	if h := a.Heterogeneity; !h.Detected || math.Abs(h.Slope.Value-1) > 0.15 || h.Qini.Lower <= 0 || len(model.Summary().Notices) > 0 {
		t.Errorf("got %+v, with notices %v", h, model.Summary().Notices)
	}
	for k, g := range a.Quantiles {
		if g.Rows < 239 || g.Rows > 240 || k > 0 && g.Effect.Value <= a.Quantiles[k-1].Effect.Value {
			t.Errorf("the quantiles are %+v", a.Quantiles)
		}
	}
	if g := a.Groups; a.By != "Side" || len(g) != 3 || g[0].Effect.Upper > 0.3 || g[1].Effect.Lower < 1.7 || g[2].Label != "(missing)" || g[2].Effect.HasInterval {
		t.Errorf("the groups by %q are %+v", a.By, g)
	}
	if b, d := a.Balance[0], a.Drivers; b.Covariate != "x1" || b.After > b.Before/3 || d[0].Covariate != "x1" || d[1].Covariate != "x2" {
		t.Errorf("the balance is %+v, and the drivers %+v", a.Balance, d)
	}
	path := filepath.Join(t.TempDir(), "model")
	must(0, model.Save(path))
	if a.Drivers[0].Change = -1; !reflect.DeepEqual(must(tatee.Load(path)).Analysis(), model.Analysis()) {
		t.Error("the analysis was not saved, or a caller could change it")
	}
}

func TestAnyMethodCanBeAnalysed(t *testing.T) {
	t.Parallel()
	data, cfg := simulate(400, false).Table, config(tatee.SLearner)
	cfg.Preset = tatee.Paper // which predicts one constant
	plain := fit(t, data, cfg)
	if plain.Analysis() != nil || plain.Summary().ATE.HasInterval {
		t.Error("there is an analysis that was not asked for")
	}
	cfg.By = "x2"
	model := fit(t, data, cfg)
	a := model.Analysis()
	if mentions(t, model.Summary().Notices, "Go by the groups"); a.Heterogeneity.Detected || math.Abs(a.ATE.Value-1) > 0.3 || model.Summary().ATE != a.ATE {
		t.Errorf("got %+v and %+v", a.ATE, a.Heterogeneity)
	}
	if mentions(t, a.Groups[1].Label, " to under "); len(a.Groups) != 4 || !reflect.DeepEqual(effects(model, data), effects(plain, data)) {
		t.Errorf("the groups are %+v, or the analysis changed the model", a.Groups)
	}
	for by, want := range map[string]string{"y": "the outcome", "age": `"age"`} {
		cfg.By = by
		_, err := tatee.Fit(t.Context(), data, cfg)
		mentions(t, err, want)
	}
}

func TestPoorOverlapIsBoundedCountedAndNamed(t *testing.T) {
	t.Parallel()
	d := design{rows: 800, unit: confounded(6, -0.3, true), varies: true}
	model := fit(t, d.draw(1), config(tatee.Auto))
	a, truth := model.Analysis(), d.truth(1)
	mentions(t, model.Summary().Notices, "Overlap is poor", fmt.Sprint(a.Overlap.Extreme, " of 800"))
	if math.Abs(a.ATE.Value-truth[0]) > 0.6 || math.Abs(a.OverlapEffect.Value-truth[2]) > 0.6 || a.ATE.StandardError > 0.4 {
		t.Errorf("got %+v and %+v, for %v", a.ATE, a.OverlapEffect, truth)
	}
}

func TestSmallestTablesGiveFiniteAnswers(t *testing.T) {
	t.Parallel()
	for _, rows := range []int{10, 200} {
		for _, binary := range []bool{false, true} {
			data := edited(simulate(rows, binary).Table, "t", func(row int, _ float64) float64 { return float64(1 - min(row/5, 1)) })
			a := fit(t, data, config(tatee.Auto)).Analysis()
			if _, err := json.Marshal(a); err != nil || !a.ATE.HasInterval || binary && (a.ATE.Lower < -1 || a.ATE.Upper > 1) {
				t.Errorf("5 treated in %d rows: %+v, error %v", rows, a.ATE, err)
			}
		}
	}
}

func TestCollapseIsNoticed(t *testing.T) {
	t.Parallel()
	data, err := datasets.IHDP(t.Context(), 1)
	datasetstest.Require(t, err)
	cfg := config(tatee.TATEE)
	if notices := fit(t, data.Table, cfg).Summary().Notices; len(notices) > 0 {
		t.Errorf("the defaults give %v", notices)
	}
	cfg.Decay = new(100.0) // which leaves the encoder no weights
	mentions(t, fit(t, data.Table, cfg).Summary().Notices, "collapsed")
}

func TestFailedTrainingIsNoticed(t *testing.T) {
	t.Parallel()
	data, cfg := simulate(300, false).Table, config(tatee.TARNet)
	if notices := fit(t, data, cfg).Summary().Notices; len(notices) > 0 {
		t.Errorf("the defaults give %v", notices)
	}
	cfg.Rate, cfg.Steps = 3, 3
	mentions(t, fit(t, data, cfg).Summary().Notices, "Training has failed")
}

// The figures are grf's on NHEFS, and the difference between Hillstrom's randomised arms.
func TestRealDataGiveTheKnownAnswers(t *testing.T) {
	t.Parallel()
	nhefs, err := datasets.NHEFS(t.Context())
	datasetstest.Require(t, err)
	e := fit(t, nhefs.Table, config(tatee.Auto)).Analysis().ATE
	if t.Logf("NHEFS: %+v", e); math.Abs(e.Value-3.45) > 0.25 || math.Abs(e.StandardError-0.48) > 0.05 {
		t.Fail()
	}
	hillstrom, err := datasets.Hillstrom(t.Context(), datasets.MensEmail, datasets.Visit)
	datasetstest.Require(t, err)
	e = fit(t, hillstrom.Table, config(tatee.Auto)).Analysis().ATE
	if t.Logf("Hillstrom: %+v", e); math.Abs(e.Value-0.0766) > 0.002 {
		t.Fail()
	}
}
