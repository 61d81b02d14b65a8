package policy_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/policy"
	"github.com/tatee-go/tatee/tatee/table"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// experiment draws x uniformly from (-1, 1), and arms of unequal sizes. The effect of "up" is x, and of "down" -x.
func experiment(rows int, seed uint64) *table.Table {
	rng := rand.New(rand.NewPCG(seed, 0))
	x, y, arm := make([]float64, rows), make([]float64, rows), make([]string, rows)
	for i := range rows {
		x[i], arm[i] = 2*rng.Float64()-1, []string{"none", "none", "up", "down"}[rng.IntN(4)]
		y[i] = 3 + x[i]*map[string]float64{"none": 1, "up": 2}[arm[i]] + 0.2*rng.NormFloat64()
	}
	return must(table.New(table.Numbers("x", x), table.Labels("arm", arm), table.Numbers("y", y)))
}

func fit(data *table.Table, treated, control string) *tatee.Model {
	return must(tatee.Fit(context.Background(), data, tatee.Config{Treatment: "arm", Outcome: "y", Treated: treated, Control: control, Method: tatee.TLearner}))
}

func models() []*tatee.Model {
	train := experiment(4000, 0)
	return []*tatee.Model{fit(train, "up", "none"), fit(train, "down", "none")}
}

func Example() {
	p := must(policy.New(models(), policy.Options{Costs: []float64{0.5}}))
	for _, c := range must(p.Evaluate(experiment(20_000, 1))) {
		fmt.Printf("%.0f%% get %s; giving it to everyone is worse by %.1f\n", 5*math.Round(20*c.Chosen), c.Arm, c.Gain.Value)
	}
	// Output:
	// 50% get none; giving it to everyone is worse by 0.1
	// 25% get up; giving it to everyone is worse by 0.6
	// 25% get down; giving it to everyone is worse by 0.6
}

func TestChoicesWeighEffectsAgainstCosts(t *testing.T) {
	rows, both := must(table.New(table.Numbers("x", []float64{-0.9, -0.3, 0.3, 0.9}))), models()
	for _, c := range []struct {
		opt  policy.Options
		arm  []int
		gain []float64
	}{
		{policy.Options{}, []int{2, 2, 1, 1}, []float64{0.9, 0.3, 0.3, 0.9}},
		{policy.Options{Costs: []float64{0.5}}, []int{2, 0, 0, 1}, []float64{0.4, 0, 0, 0.4}},
		{policy.Options{Costs: []float64{0.1, 2}}, []int{0, 0, 1, 1}, []float64{0, 0, 0.2, 0.8}},
		{policy.Options{Costs: []float64{0.5}, LowerIsBetter: true}, []int{1, 0, 0, 2}, []float64{0.4, 0, 0, 0.4}},
	} {
		got := must(must(policy.New(both, c.opt)).Choose(rows))
		if !slices.Equal(got.Arm, c.arm) || !slices.EqualFunc(got.Gain, c.gain, func(a, b float64) bool { return math.Abs(a-b) < 0.05 }) {
			t.Errorf("%+v: the arms are %v and the gains %v, want %v and %v", c.opt, got.Arm, got.Gain, c.arm, c.gain)
		}
	}
}

// selected is the experiment less most rows that an arm would have harmed, so that the arms' means mislead.
func selected(rows int, seed uint64) *table.Table {
	data, rng := experiment(rows, seed), rand.New(rand.NewPCG(seed, 1))
	codes, labels := must(data.Column("arm")).Levels()
	var kept []int
	for row, x := range must(must(data.Column("x")).Floats()) {
		harmed := labels[codes[row]] == "up" && x < 0 || labels[codes[row]] == "down" && x > 0
		if !harmed || rng.IntN(3) == 0 {
			kept = append(kept, row)
		}
	}
	return data.Select(kept)
}

// At a cost of 1/2 the best policy gains E max(|x| - 1/2, 0) = 1/8 over the control, whichever
// way the outcome counts. Either treatment alone has no mean effect, and loses its cost.
// Package infer tests the intervals' coverage, on thousands of sets.
func TestEvaluationFindsTheTrueGainUnderSelection(t *testing.T) {
	truth, both := []float64{0.125, 0.625, 0.625}, models()
	for seed, lower := range []bool{false, true} {
		p := must(policy.New(both, policy.Options{Costs: []float64{0.5}, LowerIsBetter: lower}))
		for arm, c := range must(p.Evaluate(selected(6000, uint64(seed+1)))) {
			if g := c.Gain; math.Abs(g.Value-truth[arm]) > 3*g.StandardError || g.StandardError > 0.02 || !(g.Lower < g.Value && g.Value < g.Upper) {
				t.Errorf("lower is better: %v; the gain over %s is %+v, want %v", lower, c.Arm, g, truth[arm])
			}
		}
	}
}

func TestEvaluationTakesTheModelsClusters(t *testing.T) {
	copied := func(seed uint64) *table.Table {
		var rows []int
		var person []float64
		for k := range 300 * 9 {
			rows, person = append(rows, k/9), append(person, float64(k/9))
		}
		return must(table.New(append(experiment(300, seed).Select(rows).Columns(), table.Numbers("person", person))...))
	}
	model := must(tatee.Fit(t.Context(), copied(1), tatee.Config{Treatment: "arm", Outcome: "y", Cluster: "person", Method: tatee.TLearner}))
	p := must(policy.New([]*tatee.Model{model}, policy.Options{}))
	// Counting each of the nine copies would make it a third.
	if ratio := must(p.Evaluate(copied(2)))[0].Gain.StandardError / must(p.Evaluate(experiment(300, 2)))[0].Gain.StandardError; !(ratio > 0.8 && ratio < 1.3) {
		t.Errorf("copies multiply the standard error by %.2f", ratio)
	}
}

func TestEvaluationReadsLabelsAndSkipsOtherRows(t *testing.T) {
	rows := func(arms, outcomes string) *table.Table {
		x := make([]float64, len(arms))
		for i := range x {
			x[i] = float64(i % 2)
		}
		return must(table.New(table.Numbers("x", x), table.Labels("arm", strings.Split(arms, "")), table.Labels("y", strings.Split(outcomes, ""))))
	}
	model := must(tatee.Fit(t.Context(), rows("aaaaaabbbbbb", "ffffffssssss"),
		tatee.Config{Treatment: "arm", Outcome: "y", Control: "a", Event: "s", Method: tatee.TLearner}))
	p := must(policy.New([]*tatee.Model{model}, policy.Options{}))
	got := must(p.Assess(t.Context(), rows("aaaaaaBBBBBBcb ", "sfffffssssffs s"), tatee.Config{Randomised: true})).Comparisons
	// Everyone gets b, whose 4 successes in 6 beat a's 1 in 6. Adjusting for x moves that a little.
	if math.Abs(got[0].Gain.Value-0.5) > 0.1 || got[0].Rows != 6 || got[1].Rows != 6 || got[1].Chosen != 1 || got[1].Gain.Upper != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	both := models()
	failure := func(data *table.Table, costs []float64, models ...*tatee.Model) error {
		p, err := policy.New(models, policy.Options{Costs: costs})
		if err == nil {
			_, err = p.Evaluate(data)
		}
		return err
	}
	data := experiment(200, 1)
	for want, err := range map[string]error{
		"at least one":             failure(data, nil),
		"3 costs for 2":            failure(data, []float64{1, 2, 3}, both...),
		"finite":                   failure(data, []float64{math.NaN()}, both...),
		`of the treatment "up"`:    failure(data, nil, both[0], both[0]),
		`2 has the control "down"`: failure(data, nil, both[0], fit(data, "up", "down")),
		"at least 5":               failure(data.Select([]int{0, 1}), nil, both...),
		"outcome: ":                failure(must(table.New(data.Columns()[:2]...)), nil, both...),
		"nil":                      failure(nil, nil, both...),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
