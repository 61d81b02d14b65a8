package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/rules"
	"github.com/tatee-go/tatee/tatee/internal/traits"
	"github.com/tatee-go/tatee/tatee/table"
)

// Result is a rule, and what it is worth.
type Result struct {
	Rule *Rule `json:"rule"`
	// Depth is the one that was sought. The rule may be shallower.
	Depth int `json:"depth"`
	// Strategies are the rule, treating no one, giving everyone each treatment, and the full model, in that order.
	Strategies []Strategy `json:"strategies"`
	// Recommended is the rule if it is shown to beat the best simple strategy, and otherwise that one.
	// It is nil if the arms overlap too little to tell.
	Recommended *Strategy `json:"recommended"`
	// Budget and CostColumns are the request's. Data describes the rows, the design, the covariates and the goal.
	Budget      float64       `json:"budget,omitzero"`
	CostColumns []string      `json:"cost_columns,omitempty"`
	Data        tatee.Summary `json:"data"`
}

// Learn finds the tree that gains most by doubly robust scores, which it cross-fits on data (Athey and Wager, 2021).
// Up to depth 2 the search is exact over the candidate cuts, within any budget.
//
// The rule is learnt from all the rows. Its value is that of the same search in
// five-fold cross-validation, where each row gets its arm from a rule that never saw its cluster.
func Learn(ctx context.Context, data *table.Table, request Request) (*Result, error) {
	if err := request.check(data); err != nil {
		return nil, err
	}
	scores, err := tatee.CrossFit(ctx, data, request.Config)
	if err != nil {
		return nil, err
	}
	l, err := newLearning(data, scores, request)
	if err != nil {
		return nil, err
	}
	depth, heldOut, err := l.chooseDepth(ctx)
	if err != nil {
		return nil, err
	}
	tree, err := l.solve(ctx, scores.Rows, depth)
	if err != nil {
		return nil, err
	}
	result := &Result{Rule: l.rule(tree), Depth: depth, Budget: l.Budget, CostColumns: l.CostColumns, Data: scores.Data}
	result.Data.Goal, result.Data.Notices = l.Goal, slices.Concat(scores.Data.Notices, overlapNotices(scores))
	if depth > 1 && len(l.traits) > rules.MostTraits {
		result.Data.Notices = append(result.Data.Notices, fmt.Sprintf("Of %d columns, the rule is sought among the %d that matter most alone.", len(l.traits), rules.MostTraits))
	}
	result.Strategies = l.strategies(tree, heldOut)
	result.Recommended = result.recommend()
	return result, nil
}

// learning is a request and its scores.
type learning struct {
	Request
	scores *tatee.Scores
	traits []traits.Trait
	// treatments numbers them in order of label. costs has each arm's for each row.
	treatments []int
	costs      [][]float64
	// sign turns an effect into a benefit.
	sign float64
}

func newLearning(data *table.Table, s *tatee.Scores, r Request) (l *learning, err error) {
	l = &learning{Request: r, scores: s, treatments: encode.Arms{Labels: s.Labels}.Treatments(), costs: make([][]float64, s.Arms)}
	l.sign = r.Better.Benefit(tatee.Estimate{Value: 1}).Value
	dearest := 0.0
	for k, arm := range l.treatments {
		if l.costs[arm], err = r.costsOf(k, data, s); err != nil {
			return nil, err
		}
		if r.Budget > 0 && slices.Min(l.costs[arm]) < 0 {
			return nil, errors.New("under a budget no cost may be negative")
		}
		dearest = max(dearest, l.meanSpend(infer.Always(arm)))
	}
	if r.Budget > dearest*(1+1e-9) {
		return nil, fmt.Errorf("the budget of %v is more than treating everyone takes, which is %.4g; it is for one row on average, so divide a total by the number of rows", r.Budget, dearest)
	}
	l.traits, err = traits.Of(data, s.TableRows, r.columns(s.Data), slices.Concat(r.Categorical, s.Categorical, []string{s.Data.Plan.Cluster, s.Data.Plan.Strata}))
	return l, err
}

func (l *learning) cost(i, arm int) float64 { return l.costs[arm][i] }

// spend is what giving row i an arm takes from a budget.
func (l *learning) spend(i, arm int) float64 {
	switch {
	case arm == design.Control:
		return 0
	case len(l.Costs) == 0 && len(l.CostColumns) == 0:
		return 1
	}
	return l.cost(i, arm)
}

func (l *learning) weight(rows []int) (total float64) {
	for _, i := range rows {
		total += l.scores.Weight[i]
	}
	return total
}

func (l *learning) solve(ctx context.Context, rows []int, depth int) (*rules.Tree, error) {
	s := l.scores
	p := rules.Problem{Traits: l.traits, Arms: s.Arms, LeastRows: min(20, len(rows)/10), Threads: cmp.Or(l.Threads, runtime.GOMAXPROCS(0))}
	p.Gain = func(i, arm int) float64 { return s.Weight[i] * (l.sign*s.Row(i).Effect(arm) - l.cost(i, arm)) }
	if l.Budget > 0 {
		p.Spend = func(i, arm int) float64 { return s.Weight[i] * l.spend(i, arm) }
	}
	const rounding = 1e-9 // of sums, which must not put a rule that just meets the budget over it
	budget := l.Budget * l.weight(rows) * (1 + rounding)
	tree, err := p.Solve(ctx, rows, depth, budget)
	if err != nil || l.Depth != 0 {
		return tree, err
	}
	return p.Prune(tree, rows, budget), nil
}

// crossValidate gives each row the arm from a rule that was learnt without its fold.
func (l *learning) crossValidate(ctx context.Context, depth int) (infer.Assignment, error) {
	folds, arms := l.scores.Folds(rand.New(rand.NewPCG(l.Seed, 2)), 5), make([]int, len(l.scores.Y))
	if folds.Count < 2 {
		return nil, errors.New("an arm has only one cluster, so no rule can be tried on rows that it never saw")
	}
	for k := range folds.Count {
		tree, err := l.solve(ctx, folds.Outside(k), depth)
		if err != nil {
			return nil, err
		}
		for _, i := range folds.In(k) {
			arms[i] = tree.Leaf(l.traits, i).Arm
		}
		if l.Progress != nil {
			l.Progress(tatee.Progress{Stage: fmt.Sprint("rules of depth ", depth), Done: k + 1, Total: folds.Count})
		}
	}
	return func(i int) (int, float64) { return arms[i], 1 }, nil
}

// chooseDepth returns the depth, and the cross-validated arms at it.
func (l *learning) chooseDepth(ctx context.Context) (depth int, heldOut infer.Assignment, err error) {
	depth = cmp.Or(l.Depth, 1)
	if heldOut, err = l.crossValidate(ctx, depth); err != nil || l.Depth != 0 {
		return depth, heldOut, err
	}
	deeper, err := l.crossValidate(ctx, 2)
	if err != nil {
		return 0, nil, err
	}
	if lead := l.gain(deeper, heldOut); lead.HasInterval && lead.Value > lead.StandardError {
		return 2, deeper, nil
	}
	return 1, heldOut, nil
}
