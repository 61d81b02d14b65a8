package sweep

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tatee-go/tatee/internal/sealed"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// question is the rows and scores that trials share if they differ only in their method, settings and fold.
type question struct {
	key   Key
	table *table.Table
	*tatee.Scores
}

// split returns the rows of the scores to train on, and those that a fold holds out.
func (q question) split(fold int) (train, held []int) {
	for i, own := range q.Fold {
		if own == fold {
			held = append(held, i)
		} else {
			train = append(train, i)
		}
	}
	return train, held
}

// rowsOf returns the table's rows for some rows of the scores.
func (q question) rowsOf(scored []int) *table.Table { return q.table.Select(pick(q.TableRows, scored)) }

// recentQuestions remembers the last few.
type recentQuestions struct {
	sync.Mutex
	list []question
}

// Prepare fits the models that will score t, and every trial on the same rows, so that they need not wait.
func (s *Store) Prepare(ctx context.Context, t Trial) error {
	if err := t.Check(); err != nil {
		return err
	}
	_, err := s.question(ctx, t, 0)
	return err
}

// prepareAll leaves the scores of each of the trials' questions in the store's folder.
func (s *Store) prepareAll(ctx context.Context, trials []Trial, threads int) error {
	prepared := map[Key]bool{}
	for _, t := range trials {
		if key := t.question().Key(); !prepared[key] {
			if _, err := s.question(ctx, t, threads); err != nil {
				return err
			}
			prepared[key] = true
		}
	}
	return nil
}

// question returns t's. The first trial to ask cross-fits on all the threads, while the others wait.
func (s *Store) question(ctx context.Context, t Trial, threads int) (q question, err error) {
	t = t.question()
	q.key = t.Key()
	s.recent.Lock()
	defer s.recent.Unlock()
	recent := s.recent.list
	if k := slices.IndexFunc(recent, func(known question) bool { return known.key == q.key }); k >= 0 {
		return recent[k], nil
	}
	if q.table, err = t.Data.withNoise(t.Config, t.Noise, t.Draw); err != nil {
		return q, err
	}
	// The file only saves time, so one that is absent or damaged is made again.
	path := filepath.Join(s.Dir(), "nuisances-"+string(q.key)+".cbor")
	if sealed.Read(path, &q.Scores) != nil || q.Scores == nil || q.Scores.Scores == nil {
		t.Config.Threads = threads
		if q.Scores, err = tatee.CrossFitRoughly(ctx, q.table, t.Config); err != nil {
			return q, err
		}
		if err := sealed.Write(path, q.Scores); err != nil {
			return q, err
		}
	}
	if t.Data.truth != nil && q.Arms > 2 {
		return q, fmt.Errorf("true effects are those of one treatment, and there are %d arms", q.Arms)
	}
	s.recent.list = slices.Concat(recent[max(0, len(recent)-3):], []question{q})
	return q, nil
}
