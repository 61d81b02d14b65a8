// Package report tells an analyst what a fit found. [New] puts a model's summary
// and analysis into words, tables and figures, which can be written as one
// self-contained HTML page or as text for a terminal. Package kernel shows the
// same sections in a notebook.
//
// Every string in a report is plain text, with no control characters.
package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// Topic is the question that a section answers.
type Topic string

// The topics, in a report's order. The first four make its first screen.
const (
	Headline      Topic = "headline"      // the answer in a sentence
	Who           Topic = "who"           // the groups that differ
	Advice        Topic = "advice"        // what to do
	Risks         Topic = "risks"         // what could make it wrong
	Notices       Topic = "notices"       // what the fit has to say about itself and the data
	Answer        Topic = "answer"        // the average effects
	Means         Topic = "means"         // each arm's mean outcome
	Response      Topic = "response"      // the dose-response curve
	Survival      Topic = "survival"      // each arm's chance of being free of the event
	Found         Topic = "found"         // the groups in words
	Groups        Topic = "groups"        // the effect by each column of Config.By and Config.AlsoBy
	Projection    Topic = "projection"    // the best linear one, on Config.Project
	Drivers       Topic = "drivers"       // the covariates on which predictions depend
	Curves        Topic = "curves"        // the effect along each main driver
	Quantiles     Topic = "quantiles"     // the effect by predicted effect
	Heterogeneity Topic = "heterogeneity" // the calibration test and the Qini curve
	Sensitivity   Topic = "sensitivity"   // how strong a hidden confounder must be
	Overlap       Topic = "overlap"       // the chances of treatment
	Balance       Topic = "balance"       // the differences between the arms
	Method        Topic = "method"        // how the estimates were made
	Assumption    Topic = "assumption"    // what makes them causal
)

// The further topics of a rule's report.
const (
	Rule  Topic = "rule"  // in words
	Value Topic = "value" // beside the simple choices and the full model
	SQL   Topic = "sql"
)

// Brief reports whether the topic is on the first screen.
func (t Topic) Brief() bool { return slices.Contains([]Topic{Headline, Who, Advice, Risks}, t) }

// Listed reports whether the topic's guide is a list of points.
func (t Topic) Listed() bool { return t.Brief() || t == Notices }

// Report is the account of one fit.
type Report struct {
	Title string
	// Source says from which file the report was made, and when. See [Report.From].
	Source string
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
	// Code is lines to be shown as they are.
	Code string
}

// Shown returns the section's table as a notebook shows it: whole, unless it lists the covariates.
func (s Section) Shown() Table {
	if s.Topic == Drivers || s.Topic == Balance {
		return s.Table.Head(plotting.MostRows)
	}
	return s.Table
}

// From sets the report's source to the name of a file, without its folder, and a date. It returns the report.
func (r *Report) From(path string, date time.Time) *Report {
	if path == "-" {
		path = "standard input"
	}
	r.Source = wording.Plain(filepath.Base(path)) + ", " + date.Format("2 January 2006")
	return r
}

// New returns the report of a model's Summary and Analysis. If the analysis is
// nil, the only answer is the mean predicted effect.
func New(s tatee.Summary, a *tatee.Analysis) *Report {
	var sections []Section
	switch manyArms := len(s.Treatments) > 0; {
	case manyArms && a == nil:
		sections = []Section{armsAnswer(s, nil), notices(s)}
	case manyArms:
		sections = slices.Concat(brief(s, a), []Section{notices(s), armsAnswer(s, a), means(s, a), survival(s, a.Means)}, armSections(s, a), []Section{method(a.Candidates)})
	case a == nil:
		sections = []Section{meanPrediction(s), notices(s)}
	default:
		sections = slices.Concat(brief(s, a), []Section{notices(s), answer(s, a.Contrast), means(s, a), response(s, a.Response), survival(s, a.Means)},
			details(s, a.Contrast), []Section{method(a.Candidates)})
	}
	return &Report{
		Title:    fmt.Sprintf("The effect of %s on %s", wording.Quote(s.Treatment), wording.Quote(s.Outcome)),
		Facts:    facts(s),
		Sections: slices.DeleteFunc(append(sections, assumption(s)), func(s Section) bool { return s.Topic == "" }),
	}
}

// details returns the sections on one treatment that follow its average effect.
func details(s tatee.Summary, c tatee.Contrast) []Section {
	p, ofArms := wording.PrecisionOf(c.Headline()), s
	if c.Instrument != nil {
		ofArms.Treated, ofArms.Control = s.Plan.Instrument+" "+c.Instrument.On, s.Plan.Instrument+" "+c.Instrument.Off
	}
	return slices.Concat(
		[]Section{found(s, c, p)}, breakdowns(s, c, p), []Section{projection(c), drivers(c, p)}, curves(s, c, p),
		[]Section{quantiles(s, c, p), heterogeneity(s, c.Heterogeneity), sensitivity(s, c, p), overlap(ofArms, c.Overlap), balance(s, c.Balance)},
	)
}
