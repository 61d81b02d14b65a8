//go:build unix

package browser

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
)

const (
	notebook = "03-grid-search.ipynb"
	// ownName is that of a user's table, and must stay text.
	ownName = "<i>$mine$</i>"

	cells   = `document.querySelectorAll(".tatee-map button").length`
	drawn   = `document.querySelector(".tatee-map img")?.complete`
	leaders = `document.querySelectorAll(".jp-OutputArea tbody tr").length`
	figures = `document.querySelectorAll(".jp-OutputArea .jp-RenderedImage img, .tatee-figure").length`
	idle    = `jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === "idle"`
)

// runSearch runs the notebook, whose search also gets the given options.
func (p page) runSearch(options string) {
	p.command("notebook:clear-all-cell-outputs")
	p.await(figures + " === 0")
	p.edit("imports", "import (", "import (\n\t\"github.com/tatee-go/tatee/tatee/datasets\"")
	p.edit("search", "grid.Options{", "grid.Options{"+options)
	p.command("notebook:run-all-cells")
}

// runNotebook does that in a new server, and returns its page and its folder.
func runNotebook(t *testing.T, options string) (page, string) {
	dir := withNotebook(t, notebook)
	p := openPage(t, startLab(t, dir, notebook))
	p.runSearch(options)
	return p, dir
}

// checkEndedWell waits for the cell to end, and requires that it raised no error.
func checkEndedWell(p page) {
	p.t.Helper()
	p.await(idle)
	if evaluate[bool](p, `!!document.querySelector('.jp-OutputArea [data-mime-type="application/vnd.jupyter.stderr"], .tatee-form')`) {
		p.t.Fatalf("the cell left an error or its widgets:\n%s", evaluate[string](p, outputs))
	}
}

// checkNoTrialRedone requires that the store's logs have one line for each of so many trials.
func checkNoTrialRedone(t *testing.T, dir string, trials int) {
	t.Helper()
	store, err := sweep.Open(dir)
	check(t, err)
	logs, err := filepath.Glob(filepath.Join(dir, "*.log"))
	check(t, err)
	lines := 0
	for _, log := range logs {
		text, err := os.ReadFile(log)
		check(t, err)
		lines += bytes.Count(text, []byte("\n"))
	}
	if lines != trials || len(store.All()) != trials {
		t.Errorf("the store has %d lines for %d results; want %d of each", lines, len(store.All()), trials)
	}
}

func TestWidgets(t *testing.T) {
	p, dir := runNotebook(t, fmt.Sprintf(`Sources: []grid.Source{
		grid.Table(%q, %s, "t", "y"), grid.Table("Faulty", %[2]s, "t", "absent")}, `,
		ownName, "kernel.Must(datasets.Simulate(datasets.Simulation{Rows: 100})).Table"))

	// What is taken from the user's table is shown before any trial, and so is a fault in it.
	p.awaitText("tatee on " + ownName + ": 0 of 100 trials, not running")
	p.awaitText(`Covariates 10, with 0 missing cells: "x1", "x2"`)
	p.choose("data", "Faulty")
	p.await(`document.querySelector(".tatee-status [role=alert]")?.textContent.includes("absent")`)
	p.screenshot("1-error")

	p.choose("data", "Simulator")
	p.awaitText("Simulator: 0 of 100 trials")
	t.Log("from Start to the first result, on an empty store:", p.timed("pointerdown", func() { p.press("start") }, leaders+" > 0 && "+drawn))
	p.await(leaders + " > 5")
	p.awaitText("left.")
	p.screenshot("2-running")
	p.press("stop")
	p.awaitText("not running")

	p.choose("topo-to", "1")
	p.awaitText("of 125 trials, not running")
	p.screenshot("2-widened")
	p.press("start")
	p.awaitText("125 of 125 trials, finished")
	checkNoTrialRedone(t, filepath.Join(dir, "grid-store"), 125)

	for _, change := range []struct{ menu, text, condition string }{
		{"balance-to", "0.01", cells + " === 15"},
		{"balance-to", "1", cells + " === 25"},
		{"score", "Factual loss", `document.querySelector(".jp-OutputArea thead")?.textContent.includes("Factual loss")`},
	} {
		elapsed := p.timed("change", func() { p.choose(change.menu, change.text) }, change.condition+" && "+drawn)
		t.Logf("from setting %s to %s to the redraw of a stored grid: %v", change.menu, change.text, elapsed)
	}

	p.click(`.tatee-map button[title^="balance 0.1, topo 1,"]`)
	p.awaitText("with balance 0.1, topo 1, batch 64 and rate 0.01, trained")
	p.await(figures + " === 2")
	p.press("save")
	p.awaitText("Saved winner.tatee")
	p.screenshot("3-finished")
	model, err := tatee.Load(filepath.Join(dir, "winner.tatee"))
	check(t, err)
	if s := model.Summary(); s.Method != tatee.TATEE || s.Rows != 600 {
		t.Errorf("the winner is %s on %d rows", s.Method, s.Rows)
	}

	p.checkKeysWork(".tatee-form [name=rate-to]", kb.ArrowDown)
	p.choose("method", "tarnet")
	p.awaitText("0 of 10 trials, not running. The grid leaves out balance and topo")
	if text := evaluate[string](p, outputs); strings.Contains(text, "Saved") || evaluate[int](p, figures) > 0 {
		t.Errorf("a message or a curve outlived its grid:\n%s", text)
	}
	p.choose("noise", "α = 1.5, β = -0.25")
	p.press("start")
	p.awaitText("with noise α = 1.5, β = -0.25: 10 of 10 trials, finished")
	p.press("save")
	p.awaitText("winner.tatee holds another model")
	p.screenshot("4-tarnet")
	p.click(".tatee-status button")
	p.awaitText("Saved winner.tatee: tarnet")
	check(t, os.WriteFile(filepath.Join(dir, "notes.tatee"), []byte("mine"), 0o666))
	p.do(`document.querySelector(".tatee-form [name=file]").value = "notes"`)
	p.press("save")
	p.awaitText("only a model is ever replaced")
	p.press("done")
	p.awaitText("The widgets are closed")
	checkEndedWell(p)

	// A second run finds the choices and the results, and an interrupt ends it while it adds more.
	p.command("notebook:run-all-cells")
	p.await(`document.querySelector(".tatee-form [name=method]")?.value === "tarnet"`)
	p.awaitText("β = -0.25: 10 of 10 trials, finished")
	for _, choice := range [][2]string{{"method", "tatee"}, {"noise", "none"}, {"rate-to", "0.01"}} {
		p.choose(choice[0], choice[1])
	}
	p.awaitText("125 of 125 trials, finished")
	for _, end := range [][2]string{{"balance-to", "10"}, {"topo-to", "10"}, {"batch-from", "16"}, {"batch-to", "512"}, {"rate-from", "0.0003"}} {
		p.choose(end[0], end[1])
	}
	p.awaitText("of 4320 trials")
	t.Log("from a change to the redraw of the largest grid, mostly waiting:",
		p.timed("change", func() { p.choose("rate-to", "0.1") }, outputs+`.includes("of 6480 trials") && `+drawn))
	p.press("start")
	p.awaitText("left.")
	p.command("notebook:interrupt-kernel")
	p.awaitText("The widgets are closed")
	checkEndedWell(p)
	p.screenshot("5-interrupted")
	if text := evaluate[string](p, outputs); !strings.Contains(text, "of 6480 trials, not running") || evaluate[int](p, figures) != 1 {
		t.Errorf("the interrupted cell left no still heat map of its grid:\n%s", text)
	}
}

func TestFirstResultOnEachDataSet(t *testing.T) {
	if os.Getenv("TATEE_SCREENSHOTS") == "" {
		t.Skip("this only logs times, which it does when screenshots are wanted")
	}
	p, _ := runNotebook(t, "")
	p.awaitText("Simulator: 0 of 100 trials")
	for _, pause := range []time.Duration{0, 5 * time.Second} {
		for _, data := range []string{"IHDP", "NHEFS", "Jobs", "ACIC 2016", "ACIC 2018", "Twins", "Simulator"} {
			p.choose("data", data)
			p.await(outputs + ".match(" + literal(data+".*: 0 of 100 trials") + ")")
			time.Sleep(pause)
			t.Logf("%s, with Start %v after choosing it: %v", data, pause, p.timed("pointerdown", func() { p.press("start") }, leaders+" > 0"))
			p.press("stop")
			p.awaitText("not running")
		}
		p.choose("noise", "α = 1.5, β = -0.25") // so that nothing is stored
	}
}

// Such a page is VS Code's, whose outputs cannot see the server.
func TestPageThatCannotAnswerGetsTheStaticResult(t *testing.T) {
	p := openPage(t, startLab(t, withNotebook(t, notebook), notebook))
	p.do(`document.getElementById("jupyter-config-data").remove()`)
	p.runSearch("Folds: 2, ")
	p.awaitText("Widgets cannot work here")
	p.awaitText("40 of 40 trials, finished")
	p.await(figures + " === 3")
	checkEndedWell(p)
	p.screenshot("6-static")
}
