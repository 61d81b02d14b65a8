package experiments

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/tatee-go/tatee/internal/build"
	"github.com/tatee-go/tatee/internal/ledger"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// record is a trial's line in the store.
type record struct {
	Key, Kind, Code string
	Trial, Result   json.RawMessage
	Seconds         float64
	Machine         Machine
	// Commit is that of the program that ran the trial, if Go recorded one.
	Commit string `json:",omitzero"`
}

// A trial that diverges is a result like any other, and is counted by the figure that uses it.
var logFormat = ledger.Format[record]{Name: "experiments", Version: 1, Describe: func(r record) (string, bool) { return r.Key, false }}

// task is a trial of any kind.
type task struct {
	key  string
	cost time.Duration
	// timed trials run one at a time.
	timed bool
	// source is the benchmark that it reads, if any.
	source measure.Source
	run    func(context.Context) (record, error)
}

// trial is one of package measure's, with the result R.
type trial[R any] interface {
	Measure(context.Context) (R, error)
	Version() string
}

// plan is the trials of an experiment, each under a label of type K.
type plan[K comparable, R any] struct {
	labels []K
	tasks  []task
	stamp  Stamp
	// err is why the plan could not be made, if it could not.
	err error
}

// add appends a trial that takes about the given seconds on one core.
func (p *plan[K, R]) add(label K, t trial[R], seconds float64) {
	text, err := json.Marshal(t)
	p.err = errors.Join(p.err, err)
	blank := record{Kind: fmt.Sprintf("%T", t), Code: t.Version(), Trial: text, Machine: thisMachine()}
	blank.Key = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%s %s %s %s", blank.Kind, text, blank.Code, engine.Choose(""))))
	added := task{key: blank.Key, cost: time.Duration(seconds * float64(time.Second))}
	switch t := any(t).(type) {
	case measure.Overhead:
		added.timed = true
	case measure.Fit:
		added.source = t.Source
	case measure.Stability:
		added.source = t.Source
	case measure.Targets:
		added.source = t.Source
	}
	added.run = func(ctx context.Context) (record, error) {
		r, start := blank, time.Now()
		result, err := t.Measure(ctx)
		if err != nil {
			return r, err
		}
		r.Seconds, r.Commit = time.Since(start).Seconds(), build.Commit()
		r.Result, err = json.Marshal(result)
		return r, err
	}
	p.labels, p.tasks = append(p.labels, label), append(p.tasks, added)
}

func (p *plan[K, R]) list() ([]task, error) { return p.tasks, p.err }

// results runs the missing trials, and returns each label's results in the order they were added.
// It adds their commits to the stamp.
func (p *plan[K, R]) results(ctx context.Context, s *Study) (map[K][]R, error) {
	if p.err != nil {
		return nil, p.err
	}
	if err := s.run(ctx, p.tasks, nil); err != nil {
		return nil, err
	}
	results := map[K][]R{}
	for k, t := range p.tasks {
		var result R
		stored, _ := s.find(t.key)
		p.stamp.addCommits(stored.Commit)
		if err := json.Unmarshal(stored.Result, &result); err != nil {
			return nil, fmt.Errorf("the stored result %s: %w", t.key, err)
		}
		results[p.labels[k]] = append(results[p.labels[k]], result)
	}
	return results, nil
}
