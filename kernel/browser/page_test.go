//go:build unix

package browser

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// panel is an expression for the notebook.
const panel = `[...globalThis.jupyterapp?.shell.widgets("main") ?? []].find(widget => widget.sessionContext)`

// page is a notebook in a browser.
type page struct {
	t   *testing.T
	ctx context.Context
}

// openPage opens a notebook, and waits for its kernel.
func openPage(t *testing.T, url string) page {
	p := openBrowser(t, url)
	p.awaitNotebook()
	return p
}

func openBrowser(t *testing.T, url string) page {
	chromium, err := exec.LookPath("chromium")
	check(t, err)
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.WindowSize(1500, 2700), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage", "ignore-certificate-errors"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)

	check(t, chromedp.Do(ctx, chromedp.Navigate(url)))
	return page{t, ctx}
}

// awaitNotebook waits for the kernel, and has every cell drawn, in view or not.
func (p page) awaitNotebook() {
	p.t.Helper()
	p.await(panel + `?.sessionContext?.session?.kernel?.connectionStatus === "connected"`)
	p.await(`!document.getElementById("jupyterlab-splash")`)
	p.do(`const book = ` + panel + `.content; book.notebookConfig = {...book.notebookConfig, windowingMode: "none"}`)
	p.await(`document.querySelector(".jp-CodeCell .jp-InputPrompt")`)
	p.click(".jp-CodeCell .jp-InputPrompt") // commands go to the notebook that has the focus
	p.await("jupyterapp.shell.currentWidget === " + panel)
}

// reload saves the notebook, as JupyterLab does every two minutes, and loads the page again.
func (p page) reload() {
	p.t.Helper()
	p.do(`globalThis.saved = false; ` + panel + `.context.save().then(() => saved = true)`)
	p.await("saved")
	// The next pulse is an unsaved change, about which JupyterLab would ask.
	p.do(`Object.defineProperties(BeforeUnloadEvent.prototype, {returnValue: {set() {}}, preventDefault: {value() {}}})`)
	time.Sleep(2 * time.Second)
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	check(p.t, chromedp.Do(ctx, chromedp.Reload()))
	p.awaitNotebook()
}

// do runs statements.
func (p page) do(statements string) {
	p.t.Helper()
	evaluate[bool](p, "(() => {"+statements+"; return true})()")
}

// cell is an expression for the widget of the cell with an id.
func cell(id string) string {
	return panel + `.content.widgets.find(cell => cell.model.id === ` + literal(id) + `)`
}

// activate makes a cell the one to which commands apply.
func (p page) activate(id string) {
	p.t.Helper()
	p.do(`const book = ` + panel + `.content; book.activeCellIndex = book.widgets.indexOf(` + cell(id) + `); jupyterapp.shell.activateById(` + panel + `.id)`)
	p.await("jupyterapp.shell.currentWidget === " + panel)
}

// edit replaces some of a cell's source.
func (p page) edit(id, old, replacement string) {
	p.t.Helper()
	p.do(`const model = ` + cell(id) + `.model.sharedModel;
		if (!model.source.includes(` + literal(old) + `)) throw Error("the cell lacks " + ` + literal(old) + `);
		model.source = model.source.replace(` + literal(old) + `, () => ` + literal(replacement) + `)`)
}

// keys types into the element that has the focus.
func (p page) keys(text string) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, chromedp.KeyEvent(text)))
}

// cellCount is an expression for the notebook's number of cells.
const cellCount = panel + ".content.widgets.length"

// checkKeysWork requires that an arrow changes a control, and that x does not cut its cell.
func (p page) checkKeysWork(selector, arrow string) {
	p.t.Helper()
	control := `document.querySelector(` + literal(selector) + `)`
	before, cells := evaluate[string](p, control+".value"), evaluate[int](p, cellCount)
	p.do(control + ".focus()")
	p.keys(arrow)
	p.await(control + ".value !== " + literal(before))
	p.keys("x")
	time.Sleep(time.Second)
	if evaluate[int](p, cellCount) != cells || !evaluate[bool](p, "document.activeElement === "+control) {
		p.t.Fatalf("a key in %s went to JupyterLab", selector)
	}
}

func evaluate[T any](p page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	check(p.t, err)
	return value
}

// await waits until an expression is true. Meanwhile the page may be replaced by another.
func (p page) await(condition string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		holds, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if holds {
			return
		}
		if time.Now().Before(deadline) {
			continue
		}
		p.screenshot("failure")
		p.t.Fatalf("waiting for %s: %v; the outputs are:\n%.1000s", condition, err, evaluate[string](p, outputs))
	}
}

// outputs is an expression for the text of all the outputs.
const outputs = `[...document.querySelectorAll(".jp-OutputArea")].map(e => e.innerText).join()`

func (p page) awaitText(text string) {
	p.t.Helper()
	p.await(outputs + ".includes(" + literal(text) + ")")
}

func literal(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// command runs one of JupyterLab's commands, without waiting for it.
func (p page) command(name string) {
	p.t.Helper()
	evaluate[bool](p, "jupyterapp.commands.execute("+literal(name)+"), true")
}

// click clicks with the mouse.
func (p page) click(selector string) {
	p.t.Helper()
	at := evaluate[[2]float64](p, `(() => {
		const e = document.querySelector(`+literal(selector)+`);
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`)
	check(p.t, chromedp.Do(p.ctx, chromedp.MouseClickXY(at[0], at[1])))
}

func (p page) press(button string) {
	p.t.Helper()
	p.click(".tatee-form button[name=" + button + "]")
}

// choose sets a menu to the option that has some text.
func (p page) choose(menu, text string) {
	p.t.Helper()
	evaluate[bool](p, `(() => {
		const menu = document.querySelector(`+literal(".tatee-form [name="+menu+"]")+`);
		[...menu.options].find(option => option.text === `+literal(text)+`).selected = true;
		return menu.dispatchEvent(new Event("change", {bubbles: true}));
	})()`)
}

// timed returns the time, by the page's clock, from the event that act causes to the first frame in which a condition holds.
func (p page) timed(event string, act func(), condition string) time.Duration {
	p.t.Helper()
	evaluate[bool](p, `globalThis.elapsed = 0, document.addEventListener(`+literal(event)+`, event => {
		const look = () => (`+condition+`) ? globalThis.elapsed = performance.now() - event.timeStamp : requestAnimationFrame(look);
		requestAnimationFrame(look);
	}, {once: true, capture: true}), true`)
	act()
	p.await("elapsed > 0")
	return time.Duration(evaluate[float64](p, "elapsed")) * time.Millisecond
}

func (p page) screenshot(name string) {
	p.t.Helper()
	if dir := os.Getenv("TATEE_SCREENSHOTS"); dir != "" {
		image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		check(p.t, err)
		check(p.t, os.MkdirAll(dir, 0o777))
		check(p.t, os.WriteFile(filepath.Join(dir, name+".png"), image, 0o666))
	}
}
