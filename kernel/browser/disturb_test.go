//go:build unix

package browser

import (
	"strings"
	"testing"
	"time"
)

// live is an expression for the number of views whose widgets work.
const live = `document.querySelectorAll(".tatee-grid[data-state=live]").length`

// startLongSearch starts a search of 600 trials.
func (p page) startLongSearch() {
	p.awaitText("Simulator: 0 of 100 trials")
	p.choose("batch-from", "16")
	p.choose("batch-to", "512")
	p.press("start")
	p.awaitText("left.")
}

// checkAnswers requires that Stop and Start work.
func (p page) checkAnswers() {
	p.t.Helper()
	p.awaitText(", running")
	p.press("stop")
	p.awaitText("not running")
	p.press("start")
	p.awaitText(", running")
}

func (p page) checkSaysStopped() {
	p.t.Helper()
	p.awaitText("This search has stopped")
	if text := evaluate[string](p, outputs); strings.Contains(text, ", running") || strings.Contains(text, "Refit") {
		p.t.Fatalf("a stopped search looks live:\n%s", text)
	}
}

func TestSearchOutlivesWhatIsDoneToItsPage(t *testing.T) {
	p, _ := runNotebook(t, "")
	p.startLongSearch()

	t.Log("collapsing the output")
	p.activate("search")
	p.command("notebook:hide-cell-outputs")
	time.Sleep(16 * time.Second)
	p.command("notebook:show-cell-outputs")
	p.checkAnswers()

	t.Log("opening a second view")
	p.activate("search")
	p.command("notebook:create-output-view")
	p.await(live + " === 2")
	p.click(".jp-LinkedOutputView button[name=stop]")
	p.await(outputs + `.split("not running").length === 3`)
	p.choose("score", "Factual loss")
	p.await(`document.querySelector(".jp-LinkedOutputView [name=score]").value === "Factual loss"`)
	p.screenshot("7-two-views")
	p.do(`[...jupyterapp.shell.widgets("main")].find(widget => widget.node.querySelector(".jp-LinkedOutputView") || widget.hasClass("jp-LinkedOutputView")).close()`)
	p.await(live + " === 1")
	p.press("start")

	t.Log("reloading the page")
	p.reload()
	p.await(live + ` === 1 && document.querySelector(".tatee-form [name=batch-to]").value === "512"`)
	p.checkAnswers()
	p.press("stop")

	t.Log("moving the cell")
	p.do(`document.querySelector(".tatee-grid").dataset.old = true`)
	p.activate("search")
	p.command("notebook:move-cell-down")
	p.await(`document.querySelector(".tatee-grid[data-state=live]:not([data-old])")`)
	p.choose("method", "tarnet")
	p.choose("batch-from", "256")
	p.press("start")
	p.awaitText("tarnet on Simulator: 10 of 10 trials, finished")

	t.Log("restarting the kernel")
	p.choose("method", "tatee")
	p.press("start")
	p.awaitText(", running")
	p.do(panel + ".sessionContext.restartKernel()")
	p.checkSaysStopped()
	p.screenshot("8-restarted")
	p.reload()
	p.checkSaysStopped()
}
