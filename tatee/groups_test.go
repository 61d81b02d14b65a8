package tatee_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// byAge is a study in which the old are treated more, and the effect is step from the age of 50.
func byAge(rows int, step float64, seed uint64) *table.Table {
	rng := rand.New(rand.NewPCG(seed, 17))
	age, income, t, y, week := make([]float64, rows), make([]float64, rows), make([]float64, rows), make([]float64, rows), make([]string, rows)
	for i := range rows {
		age[i], income[i], week[i] = 20+60*rng.Float64(), math.Exp(10+rng.NormFloat64()/2), fmt.Sprint("week ", 8+rng.IntN(3))
		t[i] = math.Floor(age[i]/100 + rng.Float64())
		y[i] = 20 + age[i]/10 + step*t[i]*math.Floor(age[i]/50) + 2*rng.NormFloat64()
	}
	return must(table.New(table.Numbers("age", age), table.Numbers("income", income), table.Labels("week", week), table.Numbers("t", t), table.Numbers("y", y)))
}

func within3SE(e tatee.Estimate, want float64) bool {
	return e.HasInterval && math.Abs(e.Value-want) < 3*e.StandardError
}

func TestAnalysisSaysWhoInWords(t *testing.T) {
	t.Parallel()
	cfg := config(tatee.Auto)
	cfg.By, cfg.AlsoBy, cfg.Project, cfg.Better = "week", []string{"AGE", "week"}, []string{"age", "week"}, tatee.HigherIsBetter
	model := fit(t, byAge(2000, 6, 1), cfg)
	a := model.Analysis()
	if g := a.Found; len(g) != 2 || g[0].Label != "age under 50" || g[1].Label != "age 50 and over" || !within3SE(g[0].Effect, 0) || !within3SE(g[1].Effect, 6) {
		t.Errorf("the groups are %+v", g)
	}
	if b, v := a.Breakdowns(), a.Verdict(); len(b) != 2 || b[0].Groups[2].Label != "week 10" || v.DiffersBy("week") || !v.DiffersBy("age") {
		t.Errorf("the breakdowns are %+v", b)
	}
	// The best line through a step of 6 in the middle of a range of 60 has the slope 1.5 × 6 / 60.
	if p := a.Projection; len(p) != 4 || !within3SE(p[1].Slope, 0.15) || p[3].Term != "week is week 10, against week 8" || !within3SE(p[3].Slope, 0) {
		t.Errorf("the projection is %+v", p)
	}
	if d := a.Drivers; len(d[0].Curve) != 10 || !within3SE(d[0].Curve[9].Effect, 6) || *d[0].Curve[0].Mean > 25 || d[1].Curve != nil {
		t.Errorf("the drivers are %+v", d)
	}
	if m := a.Means; !within3SE(m[0].Adjusted, 25) || !within3SE(m[1].Adjusted, 28) || !within3SE(a.Lift, 3.0/25) || a.RawDifference.Lower < 4 {
		t.Errorf("the means are %+v, the lift %+v, and the raw difference %+v", m, a.Lift, a.RawDifference)
	}
	path := filepath.Join(t.TempDir(), "model")
	must(0, model.Save(path))
	if loaded := must(tatee.Load(path)); !reflect.DeepEqual(loaded.Analysis(), a) || !reflect.DeepEqual(loaded.Summary(), model.Summary()) {
		t.Error("the analysis or the goal was not saved")
	}
}

func TestBadQuestionsAreRefusedByName(t *testing.T) {
	data := byAge(300, 0, 1)
	data = with(data, labelled(data, "age", "name", func(row int, _ float64) string { return fmt.Sprint("n", row) }), table.Numbers("twin", numbers(data, "age")))
	for want, q := range map[string]tatee.Questions{
		"too many levels":        {By: "name"},
		`project on "t"`:         {Project: []string{"t"}},
		`"twin", which is`:       {Project: []string{"age", "twin"}},
		"higher or a lower":      {Costs: []float64{1}},
		`unknown direction "up"`: {Better: "up"},
		"2 costs for 1":          {Better: tatee.LowerIsBetter, Costs: []float64{1, 2}},
	} {
		cfg := config(tatee.Auto)
		cfg.Questions = q
		_, err := tatee.Fit(t.Context(), data, cfg)
		mentions(t, err, want)
	}
}

// TestGroupsStudy is part of `make coverage`. Unlike the test in package rules, it estimates the nuisances.
func TestGroupsStudy(t *testing.T) {
	if *studySize == 0 {
		t.Skip("make coverage runs this")
	}
	for _, step := range []float64{0, 1.5, 6} {
		t.Run(fmt.Sprint(step), func(t *testing.T) {
			t.Parallel()
			var found, covered, differs rate
			for set := range uint64(*studySize) {
				cfg := config(tatee.Auto)
				cfg.Seed, cfg.Threads, cfg.By = *studySeed*1e9+set, 1, "income"
				a := must(tatee.AnalysisOnly(t.Context(), byAge(1000, step, cfg.Seed), cfg))
				found.add(len(a.Found) > 0)
				differs.add(a.Verdict().DiffersBy("income"))
				for _, g := range a.Found {
					var edge float64
					if _, err := fmt.Sscanf(g.Label, "age under %g", &edge); err == nil && len(a.Found) == 2 {
						covered.add(coversZero(centredOn(step*max(edge-50, 0)/(edge-20), g.Effect)))
						covered.add(coversZero(centredOn(step*min(30/(80-edge), 1), a.Found[1].Effect)))
					}
				}
			}
			t.Logf("| %v | %v | %v | %v |", step, found, covered, differs)
			if step == 0 && !found.plausible(0, 0.01) || step > 0 && !covered.plausible(0.93, 0.97) || !differs.plausible(0.04, 0.06) {
				t.Fail()
			}
		})
	}
}
