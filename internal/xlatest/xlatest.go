// Package xlatest is for tests that run on the plugin of scripts/xla-plugin, which `make test-xla` builds.
package xlatest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Backends are the plugin's two names.
var Backends = []string{"xla:cpu", "xla:cuda"}

// Plugin returns the plugin's file. Without it the test fails, so that no run passes unless XLA ran.
func Plugin(t *testing.T) string {
	t.Helper()
	file := filepath.Join(os.Getenv("PJRT_PLUGIN_LIBRARY_PATH"), "pjrt_c_api_cpu_plugin.so")
	if _, err := os.Stat(file); err != nil {
		t.Fatalf("run this test through make test-xla: %v", err)
	}
	return file
}

// Calls counts what the plugin was asked to do.
type Calls struct{ Clients, Compilations, Uploads, Executions, Downloads int }

// Waits is the number of calls that wait for the device.
func (c Calls) Waits() int { return c.Uploads + c.Executions + c.Downloads }

// Trace returns the calls that are made during work, by this process and its children.
func Trace(t *testing.T, work func()) Calls {
	t.Helper()
	Plugin(t)
	file := filepath.Join(t.TempDir(), "trace")
	t.Setenv("PJRT_TRACE", file)
	work()
	trace, err := os.ReadFile(file)
	if err != nil {
		t.Fatalf("the plugin was never called: %v", err)
	}
	count := func(call string) int { return strings.Count(string(trace), call+" ") }
	return Calls{count("client"), count("compile"), count("put"), count("run"), count("get")}
}
