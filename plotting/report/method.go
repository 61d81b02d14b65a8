package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

func facts(s tatee.Summary) []Fact {
	method := string(s.Method)
	if s.Preset != "" {
		method += ", preset " + string(s.Preset)
	}
	return append([]Fact{{"Method", fmt.Sprintf("%s, seed %d, %d steps", wording.Plain(method), s.Seed, s.Steps)}}, DataFacts(s)...)
}

// DataFacts describes the treatment, the outcome and the covariates of a fit, or of its preview.
func DataFacts(s tatee.Summary) []Fact {
	kind := "continuous"
	if s.Event != "" {
		kind = "probability of " + wording.Quote(s.Event)
	} else if s.Binary {
		kind = "binary"
	}
	arms := fmt.Sprintf("treated %s (%d rows)", wording.Quote(s.Treated), s.TreatedRows)
	if len(s.Treatments) > 0 {
		var each []string
		for _, arm := range s.Treatments {
			each = append(each, fmt.Sprintf("%s (%d rows)", wording.Quote(arm.Label), arm.Rows))
		}
		arms = strings.Join(each, ", ")
	}
	arms += fmt.Sprintf(", control %s (%d rows)", wording.Quote(s.Control), s.Rows-s.TreatedRows)
	if s.Plan.Dose {
		arms = fmt.Sprintf("an amount (%d rows)", s.Rows)
	}
	if s.Plan.Status != "" {
		kind = fmt.Sprintf("a time up to %s, censored as %s says", wording.Exact(s.Plan.Horizon), wording.Quote(s.Plan.Status))
	}
	facts := []Fact{
		{"Treatment", wording.Quote(s.Treatment) + ": " + arms},
		{"Outcome", wording.Quote(s.Outcome) + ", " + kind},
		{"Covariates", fmt.Sprintf("%d, with %d missing cells: %s", len(s.Covariates), s.MissingCells, Names(s.Covariates))},
	}
	if plan := Plan(s.Plan); plan != "" {
		facts = append(facts, Fact{"Design", plan})
	}
	return facts
}

// Plan says how the rows were assigned and sampled, or is empty if nothing is known of that.
func Plan(p tatee.Plan) string {
	var parts []string
	strata := fmt.Sprintf("%d strata of %s", p.Levels, wording.Quote(p.Strata))
	switch {
	case p.Propensity != "" && p.Strata != "":
		parts = []string{"known chance of treatment " + wording.Quote(p.Propensity), strata}
	case p.Propensity != "":
		parts = []string{"known chance of treatment " + wording.Quote(p.Propensity)}
	case p.Known && p.Strata != "":
		parts = []string{"randomised within " + strata}
	case p.Known:
		parts = []string{"randomised"}
	case p.Strata != "":
		parts = []string{"compared within " + strata}
	}
	if p.Instrument != "" {
		parts = slices.Insert(parts, 0, "the instrument "+wording.Quote(p.Instrument))
	}
	if p.Cluster != "" {
		parts = append(parts, fmt.Sprintf("%d clusters of %s", p.Clusters, wording.Quote(p.Cluster)))
	}
	if p.Weights != "" {
		parts = append(parts, fmt.Sprintf("weighted by %s, worth %.0f equal rows", wording.Quote(p.Weights), p.EffectiveRows))
	}
	return strings.Join(parts, "; ")
}

// Names lists columns as they stand in a sentence. Of a long list it gives both
// ends, since those measured after treatment tend to come last.
func Names(columns []string) string {
	const each = 15
	var quoted []string
	for _, name := range columns {
		quoted = append(quoted, wording.Quote(name))
	}
	if hidden := len(quoted) - 2*each; hidden > 1 {
		quoted = slices.Replace(quoted, each, each+hidden, fmt.Sprintf("%d others", hidden))
	}
	return wording.List(quoted)
}

func notices(s tatee.Summary) Section {
	if len(s.Notices) == 0 {
		return Section{}
	}
	section := Section{Topic: Notices, Title: "Notices"}
	for _, notice := range s.Notices {
		section.Guide = append(section.Guide, wording.Plain(notice))
	}
	return section
}

func method(candidates []tatee.Candidate) Section {
	section := Section{
		Topic: Method, Title: "Method",
		Guide: []string{"The rows are divided into folds, and each row's outcomes and any unknown chance of treatment are predicted by models fitted to the other folds. A cluster is never divided. " +
			"The effects are doubly robust: they correct those predictions by the observed outcomes, and hold if either the outcome model or the chance of treatment is right."},
	}
	if len(candidates) == 0 {
		return section
	}
	section.Guide = append(section.Guide, "The table gives each candidate's root mean squared error on rows that it never saw, and its weight in the default method's predicted effects.")
	section.Table.Header = []string{"candidate", "error", "weight"}
	p := wording.PrecisionOf(tatee.Estimate{Value: candidates[0].Error}) + 1 // The errors are often close.
	for _, c := range candidates {
		section.Table.add(c.Name, number(p, c.Error), share(c.Weight))
	}
	return section
}

func assumption(s tatee.Summary) Section {
	guide := "Assigning the treatment at random ensures the first condition. Otherwise it is a judgement about how the data arose, and no check here can test it. " +
		"The intervals allow for chance, but not for a cause that was left out. One row's treatment must also not affect another row's outcome."
	if s.Plan.Known || s.Plan.Instrument != "" {
		guide = "Whether a row has an outcome must also not depend on its arm. Rows that were assigned together, or that affect each other, must be in one cluster."
	}
	return Section{
		Topic: Assumption, Title: "What makes this causal", Guide: []string{guide},
		Finding: "These are effects of the treatment only if " + condition(s) + ". No covariate may itself have been changed by the treatment.",
	}
}
