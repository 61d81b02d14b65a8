package kernel

import (
	"slices"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

// ShowAnalysis displays the sections of a model's report that are on the given
// topics or, if none is given, all of them. If a figure cannot be drawn, the
// cell ends as it does in [Check].
func ShowAnalysis(model *tatee.Model, topics ...report.Topic) {
	ShowReport(report.New(model.Summary(), model.Analysis()), topics...)
}

// ShowReport is [ShowAnalysis] for any report, such as that of a rule.
func ShowReport(r *report.Report, topics ...report.Topic) { Check(showReport(r, topics, newBlock)) }

func showReport(r *report.Report, topics []report.Topic, next func() block) error {
	shown := false
	for _, section := range r.Sections {
		if len(topics) > 0 && !slices.Contains(topics, section.Topic) {
			continue
		}
		shown = true
		next().html(sectionHTML(section))
		if section.Figure != nil {
			if err := next().figure(section.Figure); err != nil {
				return err
			}
		}
		if shown := section.Shown(); len(shown.Rows) > 0 {
			next().html(Table{shown.Header, shown.Rows}.HTML())
		}
	}
	if !shown {
		next().html(textHTML("The report has nothing on this."))
	}
	return nil
}
