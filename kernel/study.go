package kernel

import (
	"cmp"
	"embed"
	"os"
	"time"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/tatee-go/tatee/plotting/tables"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// Study opens the papers' experiments at the profile that TATEE_PROFILE names,
// or else quick, in the folder TATEE_STORE, or else reproduction-store. TATEE_RECOMPUTE=1 ignores
// the shipped trials. While trials run, it displays their cost and progress. An error ends the cell, as in [Check].
func Study() *experiments.Study {
	profile := cmp.Or(experiments.Profile(os.Getenv("TATEE_PROFILE")), experiments.Quick)
	study := Must(experiments.Open(cmp.Or(os.Getenv("TATEE_STORE"), "reproduction-store"), profile))
	study.Recompute = os.Getenv("TATEE_RECOMPUTE") == "1"
	status := newBlock()
	var cost string
	var drawn time.Time
	study.Starting = func(c experiments.Cost) { cost, drawn = textHTML(c.String()), time.Time{} }
	study.Progress = func(p sweep.Progress) {
		if p.Done == p.Total {
			status.html("")
		} else if time.Since(drawn) > redrawInterval {
			drawn = time.Now()
			status.html(cost + progressHTML(tatee.Progress{Stage: "trials", Done: p.Done, Total: p.Total, Left: p.Left}))
		}
	}
	return study
}

// ShowResults displays tables of an experiment, each between its title and its notes.
func ShowResults(results ...experiments.Table) {
	for _, t := range results {
		newBlock().html(resultsHTML(t))
	}
}

// readings has what we make of each experiment's shipped results, in Markdown.
//
//go:embed readings
var readings embed.FS

// ShowReading displays what we make of an experiment, if [Study] has the very results that those words are about.
func ShowReading(name experiments.Name) {
	text := string(Must(readings.ReadFile("readings/" + string(name) + ".md")))
	if !Must(Study().IsShipped(Context(), name)) {
		text = "*Our reading is left out, since these results are not the ones that it describes.*"
	}
	newBlock()(protocol.MIMETextMarkdown, text)
}

func resultsHTML(t experiments.Table) string {
	return boldHTML(t.Title) + Table{t.Header, tables.Text(t, "\n")}.HTML() + textHTML(tables.Notes(t))
}
