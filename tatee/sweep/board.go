package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee"
)

// Status says how far a candidate has got.
type Status string

// The statuses, in the order in which a board lists them.
const (
	// Complete has a result for every fold that the search has asked of it.
	Complete Status = "complete"
	// Partial has some of them.
	Partial Status = "partial"
	// Dropped was in the worse half of a round of halving.
	Dropped Status = "dropped"
	// Waiting has no result yet.
	Waiting Status = "waiting"
	// Failed diverged in some fold. It has no scores, since those of its other folds would flatter it.
	Failed Status = "failed"
)

func (s Status) order() int {
	return slices.Index([]Status{Complete, Partial, Dropped, Waiting, Failed}, s)
}

// Unfinished reports whether the candidate awaits a result.
func (s Status) Unfinished() bool { return s == Waiting || s == Partial }

// Entry is a candidate with its scores, pooled over the rows of Folds folds.
type Entry struct {
	Candidate
	Status  Status
	Failure string
	Folds   int
	Scores
}

// Standing is a score beside that of a constant effect on the same rows. All are NaN where there is no score.
type Standing struct {
	Loss, Constant float64
	// Excess is Loss less Constant, so negative is good. StandardError is that of Excess, over clusters.
	Excess, StandardError float64
}

// Standing returns how the entry does by a score.
func (e Entry) Standing(score Score) Standing {
	loss := e.Of(score)
	if loss == nil || e.clusters() < 2 {
		return Standing{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	}
	return Standing{loss.Mean, loss.Constant, loss.Mean - loss.Constant, math.Sqrt(loss.Variance / float64(e.clusters()-1))}
}

// pooled returns the scores of several folds as those of all their rows. A cluster is in only one fold.
func pooled(folds []Scores) (all Scores) {
	var rows, clusters int
	var weight float64
	for _, fold := range folds {
		rows, clusters, weight = rows+fold.Rows, clusters+fold.clusters(), weight+fold.weight()
		if fold.Truth != nil {
			all.Truth = new(Loss)
		}
	}
	all.count(rows, clusters, weight)
	for _, score := range AllScores() {
		total := all.Of(score)
		if total == nil {
			continue
		}
		for _, fold := range folds {
			share, loss := fold.weight()/weight, fold.Of(score)
			total.Mean += share * loss.Mean
			total.Constant += share * loss.Constant
		}
		for _, fold := range folds {
			share, loss := fold.weight()/weight, fold.Of(score)
			gap := (loss.Mean - loss.Constant) - (total.Mean - total.Constant)
			total.Variance += share * share * (loss.Variance + gap*gap) * float64(clusters) / float64(fold.clusters())
		}
	}
	return all
}

// rank returns the candidates' entries over the first so many folds, best first.
func (s Search) rank(store *Store, candidates []Candidate, folds int) []Entry {
	entries := make([]Entry, len(candidates))
	for k, c := range candidates {
		e := Entry{Candidate: c, Status: Waiting}
		var scores []Scores
		for fold := range folds {
			if r, ok := store.Get(s.Trial(c, fold)); ok {
				scores, e.Failure = append(scores, r.Scores), cmp.Or(e.Failure, r.Failure)
			}
		}
		e.Folds = len(scores)
		if e.Failure == "" {
			e.Scores = pooled(scores)
		}
		switch {
		case e.Failure != "":
			e.Status = Failed
		case e.Folds == folds:
			e.Status = Complete
		case e.Folds > 0:
			e.Status = Partial
		}
		entries[k] = e
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		if a.Status != b.Status {
			return cmp.Compare(a.Status.order(), b.Status.order())
		}
		return cmp.Compare(a.Standing(s.score()).Excess, b.Standing(s.score()).Excess)
	})
	return entries
}

// Board is the candidates of a search, best first by Score.
type Board struct {
	Search  Search
	Score   Score
	Entries []Entry
}

// Finished reports whether every candidate has all the results that the search asks of it.
func (b *Board) Finished() bool {
	return !slices.ContainsFunc(b.Entries, func(e Entry) bool { return e.Status.Unfinished() })
}

// Winner returns the best candidate of a finished search.
func (b *Board) Winner() (Entry, error) {
	switch {
	case len(b.Entries) == 0 || !b.Finished():
		return Entry{}, errors.New("the search is not finished, so it has no winner yet")
	case b.Entries[0].Status != Complete:
		return Entry{}, fmt.Errorf("no candidate fitted every fold: %s", b.Entries[len(b.Entries)-1].Failure)
	}
	return b.Entries[0], nil
}

// Refit fits the winner to all the rows, with the search's noise if it has any.
func (b *Board) Refit(ctx context.Context) (*tatee.Model, error) {
	best, err := b.Winner()
	if err != nil {
		return nil, err
	}
	rows, err := b.Search.Data.withNoise(best.Config, b.Search.Noise, b.Search.Config.Seed)
	if err != nil {
		return nil, err
	}
	return tatee.Fit(ctx, rows, best.Config)
}
