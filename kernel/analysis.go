package kernel

import (
	"slices"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

// ShowAnalysis displays the sections of a model's report that are on the given
// topics or, if none is given, all of them. If a figure cannot be drawn, the
// cell ends as it does in [Check].
func ShowAnalysis(model *tatee.Model, topics ...report.Topic) {
	Check(showReport(report.New(model.Summary(), model.Analysis()), topics, newBlock))
}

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
		if len(section.Table.Rows) > 0 {
			next().html(Table(section.Table.Head(plotting.MostRows)).HTML())
		}
	}
	if !shown {
		next().html(textHTML("The model's report has nothing on this."))
	}
	return nil
}
