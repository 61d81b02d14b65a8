//go:build unix

package browser

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"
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

// freePort returns a port of the loopback address.
func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// labOptions keep JupyterLab from the network, and from trusting a notebook because of an earlier run.
var labOptions = []string{
	"--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly", "--LabApp.news_url=None",
	"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--NotebookNotary.db_file=:memory:",
}

// serve runs a server until the test ends, and waits for it to open a port. Its command has the test's context.
func serve(t *testing.T, server *exec.Cmd, port string) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	server.Stdout, server.Stderr, server.WaitDelay = log, log, time.Minute
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) } // so that it stops its kernels
	check(t, server.Start())
	// The context of a test ends just before its clean-ups run.
	t.Cleanup(func() {
		_ = server.Wait() // it reports the cancellation
		_ = log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the end of the server's log:\n%s", text[max(0, len(text)-6000):])
		}
	})
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		conn, err := net.Dial("tcp", "127.0.0.1:"+port)
		if err == nil {
			check(t, conn.Close())
			return
		}
		if time.Now().After(deadline) {
			t.Fatal("the server did not start:", err)
		}
	}
}

// withNotebook returns a new folder that has a copy of one of the shipped notebooks.
func withNotebook(t *testing.T, name string) (dir string) {
	needBrowser(t)
	dir = t.TempDir()
	text, err := os.ReadFile("../../notebooks/" + name)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, name), text, 0o666))
	return dir
}

// startLab serves a folder on loopback, and returns the address of a notebook in it.
func startLab(t *testing.T, dir, notebook string) string {
	port, token, state := freePort(t), rand.Text(), t.TempDir()
	lab := exec.CommandContext(t.Context(), "../../scripts/jupyter", append([]string{"lab", "--no-browser",
		"--ip=127.0.0.1", "--port=" + port, "--ServerApp.port_retries=0", "--ServerApp.root_dir=" + dir}, labOptions...)...)
	lab.Env = append(os.Environ(), "JUPYTER_TOKEN="+token, "TATEE_OFFLINE=1", "JUPYTERLAB_WORKSPACES_DIR="+state, "JUPYTERLAB_SETTINGS_DIR="+state)
	serve(t, lab, port)
	return fmt.Sprintf("http://127.0.0.1:%s/lab/tree/%s?token=%s", port, notebook, token)
}
