//go:build unix

package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// explorer is an expression for the first of a notebook's explorers.
const explorer = `document.querySelector(".tatee-explorer")`

func TestStoredExplorersAreStaticUntilTrustedAndThenRespond(t *testing.T) {
	for name, want := range map[string]string{"04-tatee-ideas.ipynb": "The complex at radius 0.1", "05-tatee-results.ipynb": "The diamond of Jobs"} {
		t.Run(name, func(t *testing.T) {
			p := openPage(t, startLab(t, withNotebook(t, name), name))
			p.await(explorer + `?.querySelector("img")?.naturalWidth > 0`)
			if evaluate[bool](p, explorer+`.querySelector("input, select") !== null`) {
				t.Error("an untrusted notebook shows controls that cannot work")
			}
			evaluate[bool](p, `[...jupyterapp.shell.currentWidget.content.model.cells].forEach(cell => cell.trusted = true), true`)
			p.await(explorer + `?.querySelector("input, select")`)
			evaluate[bool](p, `[...`+explorer+`.querySelectorAll("input, select")].every(e => (e.value = 2, e.dispatchEvent(new Event("input"))))`)
			p.await(explorer + `.querySelector("img").alt === ` + literal(want))
			p.await(`!` + explorer + `.querySelector("td") || ` + explorer + `.querySelector("tbody tr").textContent.startsWith("Jobs1-0.5")`)
			evaluate[bool](p, explorer+`.scrollIntoView({block: "center"}), true`)
			p.screenshot(name)
			p.checkKeysWork(".tatee-explorer :is(input, select)", kb.ArrowUp)

			controlled := `document.querySelectorAll(".tatee-explorer:has(input, select)").length`
			before := evaluate[int](p, controlled)
			p.activate(evaluate[string](p, panel+`.content.widgets.find(cell => cell.node.querySelector(".tatee-explorer")).model.id`))
			p.command("notebook:duplicate-below")
			p.await(fmt.Sprint("document.querySelectorAll('.tatee-explorer').length > ", before))
			p.do(`for (const cell of ` + panel + `.content.model.cells) cell.trusted = true`)
			p.await(fmt.Sprint(controlled, " === ", before+1))
		})
	}
}
