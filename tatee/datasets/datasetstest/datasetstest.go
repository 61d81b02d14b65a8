// Package datasetstest helps tests that need benchmark data.
package datasetstest

import (
	"errors"
	"os"
	"testing"

	"github.com/tatee-go/tatee/tatee/datasets"
)

// Require stops a test if a loader returned an error. Where the data is merely
// absent the test is skipped, with a message that says how to get it, unless
// the CI environment variable is set. Any other error fails the test.
func Require(tb testing.TB, err error) {
	tb.Helper()
	switch {
	case err == nil:
	case errors.Is(err, datasets.ErrUnavailable) && os.Getenv("CI") == "":
		tb.Skip(err)
	default:
		tb.Fatal(err)
	}
}
