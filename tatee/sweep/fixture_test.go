package sweep_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/internal/ledger"
	"github.com/tatee-go/tatee/tatee/experiments"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/table"
)

// releasedStore returns a copy of a store with logs of both kinds.
func releasedStore(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/format1")))
	return dir
}

func TestReleasedStoreLoadsWhole(t *testing.T) {
	dir := releasedStore(t)
	all, lines := must(sweep.Open(dir)).All(), 0
	for _, log := range must(filepath.Glob(filepath.Join(dir, "results-*"))) {
		for line := range bytes.Lines(must(os.ReadFile(log))) {
			lines++
			_, body, _ := bytes.Cut(line, []byte(" "))
			decoder := json.NewDecoder(bytes.NewReader(body))
			decoder.DisallowUnknownFields() // so that no stored field is dropped
			var want sweep.Result
			if err := decoder.Decode(&want); err != nil {
				t.Fatal(err)
			}
			if !slices.ContainsFunc(all, func(r sweep.Result) bool { return reflect.DeepEqual(r, want) }) {
				t.Errorf("the store lacks %s", body)
			}
		}
	}
	if lines != 10 || len(all) != 10 {
		t.Errorf("%d lines gave %d results, want 10", lines, len(all))
	}
}

func TestReleasedStoreExportsTheSameTable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.csv")
	must(0, os.WriteFile(path, []byte(csvOf(sweep.Table(must(sweep.Open(releasedStore(t))).All()))), 0o600))
	exported := must(table.Read(path))
	for _, want := range must(table.Read("testdata/format1.csv")).Columns() {
		if got, want := csvOf(table.New(must(exported.Column(want.Name())))), csvOf(table.New(want)); got != want {
			t.Errorf("got the column\n%swant\n%s", got, want)
		}
	}
}

func TestReleasedStoreServesSearchesAndExperiments(t *testing.T) {
	dir := releasedStore(t)
	_, progress := run(t, search("topo=0"), must(sweep.Open(dir)), sweep.Options{})
	if got := len(contents(dir)); got != 10+progress.Total || progress.Total == 0 {
		t.Errorf("after %d new trials the store has %d results", progress.Total, got)
	}
	if _, err := experiments.Open(dir, experiments.Quick); err != nil {
		t.Fatal(err)
	}
	type record struct{ Key, Kind string }
	format := ledger.Format[record]{Name: "experiments", Version: 1, Describe: func(r record) (string, bool) { return r.Key, false }}
	var kinds []string
	for _, r := range must(ledger.Open(dir, format)).All() {
		kinds = append(kinds, r.Kind)
	}
	if want := []string{"measure.Overhead", "measure.Overhead", "measure.Flow", "measure.Flow"}; !slices.Equal(kinds, want) {
		t.Errorf("the experiments' log has %q, want %q", kinds, want)
	}
}
