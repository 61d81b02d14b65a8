package kernel

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"
)

var interruptible = sync.OnceValue(func() context.Context {
	// The handler is never removed: it is wanted until the cell's process ends.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt)
	return ctx
})

// Context returns a context that is cancelled when the kernel is interrupted.
// The cell then has five seconds to finish before GoNB kills it.
func Context() context.Context { return interruptible() }

// Check ends the cell, as a failure and with the error's message, unless err is nil. Deferred
// calls do not run. An interrupt is no failure: the cell then says only that it was stopped.
func Check(err error) {
	switch {
	case err == nil:
	case errors.Is(err, context.Canceled) && Context().Err() != nil:
		fmt.Println("Stopped.")
		os.Exit(0)
	default:
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Must returns value, after passing err to [Check].
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Scratch returns the path of a file that later cells can read, and that is
// deleted when the kernel stops. Outside a notebook it returns name.
func Scratch(name string) string {
	return filepath.Join(os.Getenv(protocol.GONB_TMP_DIR_ENV), name)
}
