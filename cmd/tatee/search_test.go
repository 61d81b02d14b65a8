package main

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/table"
)

// endless is a number of steps that no test outlasts.
const endless = "10000000"

func searchArgs(data, store string, more ...string) []string {
	return append([]string{"search", data, "--treatment", "t", "--outcome", "y", "--store", store,
		"--method", "tarnet", "--encoder", "4", "--head", "4", "--cv-folds", "2"}, more...)
}

// search returns the board and the notes of a search that must succeed.
func search(t *testing.T, data, store string, more ...string) (board, notes string) {
	t.Helper()
	return output(t, 0, searchArgs(data, store, more...)...)
}

// stored returns a store's results, less the one field that does not repeat.
func stored(store string) []sweep.Result {
	results := must(sweep.Open(store)).All()
	for k := range results {
		results[k].Seconds = 0
	}
	return results
}

func mention(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %q in:\n%s", want, text)
		}
	}
}

func TestSearchRanksAndSavesTheWinner(t *testing.T) {
	d, text := must(datasets.Simulate(datasets.Simulation{Rows: 300, Covariates: 4})), new(strings.Builder)
	must(0, must(table.New(append(d.Table.Columns(), table.Numbers("tau", d.Effect()))...)).WriteCSV(text))
	data, store := write(t, text.String()), filepath.Join(t.TempDir(), "store")
	path := filepath.Join(store, "winner")
	board, notes := search(t, data, store, "--steps", "1", "--grid", "method=tarnet,t-learner", "seed=0,1", "--rate", "1e30", "--truth", "TAU", "--score", "truth", "-o", path)
	mention(t, notes, "Reused 0 of 8 trials; 2 of 4 candidates failed", "By the truth score the best is method=t-learner seed=0. It beats a constant effect")

	rows := must(table.Read(write(t, board)))
	excess := must(must(rows.Column("excess")).Floats())
	if !slices.IsSorted(excess[:2]) || !strings.HasPrefix(board, "method,seed,score,") || !strings.Contains(strings.Split(board, "\n")[4], "failed") {
		t.Errorf("the board is\n%s", board)
	}
	// The table without the truth gives the same model.
	want := must(tatee.Fit(t.Context(), d.Table, tatee.Config{Treatment: "t", Outcome: "y", Method: "t-learner"}))
	if !slices.Equal(must(must(tatee.Load(path)).Predict(d.Table)).Effect, must(want.Predict(d.Table)).Effect) {
		t.Error("the saved model is not the winner, fitted to all rows without the truth")
	}
	if results := must(table.Read(write(t, succeed(t, "results", store)))); results.Rows() != 8 || !slices.Contains(results.Names(), "root_pehe") {
		t.Errorf("the results have %d rows, and the columns %v", results.Rows(), results.Names())
	}
}

func TestSearchCountsTheTrialsOfEveryRound(t *testing.T) {
	data, store := simulatedFile(t, 120), t.TempDir()
	args := []string{"--steps", "1", "--grid", "rate=1e-5..1e-4", "--random", "4", "--halving", "--noise", "1.5,0.25"}
	for _, reused := range []int{0, 6} {
		_, notes := search(t, data, store, args...)
		mention(t, notes, fmt.Sprintf("Reused %d of 6 trials", reused))
	}
	if noise := stored(store)[0].Trial.Noise; noise != (datasets.Noise{Alpha: 1.5, Beta: 0.25, Scale: datasets.DefaultNoiseScale}) {
		t.Errorf("the noise is %+v", noise)
	}
}

func TestVerdictAllowsForTheStandardError(t *testing.T) {
	for loss, want := range map[float64]string{0.7: "It beats", 0.9: "It does not clearly beat", 1: "It does not beat"} {
		// The standard error is 0.1.
		best := sweep.Entry{Scores: sweep.Scores{Rows: 101, R: sweep.Loss{Mean: loss, Constant: 1, Variance: 1}}}
		mention(t, verdict(&sweep.Board{Score: sweep.R, Entries: []sweep.Entry{best}}), want)
	}
}

func TestInterruptedOrShardedSearchEqualsAPlainOne(t *testing.T) {
	data, plain, resumed, sharded := simulatedFile(t, 120), t.TempDir(), t.TempDir(), t.TempDir()
	want, _ := search(t, data, plain, "--grid", "steps=1,2")

	start(t, searchArgs(data, resumed, "--grid", "steps=1,2,"+endless, "--threads", "1")...).interrupt(t, resumed, 2)
	board, notes := search(t, data, resumed, "--grid", "steps=1,2")
	if mention(t, notes, "Reused 2 of 4"); board != want || !reflect.DeepEqual(stored(resumed), stored(plain)) {
		t.Errorf("resuming gave\n%swant\n%s", board, want)
	}

	model := filepath.Join(t.TempDir(), "model")
	for k, shard := range []string{"2/3", "0/3", "1/3"} {
		board, notes = search(t, data, sharded, "--grid", "steps=1,2", "--shard", shard, "-o", model)
		if last := k == 2; last != (board != "") || last != exists(model) || last == strings.Contains(notes, "without --shard") {
			t.Errorf("shard %s printed %q, and noted %q", shard, board, notes)
		}
	}
	if board != want || !reflect.DeepEqual(stored(sharded), stored(plain)) {
		t.Errorf("the shards gave\n%swant\n%s", board, want)
	}
}

func TestSearchFailuresNameTheCause(t *testing.T) {
	data, store := simulatedFile(t, 120), t.TempDir()
	t.Setenv("PATH", store) // which has no Slurm
	with := func(more ...string) []string {
		return searchArgs(data, store, append([]string{"--grid", "steps=1"}, more...)...)
	}
	for want, args := range map[string][]string{
		`"grid" not set`:          searchArgs(data, store),
		`"more.csv" is not of`:    with("more.csv"),
		`no setting "speed"`:      with("speed=1"),
		"I from 0 to N-1":         with("--shard", "2/2"),
		"cannot be sharded":       with("--shard", "0/2", "--halving"),
		"three numbers":           with("--noise", "1,0,1,1"),
		"alpha must be":           with("--noise", "0"),
		"--truth: no column":      with("--truth", "tau"),
		`"x1" cannot also be`:     with("--truth", "X1", "--covariates", "x1,x2"),
		"needs data with true":    with("--score", "truth"),
		"would be overwritten":    with("-o", data),
		"need --slurm":            with("--tasks", "3"),
		"--array cannot be given": with("--slurm", "--sbatch=--array=0-9"),
		"calling Slurm":           with("--slurm"),
		"no candidate fitted":     searchArgs(data, store, "--grid", "rate=1e30"),
		"there is no store":       {"results", filepath.Join(store, "absent")},
		"checksum does not match": {"work", data, "--store", store},
	} {
		var stderr strings.Builder
		if status := run(t.Context(), args, new(strings.Builder), &stderr); status != 1 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%v: status %d, message %q; want a message with %q", args, status, &stderr, want)
		}
	}
	if exists(filepath.Join(store, "absent")) {
		t.Error("results made a store")
	}
}
