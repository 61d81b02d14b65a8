package kernel

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/kernel/grid"
	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// mostLeaders is the length of the leaderboard.
const mostLeaders = 8

// statusHTML says what a search is doing, and what has gone wrong.
func statusHTML(v grid.View) (markup string) {
	if v.Loading {
		markup = textHTML("Loading " + v.Data + "…")
	}
	if v.Preview != nil {
		markup = previewHTML(*v.Preview)
	}
	if v.Board != nil {
		markup += fmt.Sprintf(`<p role="status" %s><progress value="%d" max="%d"></progress> %s</p>`,
			verbatim, v.Progress.Done, v.Progress.Total, html.EscapeString(progressText(v)))
	}
	if v.Err != nil {
		markup += errorHTML(v.Err)
	}
	switch w := v.Winner; {
	case w == nil:
	case w.Err != nil:
		markup += errorHTML(w.Err)
	case w.Occupied:
		markup += `<p role="alert" ` + verbatim + ">" + html.EscapeString(w.File) + ` holds another model, so nothing was saved. Name another file, or ` +
			`<button type="button" name="replace">replace it</button></p>`
	case w.Pending:
		markup += textHTML("Refitting the winner…")
	default:
		markup += textHTML(fmt.Sprintf("Saved %s: %s.", w.File, w.Name))
		for _, notice := range w.Notices {
			markup += textHTML(wording.Plain(notice))
		}
	}
	return markup
}

// previewHTML says what is taken from a user's table, and what is left out.
func previewHTML(s tatee.Summary) string {
	var lines []string
	for _, fact := range report.DataFacts(s) {
		lines = append(lines, "<b>"+fact.Label+"</b> "+html.EscapeString(fact.Text))
	}
	for _, notice := range s.Notices {
		lines = append(lines, html.EscapeString(wording.Plain(notice)))
	}
	lines = append(lines, "List any covariate that was measured after treatment in the source's Config.Exclude.")
	// A wide table may have a notice for every column.
	return `<p style="max-height: 16em; overflow-y: auto" ` + verbatim + ">" + strings.Join(lines, "<br>") + "</p>"
}

func progressText(v grid.View) string {
	p, search := v.Progress, v.Board.Search
	text := fmt.Sprintf("%s on %s", search.Config.Method, v.Data)
	if search.Noise.Alpha != 0 {
		text += fmt.Sprintf(" with noise α = %v, β = %v", search.Noise.Alpha, search.Noise.Beta)
	}
	text += fmt.Sprintf(": %d of %d trials", p.Done, p.Total)
	switch {
	case p.Done == p.Total:
		text += ", finished."
	case !v.Running:
		text += ", not running."
	case p.Left > 0:
		text += fmt.Sprintf(", running, about %v left.", p.Left)
	case p.Done == 0:
		text += ", running. On new data, the models that score the trials are fitted first."
	default:
		text += ", running."
	}
	if len(v.Lacking) > 0 {
		text += " The grid leaves out " + wording.List(v.Lacking) + ", which this method lacks."
	}
	return text
}

// leadersHTML lists the best candidates, and counts those that failed.
func leadersHTML(board *sweep.Board) (markup string) {
	if table := leaderboard(board); len(table.Rows) > 0 {
		markup = table.HTML()
	}
	if k := slices.IndexFunc(board.Entries, func(e sweep.Entry) bool { return e.Status == sweep.Failed }); k >= 0 {
		first := board.Entries[k] // and the rest come after it
		markup += textHTML(fmt.Sprintf("%d of %d candidates failed. With %s: %s.",
			len(board.Entries)-k, len(board.Entries), wording.Candidate(board.Search, first.Candidate), first.Failure))
	}
	return markup
}

func leaderboard(board *sweep.Board) (t Table) {
	for _, axis := range board.Search.Axes {
		t.Header = append(t.Header, axis.Name)
	}
	t.Header = append(t.Header, "folds", wording.Score(board.Score), "constant's", "difference", "standard error")
	if board.Entries[0].Truth != nil {
		t.Header = append(t.Header, "root PEHE", "constant's")
	}
	number := wording.PrecisionOfBoard(board).Number
	for _, e := range board.Entries[:min(len(board.Entries), mostLeaders)] {
		s := e.Standing(board.Score)
		if math.IsNaN(s.Loss) {
			continue
		}
		row := append(slices.Clone(e.Values), fmt.Sprintf("%d of %d", e.Folds, board.Search.Folds),
			number(s.Loss), number(s.Constant), number(s.Excess), number(s.StandardError))
		if truth := e.Standing(sweep.Truth); e.Truth != nil {
			row = append(row, fmt.Sprintf("%#.3g", math.Sqrt(truth.Loss)), fmt.Sprintf("%#.3g", math.Sqrt(truth.Constant)))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// captionHTML says which trial the loss curves and diagrams are of.
func captionHTML(d *grid.Detail) string {
	switch {
	case d == nil:
		return ""
	case d.Pending:
		return textHTML("Replaying " + d.Name + "…")
	}
	sentences := []string{fmt.Sprintf("%s, trained without fold %d.", d.Name, d.Fold+1)}
	if len(d.Losses) > 0 {
		sentences = append(sentences, "The curves are those of the stage "+wording.Quote(d.Stage)+".")
	}
	if d.Err == nil {
		sentences = append(sentences, fmt.Sprintf("The diagrams are of %d rows from each arm.", d.Points))
	}
	return textHTML(strings.Join(sentences, " "))
}
