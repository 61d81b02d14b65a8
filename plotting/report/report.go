// Package report tells an analyst what a fit found. [New] puts a model's summary
// and analysis into words, tables and figures, which can be written as one
// self-contained HTML page or as text for a terminal. Package kernel shows the
// same sections in a notebook.
//
// Every string in a report is plain text, with no control characters.
package report

import (
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Topic is the question that a section answers.
type Topic string

// The topics, in a report's order.
const (
	Answer        Topic = "answer"        // the average effects
	Notices       Topic = "notices"       // what the fit has to say about itself and the data
	Quantiles     Topic = "quantiles"     // the effect by predicted effect
	Groups        Topic = "groups"        // the effect by the column that Config.By names
	Heterogeneity Topic = "heterogeneity" // the calibration test and the Qini curve
	Overlap       Topic = "overlap"       // the chances of treatment
	Balance       Topic = "balance"       // the differences between the arms
	Drivers       Topic = "drivers"       // the covariates on which predictions depend
	Method        Topic = "method"        // how the estimates were made
	Assumption    Topic = "assumption"    // what makes them causal
)

// Report is the account of one fit.
type Report struct {
	Title string
	// Facts describe the method and the data.
	Facts []Fact
	// Sections holds one for each topic on which there is something to say,
	// and with several treatments one for each of them.
	Sections []Section
}

// Fact is a labelled line of text.
type Fact struct{ Label, Text string }

// Section answers one question. Any part after its title may be empty.
type Section struct {
	Topic Topic
	// Arm is the treatment that the section is about, if there are several.
	Arm   string
	Title string
	// Finding is what these data show, and Guide has paragraphs on how to read it.
	Finding string
	Guide   []string
	// Table has the numbers that Figure draws.
	Figure *plotting.Figure
	Table  Table
}

// Table is a table of text whose first column names the rows.
type Table struct {
	Header []string
	Rows   [][]string
}

// Head returns the table cut to n rows, followed by a count of any others.
func (t Table) Head(n int) Table {
	if len(t.Rows) > n {
		rest := make([]string, len(t.Header))
		rest[0] = fmt.Sprintf("(%d more)", len(t.Rows)-n)
		t.Rows = append(slices.Clone(t.Rows[:n]), rest)
	}
	return t
}

func (t *Table) add(name string, cells ...string) {
	t.Rows = append(t.Rows, append([]string{wording.Plain(name)}, cells...))
}

// New returns the report of a model's Summary and Analysis. If the analysis is
// nil, the only answer is the mean predicted effect.
func New(s tatee.Summary, a *tatee.Analysis) *Report {
	var sections []Section
	switch manyArms := len(s.Treatments) > 0; {
	case manyArms && a == nil:
		sections = []Section{armsAnswer(s, nil), notices(s)}
	case manyArms:
		sections = slices.Concat([]Section{armsAnswer(s, a), notices(s)}, armSections(s, a), []Section{method(a.Candidates)})
	case a == nil:
		sections = []Section{meanPrediction(s), notices(s)}
	default:
		sections = slices.Concat([]Section{answer(s, a), notices(s)}, details(s, a), []Section{method(a.Candidates)})
	}
	return &Report{
		Title:    fmt.Sprintf("The effect of %s on %s", wording.Quote(s.Treatment), wording.Quote(s.Outcome)),
		Facts:    facts(s),
		Sections: slices.DeleteFunc(append(sections, assumption(s)), func(s Section) bool { return s.Topic == "" }),
	}
}

// details returns the sections on one treatment that follow its average effect.
func details(s tatee.Summary, a *tatee.Analysis) []Section {
	p := wording.PrecisionOf(a.Headline())
	return []Section{quantiles(s, a, p), groups(s, a, p), heterogeneity(a.Heterogeneity), overlap(s, a.Overlap), balance(s, a.Balance), drivers(a, p)}
}
