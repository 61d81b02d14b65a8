package policy_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/policy"
	"github.com/tatee-go/tatee/tatee/table"
)

var studySize = flag.Int("study", 0, "run the study of rules, with this many data sets of each design")

func request(costs ...float64) policy.Request {
	return policy.Request{Treatment: "arm", Outcome: "y", Randomised: true, Better: tatee.HigherIsBetter, Costs: costs}
}

func ExampleLearn() {
	result := must(policy.Learn(context.Background(), experiment(3000, 1), request()))
	fmt.Println(result.Recommended.Kind, "of", len(result.Rule.Leaves), "leaves")
	fmt.Println(must(result.Rule.Choose(must(table.New(table.Numbers("x", []float64{-0.5, 0.5}))))))
	// Output:
	// rule of 2 leaves
	// [down up]
}

// With the effects −x and x, each wanted gain is an integral of |x| less the cost, over the rows that are treated.
func TestRulesWeighCostsAndKeepToTheBudget(t *testing.T) {
	plain := experiment(6000, 2)
	priced := must(plain.Derive("price", func(row table.Row) float64 { return 0.5 + max(0, math.Copysign(9, row.Number("x"))) }))
	for name, c := range map[string]struct {
		data          *table.Table
		change        func(*policy.Request)
		gain, treated float64
	}{
		"a cost":              {plain, func(r *policy.Request) { r.Costs = []float64{0.5} }, 0.125, 0.5},
		"a cost for each":     {plain, func(r *policy.Request) { r.Costs = []float64{0, 9} }, 0.25, 0.5},
		"a column of costs":   {priced, func(r *policy.Request) { r.CostColumns = []string{"price"} }, 0.0625, 0.25},
		"a share":             {plain, func(r *policy.Request) { r.Budget = 0.2 }, 0.18, 0.2},
		"a cost and a budget": {plain, func(r *policy.Request) { r.Costs, r.Budget, r.Depth = []float64{0.5}, 0.1, 3 }, 0.08, 0.2},
		"a low outcome":       {plain, func(r *policy.Request) { r.Better = tatee.LowerIsBetter }, 0.5, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := request()
			c.change(&r)
			result := must(policy.Learn(t.Context(), c.data, r))
			rule, model := result.Strategies[0], result.Strategies[4]
			for _, s := range []policy.Strategy{rule, model} {
				if math.Abs(s.Gain.Value-c.gain) > 3*s.Gain.StandardError+0.005 || math.Abs(s.Treated-c.treated) > 0.05 {
					t.Errorf("got %+v, from %+v", s, result.Rule.Leaves)
				}
			}
			for _, s := range result.Strategies {
				if spend := map[bool]float64{true: s.Treated, false: s.Cost}[r.Costs == nil]; r.Budget > 0 && spend > r.Budget*(1+1e-8) {
					t.Errorf("%+v is over the budget", s)
				}
			}
			if result.Recommended.Kind != policy.ByRule {
				t.Errorf("%+v is recommended", result.Recommended)
			}
		})
	}
}

// stepped is an experiment with five covariates, in which the effect is average, plus step where the first is positive and less that elsewhere.
func stepped(rows int, average, step float64, seed uint64) (data *table.Table, effects []float64) {
	rng, columns := rand.New(rand.NewPCG(seed, 3)), make([]table.Column, 5)
	for j := range columns {
		x := make([]float64, rows)
		for i := range x {
			x[i] = rng.NormFloat64()
		}
		columns[j] = table.Numbers(fmt.Sprint("x", j), x)
	}
	arm, y := make([]float64, rows), make([]float64, rows)
	for i, x := range must(columns[0].Floats()) {
		arm[i], effects = float64(rng.IntN(2)), append(effects, average+math.Copysign(step, x))
		y[i] = x + arm[i]*effects[i] + rng.NormFloat64()
	}
	return must(table.New(append(columns, table.Numbers("arm", arm), table.Numbers("y", y))...)), effects
}

func TestTheSimpleChoiceWinsWhereTheEffectIsTheSameForAll(t *testing.T) {
	data, _ := stepped(1500, 1, 0, 1)
	for cost, want := range map[float64]policy.Kind{0.5: policy.All, 1.5: policy.None} {
		if got := must(policy.Learn(t.Context(), data, request(cost))).Recommended; got.Kind != want {
			t.Errorf("at the cost %v, %+v is recommended", cost, got)
		}
	}
}

func TestBadRequestsAreRefusedByName(t *testing.T) {
	data := must(experiment(300, 1).Derive("spent", func(row table.Row) float64 { return map[string]float64{"up": 1}[row.Text("arm")] }))
	data = must(data.Derive("gappy", func(row table.Row) float64 { return math.Sqrt(row.Number("x")) }))
	for want, change := range map[string]func(*policy.Request){
		"higher or a lower":       func(r *policy.Request) { r.Better = "" },
		"1, 2 or 3":               func(r *policy.Request) { r.Depth = 4 },
		"divide a total":          func(r *policy.Request) { r.Costs, r.Budget = []float64{2}, 500 },
		"may be negative":         func(r *policy.Request) { r.Costs, r.Budget = []float64{-1}, 1 },
		"3 costs for 2":           func(r *policy.Request) { r.Costs = []float64{1, 2, 3} },
		"0 for every control row": func(r *policy.Request) { r.CostColumns = []string{"spent"} },
		"the cost is missing":     func(r *policy.Request) { r.CostColumns = []string{"gappy"} },
		`depend on "y"`:           func(r *policy.Request) { r.On = []string{"Y"} },
		`"age"`:                   func(r *policy.Request) { r.On = []string{"age"} },
	} {
		r := request()
		r.Covariates = []string{"x"}
		change(&r)
		if _, err := policy.Learn(t.Context(), data, r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error about %q, got %v", want, err)
		}
	}
}

// TestRuleStudy is part of `make coverage`. It counts how often the rule is recommended, and how often
// its interval lies above, or below, what that very rule gains on fresh rows.
func TestRuleStudy(t *testing.T) {
	if *studySize == 0 {
		t.Skip("make coverage runs this")
	}
	for _, d := range []struct{ average, step float64 }{{0, 0}, {0.2, 0}, {0, 0.15}, {0, 0.5}} {
		t.Run(fmt.Sprint(d), func(t *testing.T) {
			t.Parallel()
			fresh, effects := stepped(50_000, d.average, d.step, 0)
			var recommended, above, below float64
			count := func(dst *float64, happened bool) {
				if happened {
					*dst += 100 / float64(*studySize)
				}
			}
			for set := range uint64(*studySize) {
				data, _ := stepped(1000, d.average, d.step, 1+set)
				r := request()
				r.Seed, r.Threads = set, 1
				result, truth := must(policy.Learn(t.Context(), data, r)), 0.0
				for i, arm := range must(result.Rule.Choose(fresh)) {
					if arm == "1" {
						truth += effects[i] / float64(len(effects))
					}
				}
				side := tatee.SideOf(result.Strategies[0].Gain, truth)
				count(&recommended, result.Recommended.Kind == policy.ByRule)
				count(&above, side == tatee.Above)
				count(&below, side == tatee.Below)
			}
			t.Logf("| %v | %v | %.1f%% | %.1f%% | %.1f%% |", d.average, d.step, recommended, above, below)
			if d.step == 0 && recommended > 5 || above > 10 {
				t.Fail()
			}
		})
	}
}
