package datasetstest

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/tatee-go/tatee/tatee/datasets"
)

// File returns the path of a file under TATEE_DATA that has no download. If it is absent, it does as [Require].
func File(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(os.Getenv("TATEE_DATA"), name)
	if _, err := os.Stat(path); err != nil {
		Require(tb, fmt.Errorf("%w: %s is not under TATEE_DATA; see docs/designs.md", datasets.ErrUnavailable, name))
	}
	return path
}

// Reference is a published study's average effect, as grf 2.6.1 estimates it.
type Reference struct {
	Value, StandardError float64
	// Within is how many of those standard errors another estimate may differ by.
	Within float64
}

// The references. Those of STAR are against regular classes.
var (
	Bruhn     = Reference{4.37, 0.52, 1}
	Mindsets  = Reference{0.252, 0.017, 1}
	STARSmall = Reference{17.3, 4.3, 1}
	STARAide  = Reference{1.9, 3.9, 1}
	RHC       = Reference{0.048, 0.012, 2} // which is observational
	Thornton  = Reference{0.175, 0.011, 1}
	Insurance = Reference{0.72, 0.23, 1}
	Colon     = Reference{103, 44, 1}
)

// Check fails the test unless the value is near the reference's, and the standard error within a third of it.
func (r Reference) Check(tb testing.TB, value, standardError float64) {
	tb.Helper()
	tb.Logf("%.4g (%.3g), beside the reference's %v (%v)", value, standardError, r.Value, r.StandardError)
	if !(math.Abs(value-r.Value) <= r.Within*r.StandardError && math.Abs(standardError-r.StandardError) <= r.StandardError/3) {
		tb.Error("that is too far from the reference")
	}
}
