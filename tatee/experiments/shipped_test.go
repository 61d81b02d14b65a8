package experiments

import (
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/tatee-go/tatee/internal/ledger"
)

var shipFrom = flag.String("ship", "", "add this store's trials of the standard profile to those that are shipped")

var wholeCommit = regexp.MustCompile(`^[0-9a-f]{7}$`)

// TestShippedTrialsAreOfTheStandardProfile fails when a method's version rises, until `make ship` has replaced its trials.
func TestShippedTrialsAreOfTheStandardProfile(t *testing.T) {
	if *shipFrom != "" {
		ship(t)
		return
	}
	s := open(t, t.TempDir(), Standard)
	if cost := must(s.Cost(t.Context())); cost.Trials-cost.Missing != len(shipped()) {
		t.Errorf("%d trials are shipped, but only %d are of today's code", len(shipped()), cost.Trials-cost.Missing)
	}
	for _, r := range shipped() {
		if !wholeCommit.MatchString(r.Commit) {
			t.Fatalf("the trial %s is of the commit %q", r.Key, r.Commit)
		}
	}
}

func ship(t *testing.T) {
	s, lines := open(t, *shipFrom, Standard), []byte(nil)
	for _, task := range must(s.tasks(t.Context(), nil)) {
		r, found := shipped()[task.key]
		if !found {
			r, found = s.results.Get(task.key)
		}
		if found && wholeCommit.MatchString(r.Commit) {
			lines = append(lines, ledger.Frame(must(json.Marshal(r)))...)
		} else if found {
			t.Fatalf("the trial %s is of the commit %q; run it from a clean checkout", r.Key, r.Commit)
		}
	}
	packer := must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression)))
	must(0, os.WriteFile("trials.log.zst", packer.EncodeAll(lines, nil), 0o666))
}

func TestShippedTrialsNeedNoDataAndNameTheirCommit(t *testing.T) {
	withoutBenchmarks(t)
	s := open(t, t.TempDir(), Standard)
	bounds := must(s.Theorem(t.Context()))
	if stamp := bounds.Stamp.String(); !strings.Contains(stamp, "30 trials at each α, on IHDP. Run at commit ") || len(s.results.All()) > 0 {
		t.Errorf("the stamp is %q, and %d trials were run", stamp, len(s.results.All()))
	}
	paper := open(t, t.TempDir(), Paper)
	if !must(s.IsShipped(t.Context(), Theorem)) || must(paper.IsShipped(t.Context(), Theorem)) {
		t.Error("only the standard profile's results are the shipped ones")
	}
	if s.Recompute = true; must(s.IsShipped(t.Context(), Theorem)) {
		t.Error("results that are to be recomputed are taken as shipped")
	}
	runnable, skipped, err := s.Runnable(t.Context(), Theorem, Figure4)
	if err != nil || len(runnable) != 1 || runnable[0] != Figure4 || len(skipped) != 1 || skipped[0].Name != Theorem {
		t.Errorf("to recompute, %v can run, and %v are skipped, with the error %v", runnable, skipped, err)
	}
}
