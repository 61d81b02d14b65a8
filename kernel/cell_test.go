//go:build unix

package kernel

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// The test runs itself in a second process, which stands for a cell.
func TestInterruptedCellFailsWithItsCause(t *testing.T) {
	const inCell = "TATEE_TEST_CELL"
	if os.Getenv(inCell) != "" {
		ctx := Context()
		Check(syscall.Kill(os.Getpid(), syscall.SIGINT))
		<-ctx.Done()
		Check(ctx.Err())
		return
	}

	cell := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=5m")
	cell.Env = append(os.Environ(), inCell+"=1")
	output, err := cell.CombinedOutput()
	if cell.ProcessState.ExitCode() != 1 || string(output) != "context canceled\n" {
		t.Errorf("the cell printed %q and ended with %v", output, err)
	}
}
