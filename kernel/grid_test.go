package kernel

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tatee-go/tatee/kernel/grid"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
)

const unsafeName = `<i>"$x$"</i>`

func gridView() grid.View {
	scores := sweep.Scores{Rows: 101, R: sweep.Loss{Mean: 1, Constant: 1.5, Variance: 1}, Truth: &sweep.Loss{Mean: 4, Constant: 9}}
	search := sweep.Search{Folds: 2, Config: tatee.Config{Method: tatee.CFR}, Axes: []sweep.Axis{sweep.Numbers("balance", 0, 1, 10)}}
	return grid.View{
		Data: unsafeName, Running: true, Progress: sweep.Progress{Done: 3, Total: 6, Left: 7 * time.Second}, Lacking: []string{"topo"},
		Board: &sweep.Board{Search: search, Score: sweep.R, Entries: []sweep.Entry{
			{Candidate: sweep.Candidate{Values: []string{"1"}}, Status: sweep.Complete, Folds: 2, Scores: scores},
			{Candidate: sweep.Candidate{Values: []string{"0"}}, Status: sweep.Waiting},
			{Candidate: sweep.Candidate{Values: []string{"10"}}, Status: sweep.Failed, Failure: unsafeName},
		}},
		Err: errors.New(unsafeName), Winner: &grid.Winner{Name: unsafeName, File: unsafeName, Notices: []string{"Mind " + unsafeName}},
		Preview: &tatee.Summary{Covariates: []string{"<i>age"}, Notices: []string{"Left out: " + unsafeName}},
		Detail:  &grid.Detail{Name: unsafeName, Values: []string{"1"}, Losses: []tatee.Losses{{Outcome: 1}}, Err: errors.New(unsafeName)},
	}
}

func TestLeaderboardSetsEachScoreBesideAConstant(t *testing.T) {
	table := leaderboard(gridView().Board)
	if want := "1|2 of 2|1.00|1.50|-0.50|0.10|2.00|3.00"; len(table.Rows) != 1 || strings.Join(table.Rows[0], "|") != want || len(table.Header) != len(table.Rows[0]) {
		t.Errorf("the leaderboard is %q, want the one row %q", table, want)
	}
}

func TestGridDisplayKeepsNamesAsTextAndRedrawsOnlyChanges(t *testing.T) {
	session, err := grid.Open(grid.Options{Store: t.TempDir(), Sources: []grid.Source{{Name: unsafeName}}})
	if err != nil {
		t.Fatal(err)
	}
	var shown recorder
	display, view := newGridDisplay(func() block { return shown.record }, true), gridView()
	display.show(view)
	markup := formHTML(menus(session.Sources(), session.LastChoice())) + strings.Join(shown.pages, "")
	if strings.Contains(markup, "<i>") {
		t.Errorf("a name became markup in %s", markup)
	}
	for _, want := range []string{"&lt;i&gt;", "3 of 6 trials, running, about 7s left", "leaves out topo", "1 of 3 candidates failed", `aria-pressed="true"`,
		"cells: &#34;&lt;i&gt;age&#34;", "Left out: &lt;i&gt;", "Mind &lt;i&gt;"} {
		if !strings.Contains(markup, want) {
			t.Errorf("the display lacks %q", want)
		}
	}

	shown = recorder{}
	view.Running = false
	display.show(view)
	display.show(view)
	if len(shown.pages) != 1 || len(shown.images) != 0 {
		t.Errorf("a change of status redrew %d pages and %d figures", len(shown.pages), len(shown.images))
	}
}
