//go:build unix

package kernel

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// The test runs itself in a second process, which stands for a cell.
func TestInterruptedCellSaysThatItStopped(t *testing.T) {
	const inCell = "TATEE_TEST_CELL"
	if os.Getenv(inCell) != "" {
		ctx := Context()
		Check(syscall.Kill(os.Getpid(), syscall.SIGINT))
		<-ctx.Done()
		Check(ctx.Err())
		t.Fatal("the cell went on")
	}

	cell := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=5m")
	cell.Env = append(os.Environ(), inCell+"=1")
	output, err := cell.CombinedOutput()
	if err != nil || string(output) != "Stopped.\n" {
		t.Errorf("the cell printed %q and ended with %v", output, err)
	}
}
