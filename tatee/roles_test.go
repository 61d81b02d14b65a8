package tatee_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/table"
)

// column returns a numeric column with a value for each row of data.
func column(data *table.Table, name string, value func(row int) float64) table.Column {
	values := make([]float64, data.Rows())
	for row := range values {
		values[row] = value(row)
	}
	return table.Numbers(name, values)
}

func TestEqualWeightsAndClustersOfOneChangeNothing(t *testing.T) {
	plain := simulate(200, false).Table
	weighted := with(plain, column(plain, "w", func(int) float64 { return 0.3 }))
	clustered := with(plain, column(plain, "person", func(row int) float64 { return float64(row * 7 % 200) }))
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		cfg := brief(method)
		cfg.Analyse = method == tatee.TLearner
		want, withWeights, withClusters := fit(t, plain, cfg), cfg, cfg
		withWeights.Weights, withClusters.Cluster = "w", "person"
		for role, got := range map[string]*tatee.Model{"weights": fit(t, weighted, withWeights), "clusters": fit(t, clustered, withClusters)} {
			if !slices.Equal(effects(got, plain), effects(want, plain)) || !reflect.DeepEqual(got.Analysis(), want.Analysis()) || got.Summary().ATE != want.Summary().ATE {
				t.Errorf("the %s changed the fit", role)
			}
		}
	})
}

// A hidden half of the rows has the effect 6, and the rest none. Counting that half twice moves the effect from 3 to 4.
func TestAWeightOfTwoActsAsARepeatedRow(t *testing.T) {
	once := design{rows: 1200, unit: confounded(0.3, 0, false)}.draw(1)
	treated := numbers(once, "t")
	once = edited(once, "y", func(row int, y float64) float64 { return y + treated[row]*(6*float64(row%2)-1) })
	once = with(once, column(once, "w", func(row int) float64 { return float64(1 + row%2) }), column(once, "row", func(row int) float64 { return float64(row) }))
	var rows []int
	for row := range once.Rows() {
		rows = append(rows, slices.Repeat([]int{row}, 1+row%2)...)
	}
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		cfg := config(method)
		cfg.Covariates = []string{"x1", "x2", "x3"}
		withWeights, withRepeats := cfg, cfg
		withWeights.Weights, withRepeats.Cluster = "w", "row"
		weighted, repeated := fit(t, once, withWeights), fit(t, once.Select(rows), withRepeats)
		got, want := stat.Mean(effects(weighted, once), nil), stat.Mean(effects(repeated, once), nil)
		if math.Abs(got-want) > 0.2 || method != tatee.GANITE && math.Abs(got-4) > 0.4 {
			t.Errorf("the mean effect is %.2f with weights, and %.2f with repeats", got, want)
		}
		if a, b := weighted.Summary().ATE, repeated.Summary().ATE; math.Abs(a.Value-b.Value) > 0.2 || math.Abs(a.StandardError-b.StandardError) > 0.1*b.StandardError {
			t.Errorf("the ATE is %+v with weights, and %+v with repeats", a, b)
		}
		if !isLinear(method) {
			return
		}
		// Least squares has no prior and no randomness, so the two agree exactly. The X-learner's propensity has a prior.
		withWeights.Preset, withRepeats.Preset = tatee.Paper, tatee.Paper
		if gap := metrics.RootPEHE(effects(fit(t, once, withWeights), once), effects(fit(t, once.Select(rows), withRepeats), once)); !(gap < 1e-3) {
			t.Errorf("with least squares the effects differ by %v", gap)
		}
	})
}

func renamed(data *table.Table, labels ...string) *table.Table {
	return with(data, labelled(data, "t", "t", func(_ int, arm float64) string { return labels[int(arm)] }))
}

func TestRenamingArmsPermutesTheResults(t *testing.T) {
	data := design{rows: 300, unit: fourArms}.draw(1)
	for _, method := range tatee.Methods(tatee.ManyArms) {
		cfg := brief(method)
		cfg.Control, cfg.Analyse = "usual", true
		first, second := fit(t, renamed(data, "usual", "a", "b", "c"), cfg), fit(t, renamed(data, "usual", "z", "10", "9"), cfg)
		p, q := must(first.Predict(data)), must(second.Predict(data))
		for k, label := range []string{"z", "10", "9"} {
			want, got := first.Analysis().Contrasts[k], second.Analysis().Contrasts[2-k]
			want.Arm = label
			if !reflect.DeepEqual(got, want) || q.Treatments[2-k].Arm != label || !slices.Equal(q.Treatments[2-k].Effect, p.Treatments[k].Effect) {
				t.Errorf("%s: the results for %q differ from those under its other name", method, label)
			}
		}
		if *first.Analysis().JointP != *second.Analysis().JointP {
			t.Errorf("%s: the names changed the joint test", method)
		}
	}
}

func TestManyArmsInOneFit(t *testing.T) {
	data, truth := design{rows: 3000, unit: fourArms}.draw(1), []float64{1, -0.5, 0}
	for _, method := range tatee.Methods(tatee.ManyArms) {
		for _, base := range []tatee.Base{"", tatee.Network, tatee.Trees} {
			if method == tatee.Auto && base != "" {
				continue
			}
			t.Run(fmt.Sprint(method, base), func(t *testing.T) {
				t.Parallel()
				cfg, path := config(method), filepath.Join(t.TempDir(), "model")
				cfg.Base = base
				fitted := fit(t, data, cfg)
				must(0, fitted.Save(path))
				model := must(tatee.Load(path))
				p, s := must(model.Predict(data)), model.Summary()
				if p.Effect != nil || !reflect.DeepEqual(s, fitted.Summary()) || !reflect.DeepEqual(model.Analysis(), fitted.Analysis()) {
					t.Errorf("there is one effect for four arms, or the file lost a part of %+v", fitted.Summary())
				}
				for k, want := range truth {
					if mean := stat.Mean(p.Treatments[k].Effect, nil); math.Abs(mean-want) > 0.25 || math.Abs(s.Treatments[k].ATE.Value-want) > 0.25 {
						t.Errorf("arm %s has the mean effect %.2f and %+v, want %v", p.Treatments[k].Arm, mean, s.Treatments[k], want)
					}
				}
				if a := model.Analysis(); a != nil && *a.JointP > 1e-6 {
					t.Errorf("the joint test gives %v", *a.JointP)
				}
			})
		}
	}
}

func TestMethodsForTwoArmsRefuseMore(t *testing.T) {
	data := design{rows: 200, unit: fourArms}.draw(1)
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		if _, err := tatee.Fit(t.Context(), data, brief(method)); !slices.Contains(method.Features(), tatee.ManyArms) {
			mentions(t, err, string(method)+" compares two arms", "auto s-learner", "--treated")
		} else if err != nil {
			t.Error(err)
		}
	})
}

// The stratum sets both the chance and the outcome. It is no covariate, so only the design can remove that.
func TestKnownChancesRemoveConfoundingThatTheCovariatesLack(t *testing.T) {
	d := designNamed("stratified chances")
	d.rows = 2000
	data := d.draw(1)
	stratum := numbers(data, "group")
	data = with(data, column(data, "chance", func(row int) float64 { return 0.14 + 0.08*stratum[row] }))
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		for _, roles := range []tatee.Roles{{KnownPropensity: "chance"}, {Randomised: true, Strata: "group"}} {
			cfg := design{roles: roles}.config()
			cfg.Method, cfg.Covariates = method, []string{"x1", "x2", "x3", "x4"}
			// Ignoring the design gives 1.63.
			if mean := stat.Mean(effects(fit(t, data, cfg), data), nil); math.Abs(mean-1) > 0.25 && method != tatee.GANITE {
				t.Errorf("%+v: the mean effect is %.2f, want 1", roles, mean)
			}
		}
	})
}

func TestKnownChancesAreNeitherBoundedNorCalledPoor(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 1))
	data := simulate(1000, false).Table
	x := numbers(data, "x1")
	chance := func(row int) float64 { return 0.002 + 0.996*logistic(5*x[row]) }
	data = with(data, column(data, "p", chance), column(data, "t", func(row int) float64 { return math.Floor(chance(row) + rng.Float64()) }))
	cfg := brief(tatee.Auto)
	cfg.KnownPropensity = "p"
	model, scores, err := tatee.FitWithScores(t.Context(), data, cfg)
	scored := must(must(scores, err).Table(data))
	if s := model.Summary(); strings.Contains(fmt.Sprint(s.Notices), "Overlap") || slices.Contains(s.Covariates, "p") || model.Analysis().Overlap.Extreme > 0 {
		t.Errorf("got %+v", s)
	}
	arm, y, mu0, mu1 := numbers(data, "t"), numbers(data, "y"), numbers(scored, "mu0"), numbers(scored, "mu1")
	for row, score := range numbers(scored, "score") {
		p := chance(row)
		if want := mu1[row] - mu0[row] + arm[row]*(y[row]-mu1[row])/p - (1-arm[row])*(y[row]-mu0[row])/(1-p); math.Abs(score-want) > 1e-9 {
			t.Fatalf("with the chance %v the score is %v, want %v", p, score, want)
		}
	}
	if mean := stat.Mean(numbers(scored, "score"), nil); math.Abs(mean-model.Analysis().ATE.Value) > 1e-9 {
		t.Errorf("the mean score is %v, and the ATE %v", mean, model.Analysis().ATE.Value)
	}
}

// stores has 400 stores of about six rows. A store's level moves the chance, the outcome and x. There is no effect.
func stores(seed uint64) *table.Table {
	rng, levels := rand.New(rand.NewPCG(seed, 1)), make([]float64, 400)
	for k := range levels {
		levels[k] = rng.NormFloat64()
	}
	var store, x, arm, y []float64
	for range 2400 {
		k := rng.IntN(len(levels))
		v := 0.7*levels[k] + rng.NormFloat64()
		store, x = append(store, float64(k)), append(x, v)
		arm, y = append(arm, math.Floor(logistic(levels[k]+0.7*v)+rng.Float64())), append(y, 2*levels[k]+v+rng.NormFloat64())
	}
	return must(table.New(table.Numbers("store", store), table.Numbers("x", x), table.Numbers("t", arm), table.Numbers("y", y)))
}

func TestStrataAloneActAsFixedEffects(t *testing.T) {
	t.Parallel()
	data, cfg, path := stores(1), config(tatee.Auto), filepath.Join(t.TempDir(), "model")
	cfg.Strata = "store"
	model := fit(t, data, cfg)
	must(0, model.Save(path))
	// Ignoring the stores gives about 1.1.
	mentions(t, model.Summary().Notices, "lack an arm")
	if e := model.Analysis().ATE; math.Abs(e.Value) > 3*e.StandardError || e.StandardError > 0.1 {
		t.Errorf("the ATE is %+v, want 0", e)
	}
	if got := effects(must(tatee.Load(path)), data); math.Abs(stat.Mean(got, nil)) > 0.25 || !slices.Equal(got, effects(model, data)) {
		t.Errorf("the loaded model's mean effect is %.2f", stat.Mean(got, nil))
	}
}

// Exchanging two outcomes in one cluster leaves their mean and spread, and so the encoding, as they were.
func TestNoNuisanceHasSeenItsOwnClustersOutcomes(t *testing.T) {
	t.Parallel()
	d := designNamed("200 clusters")
	d.rows, d.roles.Randomised = 600, true
	data, cfg := d.draw(1), d.config()
	group, y := numbers(data, "group"), numbers(data, "y")
	row := 0
	for group[row] != group[row+1] || math.Abs(y[row]-y[row+1]) < 2 {
		row++
	}
	y[row], y[row+1] = y[row+1], y[row]
	before := must(must(tatee.CrossFit(t.Context(), data, cfg)).Table(data))
	after := must(must(tatee.CrossFit(t.Context(), with(data, table.Numbers("y", y)), cfg)).Table(data))
	a, b, fold, foldOf := numbers(before, "mu1"), numbers(after, "mu1"), numbers(before, "fold"), map[float64]float64{}
	for i, g := range group {
		if known, ok := foldOf[g]; ok && known != fold[i] || g == group[row] && math.Abs(a[i]-b[i]) > 1e-9 {
			t.Fatalf("cluster %v is split, or the outcome expected for row %d moved from %v to %v", g, i, a[i], b[i])
		}
		foldOf[g] = fold[i]
	}
	if floats.Distance(a, b, math.Inf(1)) < 1e-3 {
		t.Error("the exchange moved no other row either")
	}
}

func TestBadRolesAreNamed(t *testing.T) {
	clean := simulate(200, false).Table
	treated := numbers(clean, "t")
	spoilt := func(usual, bad float64) table.Column {
		return column(clean, "c", func(row int) float64 { return []float64{usual, bad}[row/199] })
	}
	numbered := column(clean, "c", func(row int) float64 { return float64(row) * (1 - treated[row]) })
	for _, c := range []struct {
		roles tatee.Roles
		c     table.Column
		want  []string
	}{
		{tatee.Roles{Weights: "c"}, spoilt(1, -2), []string{`row 200, column "c"`, "-2", "negative"}},
		{tatee.Roles{Weights: "c"}, spoilt(1, math.NaN()), []string{"row 200", "weight is missing"}},
		{tatee.Roles{Weights: "c"}, spoilt(1, math.Inf(1)), []string{"weights", "row 200", "too large"}},
		{tatee.Roles{Weights: "c"}, spoilt(0, 1), []string{"each arm needs at least 5"}},
		{tatee.Roles{Weights: "y"}, numbered, []string{"both the outcome and the weights"}},
		{tatee.Roles{KnownPropensity: "c"}, spoilt(0.5, 0), []string{"row 200", "propensity is 0", "above 0 and below 1"}},
		{tatee.Roles{KnownPropensity: "c"}, spoilt(0.5, 1), []string{"row 200", "propensity is 1"}},
		{tatee.Roles{KnownPropensity: "c"}, spoilt(0.5, math.NaN()), []string{"row 200", "propensity is missing"}},
		{tatee.Roles{KnownPropensity: "0"}, numbered, []string{"propensity is 0"}},
		{tatee.Roles{KnownPropensity: "50"}, numbered, []string{"propensity is 50"}},
		{tatee.Roles{KnownPropensity: "NaN"}, numbered, []string{"propensity is NaN"}},
		{tatee.Roles{KnownPropensity: "0.05"}, spoilt(1, 2), []string{"does not fit the data", "0.05"}},
		{tatee.Roles{KnownPropensity: "half"}, numbered, []string{"propensity: no column"}},
		{tatee.Roles{Cluster: "c"}, numbered, []string{`the arm "1" is in only one cluster, "0" of column "c"`}},
		{tatee.Roles{Cluster: "c"}, spoilt(1, math.NaN()), []string{"row 200", "cluster is missing"}},
		{tatee.Roles{Cluster: "t"}, numbered, []string{"both the treatment and the cluster"}},
		{tatee.Roles{Cluster: "school"}, numbered, []string{"cluster: no column"}},
		{tatee.Roles{Strata: "c"}, spoilt(1, math.NaN()), []string{"row 200", "stratum is missing"}},
		{tatee.Roles{Strata: "c"}, table.Numbers("c", treated), []string{"has every arm", "--cluster"}},
	} {
		_, err := design{roles: c.roles}.config().Preview(with(clean, c.c))
		mentions(t, err, c.want...)
	}

	arms := design{rows: 200, unit: fourArms}.draw(1)
	_, err := design{roles: tatee.Roles{KnownPropensity: "0.25"}}.config().Preview(arms)
	mentions(t, err, "needs two arms", "--randomised")
	_, err = config(tatee.Auto).Preview(renamed(arms, "a", "b", "c", "d"))
	mentions(t, err, "not evident", "--control")
	_, err = tatee.Config{Treatment: "t", Outcome: "y", Balance: new(1.0)}.Preview(arms)
	mentions(t, err, "balance loss", "two arms")
	_, err = tatee.Config{Treatment: "x1", Outcome: "y"}.Preview(arms)
	mentions(t, err, "200 arms", "limit of 20")
}
