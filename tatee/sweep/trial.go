package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/tatee/table"
)

// DefaultFolds is the number of folds where none is given.
const DefaultFolds = 5

// Trial is one fit, to all but one fold of the data, and its scores on that fold.
type Trial struct {
	Data *Data `json:"-"`
	// Noise, unless it is zero, is added to the numeric covariates of every row.
	Noise datasets.Noise
	// Config's Threads, Progress and Questions are ignored.
	Config tatee.Config
	// Fold, counted from 0, is held out of Folds.
	Fold, Folds int
	// Draw seeds the noise and the folds, so trials with equal draws see the same rows.
	Draw uint64
}

// Key identifies a trial's result.
type Key string

// normal returns t with its defaults filled in, and without what cannot change its result.
func (t Trial) normal() Trial {
	c := &t.Config
	c.Threads, c.Progress, c.Questions, c.Backend = 1, nil, tatee.Questions{}, engine.Choose(c.Backend)
	t.Folds = cmp.Or(t.Folds, DefaultFolds)
	if t.Noise != (datasets.Noise{}) {
		t.Noise.Scale = cmp.Or(t.Noise.Scale, datasets.DefaultNoiseScale)
	}
	return t
}

// Check returns an error if t's settings could not run on any data.
func (t Trial) Check() error {
	switch t = t.normal(); {
	case t.Data == nil:
		return errors.New("a trial has no data")
	case t.Folds < 2 || t.Folds > 100 || t.Fold < 0 || t.Fold >= t.Folds:
		return fmt.Errorf("there is no fold %d of %d; a trial needs 2 to 100 folds, counted from 0", t.Fold, t.Folds)
	case t.Noise != (datasets.Noise{}):
		if _, err := t.Noise.Sample(0, 0); err != nil {
			return err
		}
	}
	return t.Config.Check()
}

// scoringVersion rises with any change to how a fit is scored. TestPinnedScores fails until it does.
const scoringVersion = 2

// version identifies the numerics on which t's result depends.
func (t Trial) version() string {
	return fmt.Sprintf("%s %s scoring.%d", t.Config.Version(), tatee.Config{Method: tatee.Auto}.Version(), scoringVersion)
}

// Key returns the key of t's result, or "" if t has no data or a setting that is not finite.
func (t Trial) Key() Key {
	text, err := json.Marshal(t.normal())
	if err != nil || t.Data == nil {
		return ""
	}
	return Key(fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(text, " %s %s", t.Data.digest, t.version()))))
}

// question returns what t shares with every trial that has the same rows, noise and folds.
func (t Trial) question() Trial {
	t = t.normal()
	t.Config, t.Fold = tatee.Config{Roles: t.Config.Roles, Seed: t.Draw, Folds: t.Folds, Backend: engine.Go}, 0
	return t
}

// Result is what became of a trial.
type Result struct {
	Key Key
	// Trial lacks its Data, which had the name Data. Code has the versions of
	// its method, of the nuisances and of the scoring.
	Trial      Trial
	Data, Code string
	// Failure, if not empty, says how the fit diverged. There are then no scores.
	Failure string `json:",omitempty"`
	Scores
	// Seconds is how long the trial took. It is the one field that does not repeat.
	Seconds float64
}

// run fits and scores t. Divergence is a result; any other error is not.
func (t Trial) run(ctx context.Context, q question) (Result, error) {
	t, start := t.normal(), time.Now()
	result := Result{Key: t.Key(), Trial: t, Data: t.Data.name, Code: t.version()}
	result.Trial.Data = nil
	train, held := q.split(t.Fold)
	if len(held) == 0 {
		return result, fmt.Errorf("an arm has too few rows or clusters for %d folds", t.Folds)
	}
	model, err := tatee.Fit(ctx, q.rowsOf(train), t.Config)
	if err == nil {
		result.Scores, err = q.score(model, train, held, t.Data.truth)
	} else if !errors.Is(err, tatee.ErrDiverged) {
		return result, err
	}
	if err != nil {
		result.Failure, result.Scores = err.Error(), Scores{}
	}
	result.Seconds = time.Since(start).Seconds()
	return result, nil
}

// Replay fits t again, which gives the very model that was scored, and returns
// it with the rows that it learnt from. t.Config.Progress is called as usual.
func (s *Store) Replay(ctx context.Context, t Trial) (*tatee.Model, *table.Table, error) {
	if err := t.Check(); err != nil {
		return nil, nil, err
	}
	shared, err := s.question(ctx, t, t.Config.Threads)
	if err != nil {
		return nil, nil, err
	}
	train, _ := shared.split(t.Fold)
	rows := shared.rowsOf(train)
	model, err := tatee.Fit(ctx, rows, t.Config)
	return model, rows, err
}
