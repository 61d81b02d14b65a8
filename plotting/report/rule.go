package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/policy"
)

// OfRule returns the report of a rule: what to do, the rule in words and in SQL, and its value.
func OfRule(r *policy.Result) *Report {
	s := r.Data
	sections := []Section{recommendation(r), leaves(r), value(r), sql(r), notices(s), {Topic: Method, Title: "Method"}, assumption(s)}
	return &Report{
		Title:    fmt.Sprintf("A rule for %s, to %s %s", wording.Quote(s.Treatment), aim(s), wording.Quote(s.Outcome)),
		Facts:    append(DataFacts(s), Fact{"Goal", goal(r)}),
		Sections: slices.DeleteFunc(sections, func(s Section) bool { return s.Topic == "" }),
	}
}

func aim(s tatee.Summary) string {
	if s.Goal.Better == tatee.LowerIsBetter {
		return "lower"
	}
	return "raise"
}

func hasCosts(r *policy.Result) bool { return len(r.Data.Goal.Costs) > 0 || len(r.CostColumns) > 0 }

// goal names each treatment beside its cost, so that a list in the wrong order shows.
func goal(r *policy.Result) string {
	parts := []string{aim(r.Data) + " " + wording.Outcome(r.Data)}
	treatments := slices.DeleteFunc(slices.Clone(r.Strategies), func(s policy.Strategy) bool { return s.Kind != policy.All })
	for k, treatment := range treatments {
		if len(r.CostColumns) > 0 {
			parts = append(parts, fmt.Sprintf("%s costs the column %s", wording.Quote(treatment.Arm), wording.Quote(r.CostColumns[k%len(r.CostColumns)])))
		} else if hasCosts(r) {
			parts = append(parts, fmt.Sprintf("%s costs %v", wording.Quote(treatment.Arm), r.Data.Goal.Cost(k)))
		}
	}
	switch {
	case r.Budget > 0 && hasCosts(r):
		parts = append(parts, fmt.Sprintf("spend at most %v a row, on average", r.Budget))
	case r.Budget > 0:
		parts = append(parts, fmt.Sprintf("treat at most %.4g%% of the rows", 100*r.Budget))
	}
	return strings.Join(parts, "; ")
}

func strategyName(r *policy.Result, s policy.Strategy) string {
	switch {
	case s.Kind == policy.ByRule:
		return "the rule"
	case s.Kind == policy.ByModel:
		return "the full model"
	case s.Kind == policy.None:
		return wording.Quote(r.Data.Control) + " for everyone"
	case s.Treated < 1-1e-9:
		return fmt.Sprintf("%s for a random %s", wording.Quote(s.Arm), strength(s.Treated).text)
	}
	return wording.Quote(s.Arm) + " for everyone"
}

func recommendation(r *policy.Result) Section {
	section := Section{Topic: Advice, Title: adviceTitle}
	if r.Recommended == nil {
		section.Finding = "No advice: the arms overlap too little, or have too few clusters, to measure what a rule is worth."
		return section
	}
	best, simple := *r.Recommended, r.BestSimple()
	u := unitsOf(r.Data, r.Strategies[0].Gain)
	lead := fmt.Sprintf("On held-out rows its lead is %s a row.", u.estimate(simple.RuleLead))
	switch {
	case best.Kind == policy.ByRule:
		section.Finding = "Use the rule."
		section.Guide = []string{fmt.Sprintf("It beats the best simple choice, which is %s. %s", strategyName(r, simple), lead)}
	case len(r.Rule.Leaves) == 1:
		section.Finding = fmt.Sprintf("Keep it simple: %s.", strategyName(r, best))
		section.Guide = []string{"The search found no rule that tells rows apart and gains more."}
	default:
		section.Finding = fmt.Sprintf("Keep it simple: %s.", strategyName(r, best))
		section.Guide = []string{"The rule is not shown to beat that. " + lead}
	}
	if simple.Kind != policy.None {
		gain := fmt.Sprintf("Over %s, %s gains %s a row", strategyName(r, r.Strategies[1]), strategyName(r, best), u.estimate(best.Gain))
		if hasCosts(r) {
			gain += ", after costs"
		}
		if tatee.SideOf(best.Gain, 0) != tatee.Above {
			gain += ", so even that is not shown"
		}
		section.Guide = append(section.Guide, gain+".")
	}
	if model := r.Strategies[len(r.Strategies)-1]; tatee.SideOf(model.RuleLead, 0) == tatee.Below && model.Gain.Value > simple.Gain.Value {
		section.Guide = append(section.Guide, `The full model does clearly better than the rule. Try a deeper rule, or "tatee predict --choose".`)
	}
	return section
}

func leaves(r *policy.Result) Section {
	section := Section{Topic: Rule, Title: "The rule", Table: Table{Header: []string{"who", "gets", "share of rows"}}}
	for _, leaf := range r.Rule.Leaves {
		section.Table.add(leaf.Who, word(leaf.Arm), strength(leaf.Share))
	}
	if r.Recommended == nil || r.Recommended.Kind != policy.ByRule {
		section.Finding = "This is the best that the search found. It is not recommended."
	}
	return section
}

func value(r *policy.Result) Section {
	p := wording.PrecisionOf(r.Strategies[0].Gain)
	for _, s := range r.Strategies {
		if s.Kind == policy.All {
			p = max(p, wording.PrecisionOf(s.Gain))
		}
	}
	table := Table{Header: []string{"choice", "treated", "cost", "gain", wording.Interval}}
	var gains []wording.Named
	for _, s := range r.Strategies {
		table.add(strategyName(r, s), share(s.Treated), number(p, s.Cost), number(p, s.Gain.Value), interval(p, s.Gain))
		gains = append(gains, wording.Named{Name: strategyName(r, s), Estimate: s.Gain})
	}
	return Section{
		Topic: Value, Title: "What each choice is worth", Table: table, Figure: plotting.Estimates(gains, "gain for a row, after costs"),
		Finding: fmt.Sprintf("A gain is how far a choice %ss %s for the average row, less its cost.", aim(r.Data), wording.Outcome(r.Data)),
		Guide: []string{"The rule's gain is cross-validated: each row got its arm from a rule that was learnt without it. " +
			"The choices are measured on the same rows, so the gap between two can be surer than their intervals suggest."},
	}
}

func sql(r *policy.Result) Section {
	lines := strings.Split(r.Rule.SQL(), "\n")
	for k, line := range lines {
		lines[k] = wording.Plain(line)
	}
	section := Section{Topic: SQL, Title: "The rule in SQL", Code: strings.Join(lines, "\n")}
	if section.Code != r.Rule.SQL() {
		section.Finding = "A name or a label has a control character, which is spelt out here. Take the exact text from --sql, or Rule.SQL."
	}
	return section
}
