package sweep

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// Progress is the state of a run.
type Progress struct {
	// Done of Total trials have a result, and Failed of those diverged. Reused had one at the start.
	Done, Total, Failed, Reused int
	// Left estimates the time to go. It is 0 until the pace is known.
	Left time.Duration
}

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
	Elsewhere Executor
}

// Executor runs trials elsewhere, and returns once their results are in the
// store's folder or it has given up. It calls poll now and then, to report progress.
type Executor func(ctx context.Context, store *Store, missing []Trial, poll func() error) error

// Run runs the trials that have no result yet. A trial that diverges is recorded
// as failed, and the rest go on. If Run stops early, it loses only the trials in flight.
func (s *Store) Run(ctx context.Context, trials []Trial, opt Options) error {
	trials, err := opt.share(trials)
	if err != nil {
		return err
	}
	if err := s.Refresh(); err != nil {
		return err
	}
	t := newTracker(s, trials, opt.Progress)
	missing := s.Missing(trials)
	switch {
	case len(missing) == 0:
		return nil
	case opt.Elsewhere == nil:
		return s.runHere(ctx, missing, cmp.Or(opt.Threads, runtime.GOMAXPROCS(0)), t)
	}
	if err := opt.Elsewhere(ctx, s, missing, t.poll); err != nil {
		return err
	}
	if err := t.poll(); err != nil {
		return err
	}
	if left := len(s.Missing(missing)); left > 0 {
		return fmt.Errorf("%d of %d trials came back with no result; run again to do just those", left, len(missing))
	}
	return nil
}

// share checks the trials, and returns those of the shard.
func (opt Options) share(trials []Trial) (mine []Trial, err error) {
	shards := cmp.Or(opt.Shards, 1)
	if opt.Shard < 0 || opt.Shard >= shards {
		return nil, fmt.Errorf("there is no shard %d of %d; they count from 0", opt.Shard, shards)
	}
	if opt.Threads < 0 {
		return nil, fmt.Errorf("threads is %d; it must not be negative", opt.Threads)
	}
	for k := opt.Shard; k < len(trials); k += shards {
		if err := trials[k].Check(); err != nil {
			return nil, err
		}
		mine = append(mine, trials[k])
	}
	return mine, nil
}

func (s *Store) runHere(ctx context.Context, missing []Trial, threads int, t *tracker) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(threads)
	polled := time.Now()
	for _, trial := range missing {
		if inner.Err() != nil {
			break
		}
		// Another process may be working through the same trials.
		poll := time.Since(polled) > 2*time.Second
		if poll {
			polled = time.Now()
		}
		group.Go(func() error {
			if poll {
				if err := s.Refresh(); err != nil {
					return err
				}
			}
			if err := s.runOne(inner, trial, threads); err != nil {
				return err
			}
			t.note(trial.Key())
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (s *Store) runOne(ctx context.Context, trial Trial, threads int) error {
	if _, done := s.Get(trial); done {
		return nil
	}
	shared, err := s.setting(ctx, trial, threads)
	if err != nil {
		return err
	}
	result, err := trial.run(ctx, shared)
	if err != nil {
		return err
	}
	return s.put(result)
}

// tracker counts the results of a run.
type tracker struct {
	store  *Store
	report func(Progress)

	mu       sync.Mutex
	pending  map[Key]bool
	progress Progress
	first    int // new results at the time start
	start    time.Time
}

func newTracker(s *Store, trials []Trial, report func(Progress)) *tracker {
	t := &tracker{store: s, report: report, pending: map[Key]bool{}}
	for _, trial := range trials {
		t.pending[trial.Key()] = true
	}
	t.progress.Total = len(t.pending)
	for key := range t.pending {
		t.count(key)
	}
	t.progress.Reused = t.progress.Done
	t.announce()
	return t
}

func (t *tracker) count(key Key) {
	if r, done := t.store.get(key); done && t.pending[key] {
		delete(t.pending, key)
		if t.progress.Done++; r.Failure != "" {
			t.progress.Failed++
		}
	}
}

func (t *tracker) announce() {
	p := t.progress
	// The pace is taken from the first new results on, since they also waited for the nuisances or a queue.
	if t.first == 0 {
		t.start, t.first = time.Now(), p.Done-p.Reused
	} else if since := p.Done - p.Reused - t.first; since > 0 {
		p.Left = time.Since(t.start) / time.Duration(since) * time.Duration(p.Total-p.Done)
	}
	if t.report != nil {
		t.report(p)
	}
}

// note reports that one trial has its result.
func (t *tracker) note(key Key) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.count(key)
	t.announce()
}

// poll reports every result that has reached the store's folder.
func (t *tracker) poll() error {
	err := t.store.Refresh()
	t.mu.Lock()
	defer t.mu.Unlock()
	for key := range t.pending {
		t.count(key)
	}
	t.announce()
	return err
}
