//go:build unix

package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// start starts a cell, and finish waits for it and returns its output's text.
func (p page) start(id string) {
	p.t.Helper()
	p.activate(id)
	p.do(`globalThis.ran = false; jupyterapp.commands.execute("notebook:run-cell").finally(() => ran = true)`)
}

func (p page) finish(id string) string {
	p.t.Helper()
	p.await("ran")
	time.Sleep(300 * time.Millisecond) // for the output to be drawn
	return strings.TrimSpace(evaluate[string](p, cell(id)+".outputArea.node.innerText"))
}

// run runs a cell, whose output must have some text.
func (p page) run(id, want string) string {
	p.t.Helper()
	p.start(id)
	text := p.finish(id)
	if !strings.Contains(text, want) {
		p.t.Fatalf("the cell %s lacks %q in:\n%s", id, want, text)
	}
	return text
}

func TestAnalystsOwnFile(t *testing.T) {
	const name, noModel = "02-analyst.ipynb", "there is no model"
	dir, rows := withNotebook(t, name), "offer,spent,age,city\n"
	for i := range 200 {
		rows += fmt.Sprintf("%d,%d.%d,%d,<i>$%d$\n", i%2, i%41+5*(i%2), i%7, 20+i%41, i%3)
	}
	check(t, os.WriteFile(filepath.Join(dir, "mine.csv"), []byte(rows), 0o666))
	p := openPage(t, startLab(t, dir, name))
	p.command("notebook:clear-all-cell-outputs")
	for old, replacement := range map[string]string{
		`file = ""`: `file = "mine.csv"`, `"qsmk"`: `"offer"`, `"wt82_71"`: `"spent"`, "Covariates: []": "// ", "Categorical: []": "// ",
		"By:  ": "// ", "Analyse:     true": "Method: tatee.TLearner",
	} {
		p.edit("study", old, replacement)
	}
	p.edit("data", "kernel.ShowTable(data.Describe())", "kernel.ShowTable(data)\nkernel.ShowTable(data.Describe())")
	p.run("study", "")
	p.run("data", "<i>$0$ (67)")
	p.run("fit", "")
	p.run("answer", `"spent"`)
	p.run("decide", "this model has no analysis")
	p.screenshot("10-own-file")

	t.Log("a file that is not there")
	p.edit("study", "mine.csv", "absent.csv")
	p.run("study", "")
	p.run("answer", noModel)
	p.run("fit", "absent.csv")
	p.edit("study", "absent.csv", "mine.csv")
	p.run("study", "")
	p.run("fit", "")

	t.Log("Stop during a fit")
	p.edit("study", "tatee.TLearner", "tatee.TARNet, Steps: 1e7")
	p.run("study", "")
	p.start("fit")
	p.awaitText("of 10000000")
	p.command("notebook:interrupt-kernel")
	if text := p.finish("fit"); !strings.HasSuffix(text, "Stopped.") || strings.Contains(text, "exit status") {
		t.Errorf("the stopped cell says:\n%s", text)
	}
	p.run("answer", noModel)

	t.Log("Stop while the cell compiles")
	slow := filepath.Join(dir, "slow")
	check(t, os.WriteFile(slow, []byte("#!/bin/sh\ncase $1 in */link) touch \"$0.began\"; sleep 600;; esac\nexec \"$@\"\n"), 0o777))
	p.edit("fit", "!forget-model", "!forget-model\n%goflags -toolexec="+slow)
	p.start("fit")
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		if _, err := os.Stat(slow + ".began"); err == nil || time.Now().After(deadline) {
			check(t, err)
			break
		}
	}
	p.command("notebook:interrupt-kernel")
	t.Logf("it says: %s", p.finish("fit"))
	p.edit("answer", "%%", "%goflags \"\"\n%%")
	p.run("answer", noModel)
}

func TestTabCompletesAndShiftTabExplains(t *testing.T) {
	const name = "01-tatee.ipynb"
	p := openPage(t, startLab(t, withNotebook(t, name), name))
	p.run("imports", "")
	typed := func(source string) {
		p.activate("data")
		p.do(`const cell = ` + cell("data") + `; cell.model.sharedModel.source = ` + literal("%%\n"+source) + `;` +
			panel + `.content.mode = "edit"; cell.editor.focus(); cell.editor.setCursorPosition({line: 1, column: ` + fmt.Sprint(len(source)) + `})`)
	}
	// gopls answers nothing until it has read the packages.
	until := func(press func(), condition string) {
		for deadline := time.Now().Add(patience); !evaluate[bool](p, "Boolean("+condition+")"); time.Sleep(3 * time.Second) {
			if time.Now().After(deadline) {
				t.Fatal("never:", condition)
			}
			press()
		}
	}
	until(func() { typed("kernel.Show"); p.keys(kb.Tab) }, `document.querySelector(".jp-Completer")?.textContent.includes("ShowTable")`)
	p.keys(kb.Escape)
	until(func() {
		typed("kernel.Scratch")
		check(t, chromedp.Do(p.ctx, chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift))))
	}, `document.querySelector(".jp-Tooltip")?.textContent.includes("later cells can read")`)
}
