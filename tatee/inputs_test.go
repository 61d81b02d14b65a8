package tatee_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/table"
)

func blankEvery(n int) func(int, float64) float64 {
	return func(row int, v float64) float64 {
		if row%n == 0 {
			return math.NaN()
		}
		return v
	}
}

func TestMissingCellsAreCounted(t *testing.T) {
	data := edited(simulate(300, false).Table, "x1", blankEvery(10))
	model := fit(t, data, brief(tatee.TARNet))
	if s := model.Summary(); s.Rows != 300 || s.MissingCells != 30 || floats.HasNaN(effects(model, data)) {
		t.Errorf("got %+v", s)
	}
	s := fit(t, edited(edited(data, "t", blankEvery(100)), "y", blankEvery(50)), brief(tatee.TARNet)).Summary()
	if mentions(t, s.Notices, "no treatment are left out: 3", "no outcome are left out: 3"); s.Rows != 294 {
		t.Errorf("%d rows were used", s.Rows)
	}
}

func TestUselessColumnsAreLeftOutByName(t *testing.T) {
	clean := simulate(200, false).Table
	column := func(name string, value func(row float64) float64) table.Column {
		return column(clean, name, func(row int) float64 { return value(float64(row)) })
	}
	data := with(clean,
		column("one", func(float64) float64 { return 1 }),
		column("blank", func(float64) float64 { return math.NaN() }),
		column("n", func(row float64) float64 { return 500 - row }),
		column("patient_id", func(row float64) float64 { return 977 * row }),
		labelled(clean, "t", "name", func(row int, _ float64) string { return fmt.Sprint("p", row) }))
	model := fit(t, data, brief(tatee.TARNet))
	mentions(t, model.Summary().Notices, `"one"`, `"blank"`, `"n"`, `"patient_id"`, `"name"`)
	if !slices.Equal(effects(model, clean), effects(fit(t, clean, brief(tatee.TARNet)), clean)) {
		t.Error("the useless columns changed the fit")
	}

	cfg := brief(tatee.TARNet)
	sortedIncome := with(clean, column("paid", func(row float64) float64 { return 20_000 + 131*row }))
	mentions(t, fit(t, sortedIncome, cfg).Summary().Covariates, "paid")
	cfg.Covariates = []string{"N", " x1"}
	mentions(t, fit(t, data, cfg).Summary().Covariates, "[x1 n]")
	cfg.Covariates = []string{"name"}
	_, err := tatee.Fit(t.Context(), data, cfg)
	mentions(t, err, `"name"`, "identifier")
}

func TestArmLabels(t *testing.T) {
	clean := simulate(200, false).Table
	want := effects(fit(t, clean, brief(tatee.TARNet)), clean)
	for _, c := range []struct{ control, treated, namedControl, namedTreated, problem string }{
		{control: "placebo", treated: "drug"},
		{control: "No", treated: "Yes"},
		{control: "usual care", treated: "Treatment"},
		{control: "FALSE", treated: "TRUE"},
		{control: "A", treated: "B", problem: "--treated"},
		{control: "1", treated: "2", problem: "not evident"},
		{control: "A", treated: "B", namedTreated: " b"},
		{control: "2", treated: "1", namedControl: "2.0"},
		{control: "A", treated: "B", namedTreated: "C", problem: `no label "C"`},
		{control: "A", treated: "B", namedTreated: "A", namedControl: "a", problem: "both"},
		{control: "A", treated: "A", problem: "needs two arms"},
	} {
		data := with(clean, labelled(clean, "t", "t", func(_ int, v float64) string { return []string{c.control, c.treated}[int(v)] }))
		cfg := brief(tatee.TARNet)
		cfg.Control, cfg.Treated = c.namedControl, c.namedTreated
		model, err := tatee.Fit(t.Context(), data, cfg)
		switch {
		case c.problem != "":
			mentions(t, err, c.problem)
		case err != nil:
			t.Errorf("%+v: %v", c, err)
		case model.Summary().Control != c.control || model.Summary().Treated != c.treated || !slices.Equal(effects(model, clean), want):
			t.Errorf("%+v: got %+v", c, model.Summary())
		}
	}
}

func TestThreeArms(t *testing.T) {
	data := simulate(300, false).Table
	data = with(data, labelled(data, "t", "t", func(row int, _ float64) string { return []string{"none", "low", "high"}[row%3] }))
	cfg := brief(tatee.TARNet)
	_, err := tatee.Fit(t.Context(), data, cfg)
	mentions(t, err, `"none" "low" "high"`, "--treated and --control")
	cfg.Treated, cfg.Control = "high", "none"
	model := fit(t, data, cfg)
	mentions(t, model.Summary().Notices, "another arm are left out: 100")
	if control, treated, err := model.Representations(data); err != nil || control.Len() != 100 || treated.Len() != 100 {
		t.Errorf("representations of %d and %d rows, error %v", control.Len(), treated.Len(), err)
	}
}

func TestTinyArmIsRefusedWithCounts(t *testing.T) {
	data := edited(simulate(200, false).Table, "t", func(row int, _ float64) float64 { return float64(row / 197) })
	_, err := tatee.Fit(t.Context(), data, brief(tatee.TATEE))
	mentions(t, err, "3 treated", "197 controls", "at least 5")
}

func TestLabelledOutcome(t *testing.T) {
	clean := simulate(200, true).Table
	want := effects(fit(t, clean, brief(tatee.TARNet)), clean)
	named := func(labels ...string) *table.Table {
		return with(clean, labelled(clean, "y", "y", func(_ int, v float64) string { return labels[int(v)] }))
	}
	cfg := brief(tatee.TARNet)
	if !slices.Equal(effects(fit(t, named("no", "YES"), cfg), clean), want) {
		t.Error("yes and no differ from 1 and 0")
	}
	_, err := tatee.Fit(t.Context(), named("alive", "dead"), cfg)
	mentions(t, err, "alive", "dead", "--event")
	if cfg.Event = "Dead"; !slices.Equal(effects(fit(t, named("alive", "dead"), cfg), clean), want) {
		t.Error("a named event differs from 1")
	}
}

func TestBadCellsAreNamed(t *testing.T) {
	var text strings.Builder
	if err := simulate(100, false).Table.WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	for _, cell := range []string{"twelve", "Inf"} {
		lines, path := strings.Split(text.String(), "\n"), filepath.Join(t.TempDir(), "data.csv")
		lines[40] = lines[40][:strings.LastIndex(lines[40], ",")+1] + cell
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := tatee.Fit(t.Context(), must(table.Read(path)), brief(tatee.TARNet))
		mentions(t, err, "line 41", `"x5"`, cell)
	}
}

func TestCategoriesAreMatchedByLabel(t *testing.T) {
	clean := simulate(300, false).Table
	site := func(label func(row int) string) *table.Table {
		return with(clean, labelled(clean, "t", "site", func(row int, _ float64) string { return label(row) }))
	}
	sites := []string{"north", "south", "east"}
	data := site(func(row int) string { return sites[row%3] })
	model := fit(t, data, brief(tatee.TARNet))

	columns := slices.Clone(site(func(row int) string { return strings.ToUpper(sites[row%3]) + " " }).Columns())
	slices.Reverse(columns)
	if !slices.Equal(effects(model, must(table.New(columns...))), effects(model, data)) {
		t.Error("the order of columns or the case of labels changed the effects")
	}
	unseen := must(model.Predict(site(func(int) string { return "west" })))
	mentions(t, unseen.Unseen, `"site"`, `"west"`, "300 rows")
	if !slices.Equal(unseen.Effect, effects(model, site(func(int) string { return "" }))) {
		t.Error("an unseen label does not count as missing")
	}
}

func TestUnitsDoNotMatter(t *testing.T) {
	data := simulate(300, false).Table
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		rescale := func(_ int, v float64) float64 { return 1e9 + 1e5*v }
		other := edited(edited(data, "y", rescale), "x1", rescale)
		got := effects(fit(t, other, brief(method)), other)
		floats.Scale(1e-5, got)
		if gap := metrics.RootPEHE(got, effects(fit(t, data, brief(method)), data)); !(gap < 1e-3) {
			t.Errorf("other units moved the effects by %v", gap)
		}
	})
}

func TestOneExtremeCellDoesNoHarm(t *testing.T) {
	clean := simulate(600, false)
	spoil := func(at int) func(int, float64) float64 {
		return func(row int, v float64) float64 {
			if row == at {
				return 1e12
			}
			return v
		}
	}
	dirty := edited(edited(clean.Table, "x1", spoil(3)), "y", spoil(9))
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		want := metrics.RootPEHE(effects(fit(t, clean.Table, config(method)), clean.Table), clean.Effect())
		model := fit(t, dirty, config(method))
		got := effects(model, dirty)
		if pehe := metrics.RootPEHE(got, clean.Effect()); !(pehe < 1.2*want+0.1) || math.Abs(got[3]) > 10 {
			t.Errorf("root PEHE went from %.3f to %.3f, and the row's effect is %.3f", want, pehe, got[3])
		}
		mentions(t, model.Summary().Notices, "1e+12 in row 10")
	})
}

func TestBadConfigIsNamed(t *testing.T) {
	data := simulate(100, false).Table
	for want, change := range map[string]func(*tatee.Config){
		"name both":             func(c *tatee.Config) { c.Outcome = "" },
		`"weight"`:              func(c *tatee.Config) { c.Outcome = "weight" },
		"both the treatment":    func(c *tatee.Config) { c.Outcome = "T" },
		`"age"`:                 func(c *tatee.Config) { c.Exclude = []string{"age"} },
		"cannot be a covaria":   func(c *tatee.Config) { c.Covariates = []string{"y"} },
		"not both":              func(c *tatee.Config) { c.Covariates, c.Exclude = []string{"x1"}, []string{"x2"} },
		"unknown method":        func(c *tatee.Config) { c.Method = "forest" },
		"unknown preset":        func(c *tatee.Config) { c.Preset = "fast" },
		"unknown form":          func(c *tatee.Config) { c.TopoForm = "barcode" },
		"unknown backend":       func(c *tatee.Config) { c.Backend = "cuda" },
		"epochs is -1":          func(c *tatee.Config) { c.Epochs, c.Steps = -1, 0 },
		"batch is 1000000":      func(c *tatee.Config) { c.Batch = 1e6 },
		"rate is NaN":           func(c *tatee.Config) { c.Rate = math.NaN() },
		"topo is -1":            func(c *tatee.Config) { c.Topo = new(-1.0) },
		"layers is 101":         func(c *tatee.Config) { c.Head = slices.Repeat([]int{2}, 101) },
		"width is 0":            func(c *tatee.Config) { c.Encoder = []int{8, 0} },
		"threads is -2":         func(c *tatee.Config) { c.Threads = -2 },
		"no base learner":       func(c *tatee.Config) { c.Base = tatee.Network },
		"unknown base":          func(c *tatee.Config) { c.Method, c.Base = tatee.XLearner, "spline" },
		"unknown distance":      func(c *tatee.Config) { c.Distance = "cosine" },
		"no target":             func(c *tatee.Config) { c.Target.Input = tatee.FromOutcomes },
		"cannot be a stage 0":   func(c *tatee.Config) { c.Method, c.Stage0 = tatee.ORDR, tatee.GANITE },
		"belongs to or-r":       func(c *tatee.Config) { c.Method, c.Target.Loss = tatee.ORDR, tatee.R },
		"unknown orthogonal":    func(c *tatee.Config) { c.Method, c.Target.Loss = tatee.ORDR, "u" },
		"unknown target input":  func(c *tatee.Config) { c.Method, c.Target.Input = tatee.ORR, "v" },
		"ganite has no":         func(c *tatee.Config) { c.Method, c.Flow = tatee.GANITE, 1 },
		"folds is -1":           func(c *tatee.Config) { c.Folds = -1 },
		"would ignore steps":    func(c *tatee.Config) { c.Method = tatee.TLearner },
		"would ignore distance": func(c *tatee.Config) { c.Method, c.Distance = tatee.TARNet, "mmd" },
		"or-r on tarnet has no": func(c *tatee.Config) { c.Method, c.Balance = tatee.ORR, new(1.0) },
		"set balance too":       func(c *tatee.Config) { c.Method, c.Distance = tatee.Auto, "mmd" },
		"no propensity network": func(c *tatee.Config) { c.Method, c.Propensity.Rate = tatee.Auto, 1 },
		"would ignore folds":    func(c *tatee.Config) { c.Folds = 3 },
		"cfr has no topo":       func(c *tatee.Config) { c.Method, c.Topo = tatee.CFR, new(1.0) },
	} {
		cfg := brief(tatee.TATEE)
		change(&cfg)
		_, err := tatee.Fit(t.Context(), data, cfg)
		mentions(t, err, want)
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	data := simulate(200, false).Table
	for _, method := range []tatee.Method{tatee.TARNet, tatee.TATEE} {
		for _, epochs := range []int{1, 5} {
			cfg := config(method)
			cfg.Rate, cfg.Steps = 1e30, epochs
			if model, err := tatee.Fit(t.Context(), data, cfg); model != nil || !errors.Is(err, tatee.ErrDiverged) {
				t.Errorf("%s for %d epochs: got error %v", method, epochs, err)
			}
		}
	}
}

func TestAbsentBackendIsAnErrorThatSaysHowToGetIt(t *testing.T) {
	t.Setenv("GOMLX_BACKEND", "xla:/no/such/plugin.so")
	_, err := tatee.Fit(t.Context(), simulate(100, false).Table, brief(tatee.TARNet))
	mentions(t, err, "XLA", "environment.md")
}
