package experiments

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func open(t *testing.T, dir string, p Profile) *Study {
	t.Helper()
	return must(Open(dir, p))
}

func withoutBenchmarks(t *testing.T) {
	for _, name := range []string{"TATEE_DATA", "XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("TATEE_OFFLINE", "1")
}

func TestQuickSaysWhenItsDataAreSimulated(t *testing.T) {
	withoutBenchmarks(t)
	s := open(t, t.TempDir(), Quick)
	for want, stamp := range map[string]Stamp{
		"IHDP, Twins, Jobs, ACIC 2018": must(s.Table1(t.Context())).Table().Stamp,
		"ACIC 2016":                    must(s.ORACIC(t.Context())).Stamp,
		"IHDP":                         must(s.Theorem(t.Context())).Stamp,
	} {
		if text := stamp.String(); !strings.HasPrefix(text, "Profile quick: ") || !strings.HasSuffix(text, "SIMULATED data in place of "+want+".") {
			t.Errorf("the stamp is %q", text)
		}
	}
	if got := s.ownPlan(t.Context()).stamp.Simulated; len(got) != 4 {
		t.Errorf("our own experiment simulates %v", got)
	}
}

func TestStandardStopsAtOnceWithoutItsData(t *testing.T) {
	withoutBenchmarks(t)
	s := open(t, t.TempDir(), Standard)
	s.Recompute = true
	err := s.Run(t.Context(), Share{}, ORInvertible, ORACIC)
	if !errors.Is(err, datasets.ErrUnavailable) || !strings.Contains(err.Error(), "needs ACIC 2016") || len(s.results.All()) != 0 {
		t.Errorf("got %v, after %d trials", err, len(s.results.All()))
	}
}

func TestShardsAndThreadsChangeNoResult(t *testing.T) {
	whole, dir := open(t, t.TempDir(), Quick), t.TempDir()
	whole.Threads = 1
	want := must(whole.ORInvertible(t.Context()))
	for shard := range 3 {
		if err := open(t, dir, Quick).Run(t.Context(), Share{Shard: shard, Shards: 3}, ORInvertible); err != nil {
			t.Fatal(err)
		}
	}
	merged := open(t, dir, Quick)
	merged.Starting = func(c Cost) { t.Errorf("after the shards: %v", c) }
	if got := must(merged.ORInvertible(t.Context())); !reflect.DeepEqual(got, want) {
		t.Error("the shards gave another result")
	}
	if runs := must(merged.Table2(t.Context())).Runs; len(runs) != 1 || runs[0].Trials != 4 || runs[0].Machine != thisMachine() {
		t.Errorf("the machines are %+v", runs)
	}
}

func TestProfilesHaveTheirSizes(t *testing.T) {
	for profile, want := range map[Profile][2]int{Standard: {10, 1}, Paper: {30, 5}} {
		s := open(t, t.TempDir(), profile)
		if got := must(s.Cost(t.Context(), Figure6, Figure5, Table1)).Trials; got != 4*(8*30+25*(2*30+6*want[0])) {
			t.Errorf("%s has %d trials of the TATEE paper", profile, got)
		}
		if got := must(s.Cost(t.Context(), ORACIC)).Trials; got != 2*77*want[1] {
			t.Errorf("%s has %d trials of ACIC 2016", profile, got)
		}
	}
}

func TestOurOwnTrialsCoverEveryCellAndStayPaired(t *testing.T) {
	for _, profile := range []Profile{Standard, Paper} {
		s := open(t, t.TempDir(), profile)
		// The paper's TATEE is in both plans, so the full grid says which cell and trial a key is of.
		grid, own := s.gridPlan(t.Context(), s.otherTrials, s.cells(), TATEE), s.ownPlan(t.Context())
		type place struct {
			label fitLabel
			trial int
		}
		places := map[string]place{}
		for k, task := range grid.tasks {
			places[task.key] = place{grid.labels[k], k * s.otherTrials / len(grid.tasks)}
		}
		cells, count := map[datasets.Noise]bool{}, map[fitLabel]int{}
		for k, label := range own.labels {
			if label.method != TATEE || label.data != measure.IHDP {
				continue
			}
			at := places[own.tasks[k].key]
			if at.label.method != TATEE || at.label.cell.Alpha != label.cell.Alpha || at.trial != count[label]%s.otherTrials {
				t.Fatalf("%s: result %d of %v is %+v", profile, count[label], label, at)
			}
			cells[at.label.cell] = true
			count[label]++
		}
		if len(cells) != 26 {
			t.Errorf("%s has %d cells, counting the clean one", profile, len(cells))
		}
	}
}

func TestUnknownNames(t *testing.T) {
	_, profileErr := Open(t.TempDir(), "full")
	_, nameErr := open(t, t.TempDir(), Quick).Cost(t.Context(), "figure-10")
	for _, err := range []error{profileErr, nameErr} {
		if err == nil || !slices.ContainsFunc([]string{"quick, standard or paper", "figure-9"}, func(s string) bool { return strings.Contains(err.Error(), s) }) {
			t.Errorf("got %v, want the choices", err)
		}
	}
}
