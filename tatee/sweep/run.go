package sweep

import (
	"context"

	"github.com/tatee-go/tatee/internal/ledger"
)

// Progress is the state of a run. Done of Total trials have a result, Failed of
// those diverged, and Reused had one at the start. Left estimates the time to go,
// and is 0 until the pace is known.
type Progress = ledger.Progress

// Options say how to run trials. The zero value runs them all here, on every core.
type Options struct {
	// Threads is the number of trials to run at once.
	Threads int
	// Shard, if Shards is positive, runs only every Shards-th trial, starting at
	// number Shard. Both trials and shards count from 0.
	Shard, Shards int
	// Progress, if not nil, is called at the start and as results arrive, never concurrently.
	Progress func(Progress)
	// Elsewhere, if not nil, runs the missing trials in place of this process.
	// The models that score them are first fitted here, once, and left in the store.
	Elsewhere Executor
}

// Executor runs trials elsewhere, and returns once their results are in the
// store's folder or it has given up. It calls poll now and then, to report progress.
type Executor func(ctx context.Context, store *Store, missing []Trial, poll func() error) error

// Run runs the trials that have no result yet. A trial that diverges is recorded
// as failed, and the rest go on. If Run stops early, it loses only the trials in flight.
func (s *Store) Run(ctx context.Context, trials []Trial, opt Options) error {
	trials, err := ledger.Share(trials, opt.Shard, opt.Shards)
	if err != nil {
		return err
	}
	for _, t := range trials {
		if err := t.Check(); err != nil {
			return err
		}
	}
	work := ledger.Work[Result]{Keys: keys(trials), Threads: opt.Threads, Do: func(ctx context.Context, k int) (Result, error) {
		shared, err := s.question(ctx, trials[k], opt.Threads)
		if err != nil {
			return Result{}, err
		}
		return trials[k].run(ctx, shared)
	}}
	work.Progress = opt.Progress
	if opt.Elsewhere != nil {
		work.Elsewhere = func(ctx context.Context, positions []int, poll func() error) error {
			missing := pick(trials, positions)
			if err := s.prepareAll(ctx, missing, opt.Threads); err != nil {
				return err
			}
			return opt.Elsewhere(ctx, s, missing, poll)
		}
	}
	return s.results.Run(ctx, work)
}
