package datasetstest_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
)

// recorder stands in for a test, and notes how it was stopped.
type recorder struct {
	testing.TB
	outcome string
}

func (r *recorder) Helper()      {}
func (r *recorder) Skip(...any)  { r.outcome = "skipped" }
func (r *recorder) Fatal(...any) { r.outcome = "failed" }

func TestRequire(t *testing.T) {
	absent := fmt.Errorf("loading: %w", datasets.ErrUnavailable)
	for _, c := range []struct {
		err      error
		ci, want string
	}{
		{nil, "true", ""},
		{absent, "", "skipped"},
		{absent, "true", "failed"},
		{errors.New("damaged"), "", "failed"},
	} {
		t.Setenv("CI", c.ci)
		var r recorder
		if datasetstest.Require(&r, c.err); r.outcome != c.want {
			t.Errorf("error %v with CI=%q: the test %q, want %q", c.err, c.ci, r.outcome, c.want)
		}
	}
}

func ExampleRequire() {
	var t recorder // In a test, this is its *testing.T.
	datasetstest.Require(&t, errors.New("the file is damaged"))
	fmt.Println(t.outcome)
	// Output: failed
}
