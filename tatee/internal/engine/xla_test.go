//go:build xla

package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/internal/xlatest"
)

func start(name string) error { return With(name, func(*Backend) error { return nil }) }

// isolate hides the machine's own plugins, and returns a home folder.
func isolate(t *testing.T) string {
	home := filepath.Join(t.TempDir(), "my [home]")
	for variable, value := range map[string]string{"HOME": home, "PJRT_PLUGIN_LIBRARY_PATH": "", "VIRTUAL_ENV": "", "CONDA_PREFIX": ""} {
		t.Setenv(variable, value)
	}
	return home
}

func create(t *testing.T, path string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("no library"), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestXLAFindsPluginsWherePeopleHaveThem(t *testing.T) {
	for _, c := range []struct{ name, variable, file string }{
		{"cpu", "HOME", ".local/lib/go-xla/pjrt_c_api_cpu_plugin.so"},
		{"cuda", "HOME", ".local/lib/go-xla/nvidia/pjrt_c_api_cuda_plugin.so"},
		{"cuda", "VIRTUAL_ENV", "lib/python3.12/site-packages/jax_plugins/xla_cuda13/xla_cuda_plugin.so"},
		{"cuda", "CONDA_PREFIX", "lib/python3.13/site-packages/jax_plugins/xla_cuda12/xla_cuda_plugin.so"},
		{"cuda", "PJRT_PLUGIN_LIBRARY_PATH", "xla_cuda_plugin.so"},
	} {
		folder := isolate(t)
		t.Setenv(c.variable, folder)
		want := filepath.Join(folder, c.file)
		create(t, want)
		if got, err := locate(c.name); got != want {
			t.Errorf("%+v: found %q, with the error %v", c, got, err)
		}
	}
}

func TestXLATakesRelativePaths(t *testing.T) {
	folder, file := filepath.Split(xlatest.Plugin(t))
	t.Chdir(folder)
	t.Setenv("PJRT_PLUGIN_LIBRARY_PATH", ".")
	for _, name := range []string{file, "./" + file, "../plugins/" + file, "cpu"} {
		if err := start("xla:" + name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestXLAErrorsNameTheirOwnCause(t *testing.T) {
	const absent = "needs a PJRT plugin"
	plugin, home := xlatest.Plugin(t), isolate(t)
	create(t, filepath.Join(home, ".local/lib/go-xla/pjrt_c_api_broken_plugin.so"))
	for name, want := range map[string]string{
		"xla:rocm":                             absent,
		"xla:broken":                           "file too short",
		"xla:nowhere/plugin.so":                "no such file",
		"xla:" + plugin + ",memory_fraction=2": "out of memory",
	} {
		if err := start(name); err == nil || !strings.Contains(err.Error(), want) || want != absent && strings.Contains(err.Error(), absent) {
			t.Errorf("%s gives the error %v", name, err)
		}
	}
}
