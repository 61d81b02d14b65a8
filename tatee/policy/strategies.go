package policy

import (
	"math"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/rules"
)

// Kind is a way of giving out the arms.
type Kind string

// The kinds. None and All are the simple ones.
const (
	ByRule Kind = "rule"
	None   Kind = "none"
	// All gives one treatment to everyone, or to as many as the budget allows, chosen at random.
	All Kind = "all"
	// ByModel gives each row the arm that the default's out-of-fold models predict is best, within the budget.
	ByModel Kind = "model"
)

// Strategy is a way of giving out the arms, and what it is worth.
type Strategy struct {
	Kind Kind `json:"kind"`
	// Arm is the treatment of the kind All.
	Arm string `json:"arm,omitempty"`
	// Treated is the share of the rows' weight that gets a treatment, and Cost is the mean over all the rows.
	Treated float64 `json:"treated"`
	Cost    float64 `json:"cost"`
	// Gain is the mean benefit over treating no one, less the cost. RuleLead is the rule's Gain less this one.
	// Both are measured on rows that the choices never saw. They have no interval if the arms overlap too little.
	Gain     tatee.Estimate `json:"gain"`
	RuleLead tatee.Estimate `json:"rule_lead"`
}

// strategies describes the rule by the tree, and values it by the arms that were held out.
func (l *learning) strategies(tree *rules.Tree, heldOut infer.Assignment) (all []Strategy) {
	none, byRule := infer.Always(design.Control), func(i int) (int, float64) { return tree.Leaf(l.traits, i).Arm, 1 }
	// Each fold helps to choose the others' rules, so chance agreement between two counts twice. That part of the
	// variance is the one in which rules differ from sample to sample. It is added again, as it shows between the folds' rules and the final one.
	unsteady := l.gain(heldOut, byRule).StandardError
	add := func(s Strategy, described, valued infer.Assignment) {
		s.Treated, s.Cost = l.mean(described, func(_, _ int) float64 { return 1 }), l.mean(described, l.cost)
		if s.Gain = l.gain(valued, none); s.Kind == ByRule {
			s.Gain, s.RuleLead = widened(s.Gain, unsteady), l.gain(heldOut, heldOut)
		} else {
			s.RuleLead = widened(l.gain(heldOut, valued), unsteady)
		}
		all = append(all, s)
	}
	add(Strategy{Kind: ByRule}, byRule, heldOut)
	add(Strategy{Kind: None}, none, none)
	for _, arm := range l.treatments {
		chance := 1.0
		if spend := l.meanSpend(infer.Always(arm)); l.Budget > 0 && spend > l.Budget*(1+1e-9) {
			chance = l.Budget / spend
		}
		lottery := func(int) (int, float64) { return arm, chance }
		add(Strategy{Kind: All, Arm: l.scores.Labels[arm]}, lottery, lottery)
	}
	model := l.byModel()
	add(Strategy{Kind: ByModel}, model, model)
	return all
}

// widened returns an estimate with a further, independent error.
func widened(e tatee.Estimate, further float64) tatee.Estimate {
	if !e.HasInterval {
		return e
	}
	const z = 1.96
	half := math.Hypot(e.Upper-e.Value, z*further)
	e.StandardError, e.Lower, e.Upper = math.Hypot(e.StandardError, further), e.Value-half, e.Value+half
	return e
}

// BestSimple returns the simple strategy that gains most.
func (r *Result) BestSimple() Strategy {
	simple := r.Strategies[1]
	for _, s := range r.Strategies {
		if s.Kind == All && s.Gain.Value > simple.Gain.Value {
			simple = s
		}
	}
	return simple
}

// recommend takes that one, unless the rule is shown to beat it.
func (r *Result) recommend() *Strategy {
	rule, simple := r.Strategies[0], r.BestSimple()
	switch side := tatee.SideOf(simple.RuleLead, 0); {
	case side == tatee.Unknown:
		return nil
	case side == tatee.Above && len(r.Rule.Leaves) > 1:
		return &rule
	}
	return &simple
}

func (l *learning) gain(chosen, rival infer.Assignment) tatee.Estimate {
	return supportedGain(l.scores, chosen, rival, l.sign, l.cost)
}

// mean returns the weighted mean of a value of the rows' treatments. It counts 0 for the control.
func (l *learning) mean(assign infer.Assignment, value func(i, arm int) float64) float64 {
	sum := 0.0
	for _, i := range l.scores.Rows {
		if arm, chance := assign(i); arm != design.Control {
			sum += l.scores.Weight[i] * chance * value(i, arm)
		}
	}
	return sum / l.weight(l.scores.Rows)
}

func (l *learning) meanSpend(assign infer.Assignment) float64 { return l.mean(assign, l.spend) }

// byModel gives each row the arm with the largest predicted benefit, less its cost, less λ times its spend.
// λ is the least price that keeps within the budget (Sverdrup, Wu, Athey and Wager, 2023).
func (l *learning) byModel() infer.Assignment {
	at := func(price float64) infer.Assignment {
		return func(i int) (best int, chance float64) {
			mu, most := l.scores.Row(i).Mu, 0.0
			for _, arm := range l.treatments {
				if net := l.sign*(mu[arm]-mu[design.Control]) - l.cost(i, arm) - price*l.spend(i, arm); net > most {
					best, most = arm, net
				}
			}
			return best, 1
		}
	}
	within := func(price float64) bool { return l.meanSpend(at(price)) <= l.Budget }
	if l.Budget == 0 || within(0) {
		return at(0)
	}
	low, high := 0.0, 1.0
	for !within(high) {
		low, high = high, 16*high
	}
	for range 50 {
		if middle := (low + high) / 2; within(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return at(high)
}
