package tatee_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/table"
)

// kind is a confounded study of a dose, an instrument or a censored time, with six standard normal covariates.
type kind struct {
	name  string
	rows  int
	roles tatee.Roles
	// row draws one. shared are two standard normal numbers that are the same for a cluster: one for the treatment, and one for the outcome.
	row    func(rng *rand.Rand, x [6]float64, shared [2]float64) record
	varies bool
}

// record is a row. extra is its instrument or status. Its effect, and that on surviving, count in their averages by weight.
type record struct{ t, y, extra, effect, surviving, weight float64 }

func doses(varies bool, bend float64) func(*rand.Rand, [6]float64, [2]float64) record {
	return func(rng *rand.Rand, x [6]float64, shared [2]float64) record {
		r := record{effect: 0.5, weight: 1}
		if varies {
			r.effect += 0.3*math.Tanh(x[0]) + 0.25*x[4]
		}
		r.t = 4 + 0.6*x[0] + 0.4*math.Abs(x[2]) + (0.6+0.6*logistic(2*x[4]))*(rng.ExpFloat64()-1+rng.NormFloat64()+shared[0])/1.4
		r.y = baseline(x) + r.effect*(r.t-4) + bend*math.Abs(r.t-4) + rng.NormFloat64() + shared[1]*shared[1]
		return r
	}
}

// encouraged has a hidden u that moves both the treatment and the outcome. push is how far the instrument moves the treatment.
func encouraged(push float64, varies bool) func(*rand.Rand, [6]float64, [2]float64) record {
	return func(rng *rand.Rand, x [6]float64, _ [2]float64) record {
		u, r := rng.NormFloat64(), record{effect: 1, extra: math.Floor(logistic(0.6*x[0]-0.3*x[1]) + rng.Float64())}
		if varies {
			r.effect += 0.6*math.Tanh(x[0]) + 0.5*x[4]
		}
		takes := func(assigned float64) float64 {
			return math.Floor(logistic(u+0.3*x[0]-0.8+assigned*push*(0.5+logistic(x[4]))) + 0.5)
		}
		r.t, r.weight = takes(r.extra), takes(1)-takes(0)
		r.y = baseline(x) + r.effect*r.t + 0.8*u + 0.6*rng.NormFloat64()
		return r
	}
}

// unevenlyConfounded has one effect, but a hidden u whose hold on the outcome changes with x3. So the effect seems to vary, among rows compared as treated.
func unevenlyConfounded(rng *rand.Rand, x [6]float64, _ [2]float64) record {
	u, r := rng.NormFloat64(), record{effect: 1, weight: 1, extra: math.Floor(logistic(0.6*x[0]) + rng.Float64())}
	r.t = math.Floor(logistic(u+0.3*x[0]-0.8+1.6*r.extra) + 0.5)
	r.y = baseline(x) + r.effect*r.t + 0.8*u*(1+x[3]) + 0.6*rng.NormFloat64()
	return r
}

// followed has exponential times, and a horizon of 1. The sick leave follow-up sooner, and more so if treated. With steps, times are rounded up.
func followed(steps float64) func(*rand.Rand, [6]float64, [2]float64) record {
	return func(rng *rand.Rand, x [6]float64, _ [2]float64) record {
		r := record{t: math.Floor(logistic(0.6*x[0]+0.3*x[1]) + rng.Float64()), weight: 1}
		rate := func(t float64) float64 { return math.Exp(0.5*baseline(x) - 0.4 - t*(0.5+0.5*x[4])) }
		rounded, mean := func(t float64) float64 { return t }, func(rate float64) float64 { return -math.Expm1(-rate) / rate }
		if steps > 0 {
			rounded = func(t float64) float64 { return math.Ceil(t*steps) / steps }
			mean = func(rate float64) float64 { return math.Expm1(-rate) / math.Expm1(-rate/steps) / steps }
		}
		event, leaves := rounded(rng.ExpFloat64()/rate(r.t)), rounded(rng.ExpFloat64()/math.Exp(0.6*math.Tanh(x[0])*(1+r.t)-0.4))
		if r.y = min(event, leaves); event <= leaves {
			r.extra = 1
		}
		r.effect, r.surviving = mean(rate(1))-mean(rate(0)), math.Exp(-rate(1))-math.Exp(-rate(0))
		return r
	}
}

var (
	withInstrument, withStatus = tatee.Roles{Instrument: "extra"}, tatee.Roles{Status: "extra", Horizon: 1}

	kinds = []kind{
		{"dose", 600, tatee.Roles{Dose: true}, doses(true, 0), true},
		{"dose in clusters", 800, tatee.Roles{Dose: true, Cluster: "group"}, doses(false, 0), false},
		{"instrument", 800, withInstrument, encouraged(1.6, true), true},
		{"instrument, one effect", 800, withInstrument, encouraged(1.6, false), false},
		{"weak instrument", 800, withInstrument, encouraged(0.15, false), false},
		{"censored", 600, withStatus, followed(0), true},
		{"censored, in five steps", 600, withStatus, followed(5), true},
		{"instrument, uneven confounding", 800, withInstrument, unevenlyConfounded, false},
	}
)

func (k kind) config(method tatee.Method) tatee.Config {
	cfg := tatee.Config{Roles: k.roles, Method: method, Analyse: true}
	cfg.Treatment, cfg.Outcome, cfg.Covariates = "t", "y", []string{"x0", "x1", "x2", "x3", "x4", "x5"}
	return cfg
}

// draw returns a study, with each row's effect, and the averages of that and of the effect on surviving.
func (k kind) draw(seed uint64) (data *table.Table, effects []float64, averages [2]float64) {
	rng, values := rand.New(rand.NewPCG(seed, 18)), make([][]float64, 10)
	var shared [2]float64
	var total float64
	for i := range k.rows {
		if i%10 == 0 && k.roles.Cluster != "" {
			shared = [2]float64{rng.NormFloat64(), rng.NormFloat64()}
		}
		x := covariates(rng)
		r := k.row(rng, x, shared)
		for j, v := range append(x[:], r.t, r.y, r.extra, float64(i/10)) {
			values[j] = append(values[j], v)
		}
		effects, total = append(effects, r.effect), total+r.weight
		averages[0], averages[1] = averages[0]+r.weight*r.effect, averages[1]+r.weight*r.surviving
	}
	var columns []table.Column
	for j, name := range append(k.config("").Covariates, "t", "y", "extra", "group") {
		columns = append(columns, table.Numbers(name, values[j]))
	}
	return must(table.New(columns...)), effects, [2]float64{averages[0] / total, averages[1] / total}
}

func (k kind) of(rows int) kind {
	k.rows = rows
	return k
}

// holds reports whether a contrast's 95% set holds a value, even if the set is unbounded.
func holds(c tatee.Contrast, value float64) bool {
	if i := c.Instrument; i != nil && i.Unbounded {
		return !coversZero(centredOn(value, i.Excluded))
	}
	return coversZero(centredOn(value, c.ATE))
}

// TestKindsStudy is part of `make coverage`. It prints a row of the table in docs/studies.md for each kind.
func TestKindsStudy(t *testing.T) {
	if *studySize == 0 {
		t.Skip("make coverage runs this")
	}
	for number, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			_, _, truth := k.of(2_000_000).draw(0)
			var errors []float64
			var covered, surviving, unbounded, differs, bends rate
			for set := range uint64(*studySize) {
				cfg := k.config(tatee.Auto)
				cfg.Seed, cfg.Threads = *studySeed*1e9+uint64(number)*1e6+set, 1
				data, _, _ := k.draw(cfg.Seed)
				c := must(tatee.AnalysisOnly(t.Context(), data, cfg)).Contrast
				if covered.add(holds(c, truth[0])); c.ATE.HasInterval {
					errors = append(errors, (c.ATE.Value-truth[0])/c.ATE.StandardError)
				}
				surviving.add(coversZero(centredOn(truth[1], c.Survival)))
				unbounded.add(!c.ATE.HasInterval)
				differs.add(len(c.Verdict().Differences) > 0)
				bends.add(c.Response.Bends())
			}
			t.Logf("| %s | %d | %v | %v | chance at the horizon %v, unbounded %v, bends %v", k.name, k.rows, covered, differs, surviving, unbounded, bends)
			t.Logf("in standard errors, the errors have the mean %.2f and the deviation %.2f", stat.Mean(errors, nil), stat.StdDev(errors, nil))
			if !covered.plausible(0.94, 0.96) || k.roles.Status != "" && !surviving.plausible(0.94, 0.96) || !k.varies && !differs.plausible(0, 0.06) || !bends.plausible(0, 0.06) {
				t.Fail()
			}
		})
	}
}

func TestEachKindFindsItsEffectsAndIsSaved(t *testing.T) {
	for _, k := range []kind{kinds[0], kinds[2], kinds[5]} {
		for _, method := range []tatee.Method{tatee.Auto, tatee.TLearner} {
			t.Run(fmt.Sprint(k.name, ", ", method), func(t *testing.T) {
				t.Parallel()
				data, truth, averages := k.of(3000).draw(1)
				model := fit(t, data, k.config(method))
				a, p := model.Analysis(), must(model.Predict(data))
				if !within3SE(a.ATE, averages[0]) || len(a.Found) == 0 || k.roles.Status != "" && !within3SE(a.Survival, averages[1]) {
					t.Errorf("the averages are %+v and %+v, want %v; the groups are %+v", a.ATE, a.Survival, averages, a.Found)
				}
				if ours, constant := metrics.RootPEHE(p.Effect, truth), metrics.ConstantPEHE(truth); ours > 0.7*constant || (p.Y0 != nil) != (k.roles.Status != "") {
					t.Errorf("the error is %v, and the constant's %v; or it is wrong whether there are outcomes", ours, constant)
				}
				path := filepath.Join(t.TempDir(), "model")
				must(0, model.Save(path))
				loaded := must(tatee.Load(path))
				if !reflect.DeepEqual(loaded.Analysis(), a) || !reflect.DeepEqual(loaded.Summary(), model.Summary()) || !reflect.DeepEqual(must(loaded.Predict(data)), p) {
					t.Error("the saved model differs")
				}
			})
		}
	}
}

func TestAnInstrumentOverrulesWhatRowsShowAsTreated(t *testing.T) {
	t.Parallel()
	k := kinds[7].of(6000)
	data, truth, _ := k.draw(1)
	unaware := k.config(tatee.SLearner)
	unaware.Instrument = ""
	model, misled := fit(t, data, k.config(tatee.Auto)), stat.PopStdDev(effects(fit(t, data, unaware), data), nil)
	if ours := metrics.RootPEHE(effects(model, data), truth); misled < 0.5 || ours > misled/3 || len(model.Analysis().Found) > 0 {
		t.Errorf("the error is %v, where effects as treated have the spread %v; the groups are %+v", ours, misled, model.Analysis().Found)
	}
}

func TestASlopeIsForOneUnitOfTheDose(t *testing.T) {
	t.Parallel()
	k := kinds[0]
	data, _, _ := k.draw(2)
	plain := fit(t, data, k.config(tatee.SLearner))
	scaled := fit(t, edited(data, "t", func(_ int, v float64) float64 { return v * (1 << 20) }), k.config(tatee.SLearner))
	if a, b := effects(plain, data)[0], effects(scaled, data)[0]*(1<<20); math.Abs(a-b) > 1e-6 || math.Abs(plain.Summary().ATE.Upper-scaled.Summary().ATE.Upper*(1<<20)) > 1e-6 {
		t.Errorf("in other units the effect %v becomes %v", a, b)
	}
}

func TestACurveThatBendsIsDrawnAndNamed(t *testing.T) {
	t.Parallel()
	k := kind{rows: 2000, roles: tatee.Roles{Dose: true}, row: doses(false, 0.6)}
	data, _, _ := k.draw(3)
	model := fit(t, data, k.config(tatee.Auto))
	mentions(t, model.Summary().Notices, "straight line misdescribes")
	if d := model.Analysis().Decide(tatee.HigherIsBetter, 0); d.Action != tatee.CannotTell {
		t.Errorf("one slope gives the decision %v", d)
	}
	// The baseline has the mean 0.4. A knot need not fall on the bend, so the curve may round it a little.
	for _, point := range model.Analysis().Response.Curve {
		if want := 0.4 + 0.5*(point.At-4) + 0.6*math.Abs(point.At-4); math.Abs(point.Mean.Value-want) > 3*point.Mean.StandardError+0.1 {
			t.Errorf("the curve has %+v, want %v", point, want)
		}
	}
}

func TestAnInstrumentThatMovesNothingBoundsNothing(t *testing.T) {
	t.Parallel()
	k := kind{rows: 600, roles: withInstrument, row: encouraged(0, false)}
	data, _, _ := k.draw(4)
	model := fit(t, data, k.config(tatee.Auto))
	if a := model.Analysis(); !a.Instrument.Unbounded || a.ATE.HasInterval || a.Found != nil || a.Decide(tatee.HigherIsBetter, 0).Action != tatee.CannotTell {
		t.Errorf("the effect is %+v, from %+v", a.ATE, a.Instrument)
	}
	mentions(t, model.Summary().Notices, "instrument is weak")
}

func TestWithNoCensoringTheOutcomeIsTheTimeCutAtTheHorizon(t *testing.T) {
	k := kinds[5]
	data, _, _ := k.draw(5)
	scores := must(tatee.CrossFit(t.Context(), edited(data, "extra", func(int, float64) float64 { return 1 }), k.config(tatee.Auto)))
	for i, time := range numbers(data, "y") {
		if math.Abs(scores.Y[i]-min(time, 1)) > 1e-9 {
			t.Fatalf("the time %v became %v", time, scores.Y[i])
		}
	}
}

func TestKindsRefuseByName(t *testing.T) {
	data, _, _ := kinds[5].draw(6)
	data = with(data, table.Numbers("days", numbers(data, "y")), table.Numbers("Status", numbers(data, "extra")),
		table.Numbers("coded", numbers(edited(data, "extra", func(_ int, v float64) float64 { return v + 1 }), "extra")),
		table.Numbers("lost", numbers(edited(data, "y", func(_ int, v float64) float64 { return math.Floor(1/(1+v*v) + 0.5) }), "y")))
	for want, change := range map[string]func(*tatee.Config){
		"give --dose": func(c *tatee.Config) { c.Treatment, c.Status, c.Horizon, c.Covariates = "x0", "", 0, []string{"x1"} },
		`give --status "Status"`: func(c *tatee.Config) {
			c.Roles = tatee.Roles{Treatment: "t", Outcome: "days", Exclude: []string{"y", "lost"}}
		},
		"--dose cannot be combined":         func(c *tatee.Config) { c.Dose = true },
		"--instrument cannot be combined":   func(c *tatee.Config) { c.Instrument = "coded" },
		"--preset cannot be combined":       func(c *tatee.Config) { c.Preset = tatee.Paper },
		"needs --status":                    func(c *tatee.Config) { c.Status = "" },
		"needs a positive --horizon":        func(c *tatee.Config) { c.Horizon = 0 },
		"beyond what follow-up supports":    func(c *tatee.Config) { c.Status, c.Horizon = "lost", 50 },
		"name the event's value":            func(c *tatee.Config) { c.Status = "coded" },
		"competing risks":                   func(c *tatee.Config) { c.Status = "group" },
		"cannot be negative":                func(c *tatee.Config) { c.Outcome, c.Covariates = "x0", []string{"x1"} },
		"must have two values":              func(c *tatee.Config) { c.Status, c.Horizon, c.Instrument = "", 0, "group" },
		"--project cannot be combined":      func(c *tatee.Config) { c.Status, c.Horizon, c.Instrument, c.Project = "", 0, "extra", []string{"x0"} },
		"or their instrument or status, so": func(c *tatee.Config) { c.Covariates = []string{"x0", "extra"} },
	} {
		cfg := kinds[5].config(tatee.Auto)
		change(&cfg)
		_, err := tatee.Fit(t.Context(), data, cfg)
		mentions(t, err, want)
	}
}
