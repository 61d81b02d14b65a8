//go:build unix

package browser

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience bounds each wait, so that a failure says what it was waiting for. A first run installs JupyterLab.
const patience = 4 * time.Minute

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func needBrowser(t *testing.T) {
	if os.Getenv("TATEE_BROWSER_TEST") == "" {
		t.Skip("this needs JupyterLab and Chromium: run `make test-browser`")
	}
}

// startLab serves a folder on loopback under a base path, and returns the address of a notebook in it.
func startLab(t *testing.T, dir, base, notebook string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	address, token := listener.Addr().(*net.TCPAddr), rand.Text()
	check(t, listener.Close())

	// The context of a test ends just before its clean-ups run.
	lab := exec.CommandContext(t.Context(), "../../scripts/jupyter", "lab", "--no-browser", "--allow-root",
		"--ip=127.0.0.1", "--port="+strconv.Itoa(address.Port), "--ServerApp.port_retries=0",
		"--ServerApp.root_dir="+dir, "--ServerApp.base_url="+base, "--LabApp.expose_app_in_browser=True",
		"--LabApp.extension_manager=readonly", "--LabApp.news_url=None",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
		"--NotebookNotary.db_file=:memory:") // so that no notebook is trusted from an earlier run
	state := t.TempDir()
	log, err := os.Create(filepath.Join(state, "log"))
	check(t, err)
	lab.Env = append(os.Environ(), "JUPYTER_TOKEN="+token, "TATEE_OFFLINE=1", "JUPYTERLAB_WORKSPACES_DIR="+state, "JUPYTERLAB_SETTINGS_DIR="+state)
	lab.Stdout, lab.Stderr, lab.WaitDelay = log, log, time.Minute
	lab.Cancel = func() error { return lab.Process.Signal(syscall.SIGTERM) } // so that it stops its kernels
	check(t, lab.Start())
	t.Cleanup(func() {
		_ = lab.Wait() // it reports the cancellation
		_ = log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("JupyterLab's log:\n%s", text)
		}
	})

	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		conn, err := net.Dial("tcp", address.String())
		if err == nil {
			check(t, conn.Close())
			return fmt.Sprintf("http://%s%sdoc/tree/%s?token=%s", address, base, notebook, token)
		}
		if time.Now().After(deadline) {
			t.Fatal("JupyterLab did not start:", err)
		}
	}
}

// panel is an expression for the notebook.
const panel = `[...globalThis.jupyterapp?.shell.widgets("main") ?? []].find(widget => widget.sessionContext)`

// page is a notebook in a browser.
type page struct {
	t   *testing.T
	ctx context.Context
}

// openPage opens a notebook, and waits for its kernel.
func openPage(t *testing.T, url string) page {
	chromium, err := exec.LookPath("chromium")
	check(t, err)
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.WindowSize(1200, 2700), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)

	p := page{t, ctx}
	check(t, chromedp.Do(ctx, chromedp.Navigate(url)))
	p.await(panel + `?.sessionContext?.session?.kernel?.connectionStatus === "connected"`)
	p.await(`!document.getElementById("jupyterlab-splash")`)
	p.click(".jp-CodeCell .jp-InputPrompt") // commands go to the notebook that has the focus
	p.await("jupyterapp.shell.currentWidget === " + panel)
	return p
}

func evaluate[T any](p page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	check(p.t, err)
	return value
}

// await waits until an expression is true.
func (p page) await(condition string) {
	p.t.Helper()
	_, err := chromedp.Run(p.ctx, chromedp.Poll[bool]("Boolean("+condition+")",
		chromedp.WithPollingInterval(50*time.Millisecond), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		p.screenshot("failure")
		p.t.Fatalf("waiting for %s: %v; the outputs are:\n%s", condition, err, evaluate[string](p, outputs))
	}
}

// outputs is an expression for the text of all the outputs.
const outputs = `[...document.querySelectorAll(".jp-OutputArea")].map(e => e.textContent).join()`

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
		const menu = document.querySelector(".tatee-form").elements[`+literal(menu)+`];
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
