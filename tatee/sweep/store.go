package sweep

import "github.com/tatee-go/tatee/internal/ledger"

var logFormat = ledger.Format[Result]{
	Name: "results", Version: 1,
	Describe: func(r Result) (string, bool) { return string(r.Key), r.Failure != "" },
}

// Store is a folder of results. Several goroutines, processes and machines may use one at once.
type Store struct {
	results *ledger.Ledger[Result]
	recent  recentQuestions
}

// Open opens a store, making its folder if need be, and reads its results.
func Open(dir string) (*Store, error) {
	results, err := ledger.Open(dir, logFormat)
	if err != nil {
		return nil, err
	}
	return &Store{results: results}, nil
}

// Dir returns the absolute path of the store's folder.
func (s *Store) Dir() string { return s.results.Dir() }

// Refresh reads the results that other processes have added.
func (s *Store) Refresh() error { return s.results.Refresh() }

// Get returns a trial's result, if the store had it when last refreshed.
func (s *Store) Get(t Trial) (Result, bool) { return s.results.Get(string(t.Key())) }

// Missing returns the trials that have no result, in order and without repeats.
func (s *Store) Missing(trials []Trial) []Trial {
	return pick(trials, s.results.Missing(keys(trials)))
}

// All returns every result, in order of key. It includes those of other versions
// of a method, which Get never returns.
func (s *Store) All() []Result { return s.results.All() }

func keys(trials []Trial) (keys []string) {
	for _, t := range trials {
		keys = append(keys, string(t.Key()))
	}
	return keys
}

func pick[T any](items []T, positions []int) (picked []T) {
	for _, k := range positions {
		picked = append(picked, items[k])
	}
	return picked
}
