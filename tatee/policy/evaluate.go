package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/table"
)

// Comparison sets a policy against giving every row one arm.
type Comparison struct {
	Arm string
	// Rows counts the rows used that were in that arm, and Chosen is the
	// weighted share of all rows used to which the policy gives it.
	Rows   int
	Chosen float64
	// Gain is the policy's mean benefit less that arm's, each net of its costs.
	// It has no interval if the arms overlap too little.
	Gain tatee.Estimate
}

// Evaluation is what a table shows of a policy.
type Evaluation struct {
	// Comparisons has one for each of [Policy.Arms].
	Comparisons []Comparison
	// Data describes the rows, the design and the covariates that were adjusted for.
	Data tatee.Summary
}

// Evaluate is [Policy.Assess] with a zero Config, and returns only the comparisons.
func (p *Policy) Evaluate(data *table.Table) ([]Comparison, error) {
	e, err := p.Assess(context.Background(), data, tatee.Config{})
	if err != nil {
		return nil, err
	}
	return e.Comparisons, nil
}

// Assess compares the policy with each of its arms by doubly robust scores, which
// it cross-fits on data. No model of the policy may have been fitted to these rows.
// Those of another arm, or with no outcome, are left out.
//
// cfg gives the design of data, and how to run. Its treatment, outcome and arms are
// the models'. So by default are its covariates, and any column of clusters, weights,
// strata or propensities that data also has.
func (p *Policy) Assess(ctx context.Context, data *table.Table, cfg tatee.Config) (*Evaluation, error) {
	if data == nil {
		return nil, errors.New("the table is nil")
	}
	data, otherArms, err := p.inItsArms(data)
	if err != nil {
		return nil, err
	}
	choices, err := p.Choose(data)
	if err != nil {
		return nil, err
	}
	cfg.Roles = p.roles(data, cfg.Roles)
	scores, err := tatee.CrossFit(ctx, data, cfg)
	if err != nil {
		return nil, err
	}
	e := &Evaluation{Comparisons: p.compare(scores, choices), Data: scores.Data}
	if otherArms > 0 {
		e.Data.Notices = append(e.Data.Notices, fmt.Sprintf("Rows with another arm are left out: %d.", otherArms))
	}
	e.Data.Notices = append(e.Data.Notices, overlapNotices(scores)...)
	return e, nil
}

func overlapNotices(scores *tatee.Scores) (notices []string) {
	for arm := 1; arm < scores.Arms; arm++ {
		if _, _, extreme := infer.Overlap(scores.Scores, arm, 1); infer.PoorOverlap(extreme, len(scores.Rows)) {
			notices = append(notices, fmt.Sprintf("Overlap is poor: %d of %d rows had almost no chance of %q or of the control, so their gains are extrapolated.",
				extreme, len(scores.Rows), scores.Labels[arm]))
		}
	}
	return notices
}

// supportedGain is [infer.Gain], with no interval unless every arm's mean can be estimated.
func supportedGain(s *tatee.Scores, chosen, rival infer.Assignment, sign float64, cost func(i, arm int) float64) tatee.Estimate {
	gain := infer.Gain(s.Scores, chosen, rival, sign, cost)
	for arm := range s.Arms {
		if !infer.SupportsMean(s.Scores, arm) {
			return gain.WithoutInterval()
		}
	}
	return gain
}

// inItsArms leaves out the rows of arms that the policy lacks, and counts them.
func (p *Policy) inItsArms(data *table.Table) (_ *table.Table, otherArms int, err error) {
	arms, err := encode.Arms{Column: p.question.Treatment, Labels: p.arms}.Assign(data)
	if err != nil {
		return nil, 0, err
	}
	var kept []int
	counts := make([]int, len(p.arms))
	for row, arm := range arms {
		if arm != encode.OtherArm {
			kept = append(kept, row)
		}
		if arm >= 0 {
			counts[arm]++
		}
	}
	if fewest := slices.Min(counts); fewest < design.LeastPerArm {
		return nil, 0, fmt.Errorf("the arm %q has %d rows; each needs at least %d", p.arms[slices.Index(counts, fewest)], fewest, design.LeastPerArm)
	}
	return data.Select(kept), len(arms) - len(kept), nil
}

// roles completes the given roles from the models'.
func (p *Policy) roles(data *table.Table, r tatee.Roles) tatee.Roles {
	r.Treatment, r.Outcome, r.Event, r.Control, r.Treated = p.question.Treatment, p.question.Outcome, p.question.Event, p.question.Control, ""
	if plan := p.question.Plan; plan.Status != "" {
		r.Status, r.Horizon, r.Event = plan.Status, plan.Horizon, plan.StatusEvent
	}
	inData := func(name string) string {
		column, _ := data.Column(name) // one that is absent has no name
		return column.Name()
	}
	used := map[string]bool{}
	for _, model := range p.models {
		s := model.Summary()
		r.Cluster, r.Weights, r.Strata = cmp.Or(r.Cluster, inData(s.Plan.Cluster)), cmp.Or(r.Weights, inData(s.Plan.Weights)), cmp.Or(r.Strata, inData(s.Plan.Strata))
		if len(p.arms) == 2 && !r.Randomised {
			r.KnownPropensity = cmp.Or(r.KnownPropensity, inData(s.Plan.Propensity))
		}
		r.Categorical = slices.Concat(r.Categorical, model.Categorical())
		for _, name := range s.Covariates {
			used[inData(name)] = true
		}
	}
	if len(r.Covariates) == 0 {
		// Naming the others, and not these, lets a column that is useless in data be left out.
		r.Exclude = slices.Concat(r.Exclude, slices.DeleteFunc(data.Names(), func(name string) bool { return used[name] }))
	}
	return r
}

// compare returns the gain over each arm, which is the mean of Γ(choice) − Γ(arm), each less its cost.
func (p *Policy) compare(s *tatee.Scores, choices *Choices) []Comparison {
	// The scores number the arms in their own way.
	scored, costs := make([]int, len(p.arms)), make([]float64, len(p.arms))
	for arm, label := range s.Labels {
		scored[p.arm(label)], costs[arm] = arm, p.costs[p.arm(label)]
	}
	chosen := make([]int, len(s.TableRows))
	for i, row := range s.TableRows {
		chosen[i] = scored[choices.Arm[row]]
	}
	underPolicy := s.Sample
	underPolicy.Arm = chosen
	members, shares, comparisons := s.ByArm(), underPolicy.Shares(), make([]Comparison, len(p.arms))
	byChoice, cost := func(i int) (int, float64) { return chosen[i], 1 }, func(_, arm int) float64 { return costs[arm] }
	for k, arm := range scored {
		gain := supportedGain(s, byChoice, infer.Always(arm), p.sign, cost)
		comparisons[k] = Comparison{Arm: p.arms[k], Rows: len(members[arm]), Chosen: shares[arm], Gain: gain}
	}
	return comparisons
}
