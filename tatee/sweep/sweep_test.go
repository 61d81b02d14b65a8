package sweep_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/table"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var simulated = must(datasets.Simulate(datasets.Simulation{Rows: 200, Covariates: 4}))

func search(axes ...string) sweep.Search {
	s := sweep.Search{
		Data: must(sweep.FromDataset(simulated)), Folds: 2,
		Config: tatee.Config{Treatment: "t", Outcome: "y", Settings: tatee.Settings{Steps: 20}},
	}
	for _, text := range axes {
		s.Axes = append(s.Axes, must(sweep.ParseAxis(text)))
	}
	return s
}

// run returns the board, and the last progress of the last round.
func run(t *testing.T, s sweep.Search, store *sweep.Store, opt sweep.Options) (board *sweep.Board, last sweep.Progress) {
	t.Helper()
	opt.Progress = func(p sweep.Progress) { last = p }
	board, err := s.Run(t.Context(), store, opt)
	if err != nil {
		t.Fatal(err)
	}
	return board, last
}

// contents reads a store afresh, without its timings.
func contents(dir string) []sweep.Result {
	all := must(sweep.Open(dir)).All()
	for k := range all {
		all[k].Seconds = 0
	}
	return all
}

func csvOf(t *table.Table, err error) string {
	var text strings.Builder
	must(0, must(t, err).WriteCSV(&text))
	return text.String()
}

func TestResultsIgnoreOrderThreadsShardsAndProcesses(t *testing.T) {
	s := search("balance=0,1", "batch=32,64")
	s.Noise = datasets.Noise{Alpha: 1.5}
	one, other := must(sweep.Open(t.TempDir())), must(sweep.Open(t.TempDir()))
	want, _ := run(t, s, one, sweep.Options{Threads: 1})

	slices.Reverse(s.Axes[0].Values)
	run(t, s, other, sweep.Options{Threads: 3, Shard: 1, Shards: 3})
	got, progress := run(t, s, other, sweep.Options{Elsewhere: func(ctx context.Context, store *sweep.Store, missing []sweep.Trial, _ func() error) error {
		path := filepath.Join(t.TempDir(), "job")
		must(0, sweep.WriteJob(path, missing))
		return must(sweep.Open(store.Dir())).Run(ctx, must(sweep.ReadJob(path)), sweep.Options{})
	}})
	if !reflect.DeepEqual(contents(one.Dir()), contents(other.Dir())) || csvOf(got.Table()) != csvOf(want.Table()) {
		t.Errorf("got\n%swant\n%s", csvOf(got.Table()), csvOf(want.Table()))
	}
	if progress != (sweep.Progress{Done: 8, Total: 8, Reused: 3}) {
		t.Errorf("the progress ended as %+v", progress)
	}

	if _, progress := run(t, search("balance=0,1.0,2"), must(sweep.Open(one.Dir())), sweep.Options{}); progress.Reused != 0 {
		t.Errorf("results with noise were reused without it: %+v", progress)
	}
	s.Axes[0].Values = []string{"0", "1.0", "2"}
	if _, progress := run(t, s, must(sweep.Open(one.Dir())), sweep.Options{}); progress.Reused != 8 || progress.Done != 12 {
		t.Errorf("a wider grid gave %+v", progress)
	}
}

func TestKeyCoversAllThatMatters(t *testing.T) {
	base := sweep.Trial{Data: search().Data, Config: search().Config}
	columns := simulated.Table.Columns()
	values := slices.Clone(must(columns[3].Floats()))
	values[99] = math.Nextafter(values[99], 9)
	columns[3] = table.Numbers(columns[3].Name(), values)
	seen := map[sweep.Key]int{base.Key(): -1}
	for k, change := range []func(*sweep.Trial){
		func(t *sweep.Trial) {
			t.Data = must(sweep.NewData("simulated", must(table.New(columns...)), simulated.Effect()))
		},
		func(t *sweep.Trial) { t.Data = must(sweep.NewData("simulated", simulated.Table, nil)) },
		func(t *sweep.Trial) { t.Noise.Alpha = 2 },
		func(t *sweep.Trial) { t.Fold = 1 },
		func(t *sweep.Trial) { t.Folds = 3 },
		func(t *sweep.Trial) { t.Draw = 1 },
		func(t *sweep.Trial) { t.Config.Seed = 1 },
		func(t *sweep.Trial) { t.Config.Method = tatee.CFR },
		func(t *sweep.Trial) { t.Config.Topo = new(0.0) },
		func(t *sweep.Trial) { t.Config.Target.Topo = new(0.0) },
		func(t *sweep.Trial) { t.Config.Propensity.Rate = 1 },
		func(t *sweep.Trial) { t.Config.Exclude = []string{"x1"} },
		func(t *sweep.Trial) { t.Config.Backend = "xla:cpu" },
	} {
		trial := base
		change(&trial)
		if other, taken := seen[trial.Key()]; taken {
			t.Errorf("changes %d and %d give one key", other, k)
		}
		seen[trial.Key()] = k
	}
	same := base
	same.Data, same.Folds = must(sweep.NewData("renamed", simulated.Table, simulated.Effect())), sweep.DefaultFolds
	if same.Config.Threads, same.Config.Progress = 7, func(tatee.Progress) {}; same.Key() != base.Key() {
		t.Error("something that changes no result changed the key")
	}
}

func TestDivergenceIsRecordedAndShown(t *testing.T) {
	s, store := search("rate=1e30,0.01"), must(sweep.Open(t.TempDir()))
	board, progress := run(t, s, store, sweep.Options{})
	last := board.Entries[1]
	if progress.Failed != 2 || last.Status != sweep.Failed || !math.IsNaN(last.Standing(sweep.R).Loss) || !strings.Contains(csvOf(board.Table()), "diverged") {
		t.Errorf("progress %+v, and board\n%s", progress, csvOf(board.Table()))
	}
	if _, again := run(t, s, must(sweep.Open(store.Dir())), sweep.Options{}); again.Reused != 4 || strings.Count(csvOf(sweep.Table(store.All())), "diverged") != 2 {
		t.Errorf("the failures were not kept: %+v", again)
	}
	if _, err := must(search("rate=1e30").Board(store)).Refit(t.Context()); !strings.Contains(fmt.Sprint(err), "diverged") {
		t.Errorf("refitting a failure gave %v", err)
	}
}

func TestScoresAreThoseOfHeldOutRows(t *testing.T) {
	s, store := search("steps=1,200"), must(sweep.Open(t.TempDir()))
	s.Config.Method = tatee.TARNet
	board, _ := run(t, s, store, sweep.Options{})
	best := board.Entries[0]
	for _, score := range sweep.AllScores() {
		if good, bad := best.Standing(score), board.Entries[1].Standing(score); best.Values[0] != "200" || !(good.Loss < bad.Loss && good.StandardError > 0) {
			t.Errorf("by %s, %v steps stand at %+v and the other at %+v", score, best.Values, good, bad)
		}
	}
	var estimates, truth []float64
	for fold := range 2 {
		model, train, err := store.Replay(t.Context(), s.Trial(best.Candidate, fold))
		seen, effects := must(must(must(train, err).Column("y")).Floats()), must(model.Predict(simulated.Table)).Effect
		for i, y := range must(must(simulated.Table.Column("y")).Floats()) {
			if !slices.Contains(seen, y) {
				estimates, truth = append(estimates, effects[i]), append(truth, simulated.Effect()[i])
			}
		}
	}
	if got, want := math.Sqrt(best.Truth.Mean), metrics.RootPEHE(estimates, truth); len(truth) != 200 || math.Abs(got-want) > 1e-5 {
		t.Errorf("the board has root PEHE %v, and %d held-out rows give %v", got, len(truth), want)
	}
	got, want := must(board.Refit(t.Context())), must(tatee.Fit(t.Context(), simulated.Table, best.Config))
	if !reflect.DeepEqual(must(got.Predict(simulated.Table)), must(want.Predict(simulated.Table))) {
		t.Error("the refitted winner is not a fit to all rows")
	}

	s.Data = must(sweep.NewData("blind", simulated.Table, nil))
	if blind, _ := run(t, s, store, sweep.Options{}); blind.Entries[0].R != best.R || blind.Entries[0].Truth != nil {
		t.Error("the truth changed a score that needs none")
	}
}

func TestHalvingDropsTheWorseHalfEachRound(t *testing.T) {
	s, store := search("steps=1,2,3,4,5,6,7,200"), must(sweep.Open(t.TempDir()))
	s.Config.Method, s.Folds, s.Halving = tatee.TARNet, 4, true
	board, _ := run(t, s, store, sweep.Options{})
	var folds []int
	for _, e := range board.Entries {
		folds = append(folds, e.Folds)
	}
	if !slices.Equal(folds, []int{4, 4, 2, 2, 1, 1, 1, 1}) || len(store.All()) != 16 || board.Entries[0].Values[0] != "200" || board.Entries[2].Status != sweep.Dropped {
		t.Errorf("%d trials gave\n%s", len(store.All()), csvOf(board.Table()))
	}
	full := s
	full.Halving = false
	if run(t, full, store, sweep.Options{}); csvOf(must(s.Board(store)).Table()) != csvOf(board.Table()) {
		t.Error("other results in the store changed the board")
	}
}

func TestRandomSearchStaysInRangeAndGrows(t *testing.T) {
	s := search("rate=1e-4..1e-1", "batch=16..64", "encoder=8,16x4")
	s.Random = 60
	many, small := must(s.Candidates()), 0
	for _, c := range many {
		if cfg := c.Config; cfg.Rate < 1e-4 || cfg.Rate > 0.1 || cfg.Batch < 16 || cfg.Batch > 64 || cfg.Encoder[0] != 8*len(cfg.Encoder) {
			t.Errorf("drew %+v", c)
		} else if cfg.Rate < 1e-3 {
			small++
		}
	}
	if s.Random = 5; !reflect.DeepEqual(must(s.Candidates()), many[:5]) || small < 10 || small > 30 {
		t.Errorf("a smaller search has other candidates, or %d of 60 rates are in the lowest third", small)
	}
}

func TestBadSearchesAreNamedAndStoreNothing(t *testing.T) {
	store := must(sweep.Open(t.TempDir()))
	with := func(change func(*sweep.Search)) sweep.Search {
		s := search()
		change(&s)
		return s
	}
	for want, s := range map[string]sweep.Search{
		`no setting "depth"`:  search("depth=1"),
		`"fast" is not`:       search("rate=0.1,fast"),
		"empty":               search("rate=0.1,"),
		"twice":               search("rate=1", "rate=2"),
		"random search":       search("rate=1..2"),
		"cannot be 0":         search("batch=0"),
		"topo is NaN":         search("topo=NaN"),
		"no topological loss": search("method=tatee,cfr", "topo=1"),
		"would ignore steps":  search("method=t-learner,s-learner"),
		"would ignore rate":   search("method=t-learner,tatee", "rate=0.1"),
		"unknown score":       with(func(s *sweep.Search) { s.Score = "auc" }),
		"2 to 100 folds":      with(func(s *sweep.Search) { s.Folds = 1 }),
		"alpha":               with(func(s *sweep.Search) { s.Noise.Alpha = 3 }),
		`"weight"`:            with(func(s *sweep.Search) { s.Config.Outcome = "weight" }),
	} {
		if _, err := s.Run(t.Context(), store, sweep.Options{}); !strings.Contains(fmt.Sprint(err), want) || len(store.All()) > 0 {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestDamageCostsOnlyTheDamagedResults(t *testing.T) {
	s, dir := search("seed=1,2,3"), t.TempDir()
	run(t, s, must(sweep.Open(dir)), sweep.Options{})
	want := contents(dir)
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*"))) {
		text := must(os.ReadFile(path))
		text[100] ^= 1
		must(0, os.WriteFile(path, text[:len(text)-5], 0o600))
	}
	if _, progress := run(t, s, must(sweep.Open(dir)), sweep.Options{}); progress.Reused != 4 || !reflect.DeepEqual(contents(dir), want) {
		t.Errorf("after damage to two of six results: %+v", progress)
	}
	must(0, os.WriteFile(filepath.Join(dir, "results-v2-a.log"), nil, 0o600))
	if _, err := sweep.Open(dir); !strings.Contains(fmt.Sprint(err), "upgrade") {
		t.Errorf("a later format gave %v", err)
	}
}

func Example() {
	dir := must(os.MkdirTemp("", "store"))
	defer func() { _ = os.RemoveAll(dir) }()
	s := sweep.Search{
		Data:   must(sweep.FromDataset(simulated)),
		Config: tatee.Config{Treatment: "t", Outcome: "y", Method: tatee.TARNet},
		Axes:   []sweep.Axis{sweep.Numbers("rate", 0.00001, 0.01)},
		Folds:  2,
	}
	board := must(s.Run(context.Background(), must(sweep.Open(dir)), sweep.Options{}))
	fmt.Println("the best rate is", board.Entries[0].Config.Rate)
	// Output: the best rate is 0.01
}
