//go:build xla

package kernel_test

import (
	"os/exec"
	"testing"

	"github.com/tatee-go/tatee/internal/xlatest"
)

// The cell fails unless both of the plugin's names agree with the Go backend.
func TestXLARunsInACell(t *testing.T) {
	t.Setenv("TATEE_XLA", "1")
	calls := xlatest.Trace(t, func() {
		execute := exec.CommandContext(t.Context(), "../scripts/jupyter", "nbconvert", "--to", "notebook", "--execute",
			"--ExecutePreprocessor.timeout=900", "--output-dir", t.TempDir(), "testdata/xla.ipynb")
		if output, err := execute.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	})
	if calls.Clients != len(xlatest.Backends) || calls.Executions == 0 {
		t.Errorf("the cell made the calls %+v", calls)
	}
}
