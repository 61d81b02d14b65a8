//go:build unix

package browser

import (
	"os"
	"path/filepath"
	"testing"
)

// explorer is an expression for the first of a notebook's explorers.
const explorer = `document.querySelector(".tatee-explorer")`

func TestStoredExplorersAreStaticUntilTrustedAndThenRespond(t *testing.T) {
	needBrowser(t)
	for name, want := range map[string]string{"04-tatee-ideas.ipynb": "The complex at radius 0.1", "05-tatee-results.ipynb": "The diamond of Jobs"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			text, err := os.ReadFile("../../notebooks/" + name)
			check(t, err)
			check(t, os.WriteFile(filepath.Join(dir, name), text, 0o666))
			p := openPage(t, startLab(t, dir, "/", name))
			evaluate[bool](p, `jupyterapp.shell.currentWidget.content.notebookConfig = {...jupyterapp.shell.currentWidget.content.notebookConfig, windowingMode: "none"}, true`)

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
		})
	}
}
