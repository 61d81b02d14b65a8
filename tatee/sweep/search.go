package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
)

// maxCandidates is the most combinations of settings in one search.
const maxCandidates = 100_000

// Search is a set of candidate settings to compare by cross-validation.
type Search struct {
	Data  *Data
	Noise datasets.Noise
	// Config holds what does not vary. Its method defaults to [tatee.TATEE], and
	// its seed also draws the noise, the folds and a random search.
	Config tatee.Config
	Axes   []Axis
	// Random, if positive, draws that many candidates instead of taking every
	// combination. Raising it keeps the earlier ones.
	Random int
	// Folds defaults to DefaultFolds.
	Folds int
	// Halving scores every candidate on one fold, the better half on two, the
	// better half of those on four, and so on up to all the folds.
	Halving bool
	// Score ranks the candidates, and defaults to DefaultScore.
	Score Score
}

// Candidate is one combination of settings.
type Candidate struct {
	// Values has one for each axis.
	Values []string
	Config tatee.Config
}

func (s Search) folds() int   { return cmp.Or(s.Folds, DefaultFolds) }
func (s Search) score() Score { return cmp.Or(s.Score, DefaultScore) }

// Trial returns the trial that scores a candidate on one fold.
func (s Search) Trial(c Candidate, fold int) Trial {
	return Trial{Data: s.Data, Noise: s.Noise, Config: c.Config, Fold: fold, Folds: s.folds(), Draw: s.Config.Seed}
}

func (s Search) check() error {
	switch {
	case s.Data == nil:
		return errors.New("the search has no data")
	case !slices.Contains(AllScores(), s.score()):
		return fmt.Errorf("unknown score %q; the scores are %v", s.Score, AllScores())
	case s.score() == Truth && s.Data.truth == nil:
		return errors.New("ranking by the truth needs data with true effects")
	case s.Random < 0 || s.Random > maxCandidates:
		return fmt.Errorf("a random search draws from 1 to %d candidates, not %d", maxCandidates, s.Random)
	}
	for k, a := range s.Axes {
		if len(a.Values) == 0 || slices.Contains(a.Values, "") {
			return fmt.Errorf("%s has no values, or an empty one", a.Name)
		}
		if slices.ContainsFunc(s.Axes[:k], func(b Axis) bool { return b.Name == a.Name }) {
			return fmt.Errorf("%s is in the grid twice; give its values in one list", a.Name)
		}
	}
	return nil
}

// combinations returns the axes' values for each candidate, with the last axis varying fastest.
func (s Search) combinations() (all [][]string, err error) {
	if s.Random > 0 {
		rng := rand.New(rand.NewPCG(s.Config.Seed, 1))
		for range s.Random {
			values := make([]string, len(s.Axes))
			for k, a := range s.Axes {
				if values[k], err = a.draw(rng); err != nil {
					return nil, err
				}
			}
			all = append(all, values)
		}
		return all, nil
	}
	all = [][]string{nil}
	for _, a := range s.Axes {
		if len(all)*len(a.Values) > maxCandidates {
			return nil, fmt.Errorf("the grid has more than %d points; use a random search", maxCandidates)
		}
		var longer [][]string
		for _, values := range all {
			for _, v := range a.Values {
				longer = append(longer, append(slices.Clip(values), v))
			}
		}
		all = longer
	}
	return all, nil
}

// Candidates returns the search's distinct candidates, having checked each.
func (s Search) Candidates() (candidates []Candidate, err error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	all, err := s.combinations()
	if err != nil {
		return nil, err
	}
	seen, refusals := map[Key]bool{}, []error{}
	for _, values := range all {
		cfg := s.Config
		cfg.Method = cmp.Or(cfg.Method, tatee.TATEE)
		if cfg, err = s.vary(cfg, values); err != nil {
			return nil, err
		}
		// A setting that does not vary is for the candidates that take it, if there are any.
		if refusal := cfg.Check(); refusal != nil {
			refusals = append(refusals, refusal)
		}
		if cfg, err = s.vary(cfg.Applicable(), values); err != nil {
			return nil, err
		}
		c := Candidate{values, cfg}
		if err := s.Trial(c, 0).Check(); err != nil {
			return nil, err
		}
		if key := s.Trial(c, 0).Key(); !seen[key] {
			candidates, seen[key] = append(candidates, c), true
		}
	}
	if len(refusals) == len(all) {
		return nil, refusals[0]
	}
	return candidates, nil
}

// vary returns cfg with each axis at its value.
func (s Search) vary(cfg tatee.Config, values []string) (tatee.Config, error) {
	for k, a := range s.Axes {
		if err := a.set(&cfg, values[k]); err != nil {
			return cfg, err
		}
	}
	return cfg, nil
}

// Run runs the search's missing trials, and returns its board. Every candidate
// gets its first fold before any gets a second. With Halving, progress starts
// afresh at each round.
func (s Search) Run(ctx context.Context, store *Store, opt Options) (*Board, error) {
	if s.Halving && opt.Shards > 1 {
		return nil, errors.New("halving needs every result of one round to choose the next, so it cannot be sharded")
	}
	return s.rounds(store, func(trials []Trial) error { return store.Run(ctx, trials, opt) })
}

// Board ranks the candidates by what the store holds now. It runs nothing.
func (s Search) Board(store *Store) (*Board, error) {
	return s.rounds(store, func([]Trial) error { return nil })
}

// rounds calls run for each round's trials, and ranks the candidates on that
// round's folds alone, so that other results in the store change nothing.
func (s Search) rounds(store *Store, run func([]Trial) error) (*Board, error) {
	alive, err := s.Candidates()
	if err != nil {
		return nil, err
	}
	board, folds := &Board{Search: s, Score: s.score()}, s.folds()
	if s.Halving {
		folds = 1
	}
	for ; ; folds = min(2*folds, s.folds()) {
		var trials []Trial
		for fold := range folds {
			for _, c := range alive {
				trials = append(trials, s.Trial(c, fold))
			}
		}
		if err := run(trials); err != nil {
			return nil, err
		}
		entries := s.rank(store, alive, folds)
		if folds == s.folds() || !(&Board{Entries: entries}).Finished() {
			board.Entries = append(entries, board.Entries...)
			slices.SortStableFunc(board.Entries, func(a, b Entry) int { return cmp.Compare(a.Status.order(), b.Status.order()) })
			return board, nil
		}
		keep := (len(entries) + 1) / 2
		alive = nil
		for k, e := range entries {
			if k < keep {
				alive = append(alive, e.Candidate)
			} else if e.Status != Failed {
				entries[k].Status = Dropped
			}
		}
		board.Entries = slices.Concat(entries[keep:], board.Entries)
	}
}
