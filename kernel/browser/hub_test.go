//go:build unix

package browser

import (
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// writeCertificate writes that of Go's test servers, which is for 127.0.0.1.
func writeCertificate(t *testing.T, dir string) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "cert.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
}

// hubSettings has the ports of the proxy, its API and the hub, then the user's folder, and JupyterLab's options.
const hubSettings = `
import json, os
c.JupyterHub.bind_url = "https://127.0.0.1:%s/jupyter/"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:%s"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:%s"
c.JupyterHub.ssl_key, c.JupyterHub.ssl_cert = "key.pem", "cert.pem"
c.JupyterHub.authenticator_class, c.Authenticator.allow_all = "dummy", True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = %s
c.Spawner.args = json.loads(%s)
c.Spawner.http_timeout = 120
c.Spawner.env_keep = ["PATH", "TATEE_OFFLINE", "TATEE_DATA"] + [name for name in os.environ if name.startswith("GO")]
`

// The kernel is installed as a user's own, and the server has HTTPS and a base URL.
func TestInstalledKernelAndWidgetsWorkBehindJupyterHub(t *testing.T) {
	home, dir := withNotebook(t, notebook), t.TempDir()
	programs, err := filepath.Abs("../../.tools/hub/bin")
	check(t, err)
	// The user shares this one's caches of Go, to save building everything again.
	environment := append(os.Environ(), "HOME="+home, "XDG_DATA_HOME=", "JUPYTER_DATA_DIR=", "PATH="+programs+":"+os.Getenv("PATH"))
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV"} {
		value, err := exec.Command("go", "env", name).Output()
		check(t, err)
		environment = append(environment, name+"="+strings.TrimSpace(string(value)))
	}
	spec := filepath.Join(home, ".local/share/jupyter/kernels/tatee/kernel.json")
	register := func(verb string) (present bool) {
		script := exec.Command("../../scripts/user-kernel", verb)
		script.Env = environment
		if output, err := script.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		_, err := os.Stat(spec)
		return err == nil
	}
	if !register("install") {
		t.Fatal("there is no", spec)
	}

	port := freePort(t)
	writeCertificate(t, dir)
	options, err := json.Marshal(labOptions)
	check(t, err)
	settings := fmt.Sprintf(hubSettings, port, freePort(t), freePort(t), literal(home), literal(string(options)))
	check(t, os.WriteFile(filepath.Join(dir, "jupyterhub_config.py"), []byte(settings), 0o600))
	hub := exec.CommandContext(t.Context(), filepath.Join(programs, "jupyterhub"))
	hub.Dir, hub.Env = dir, environment
	serve(t, hub, port)

	p := openBrowser(t, "about:blank")
	p.visitUntil(fmt.Sprintf("https://127.0.0.1:%s/jupyter/hub/user-redirect/lab/tree/%s", port, notebook), `document.querySelector("[name=username]")`)
	p.do(`const form = document.querySelector("[name=username]").form; form.username.value = form.password.value = "tester"; setTimeout(() => form.submit())`)
	p.awaitNotebook()
	p.runSearch("")
	p.startLongSearch()
	p.checkAnswers()
	p.screenshot("9-hub")
	p.press("done")
	p.awaitText("The widgets are closed")
	checkEndedWell(p)

	if register("uninstall") {
		t.Error("the kernel is still installed")
	}
}

// visitUntil loads a page until an expression is true in it. The hub's proxy answers before the hub does.
func (p page) visitUntil(url, condition string) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Second) {
		if chromedp.Do(p.ctx, chromedp.Navigate(url)) == nil && evaluate[bool](p, "Boolean("+condition+")") {
			return
		}
	}
	p.t.Fatalf("%s never had %s", url, condition)
}
