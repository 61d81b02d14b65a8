package experiments

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tatee-go/tatee/internal/ledger"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// Study runs the experiments of one profile, and keeps their trials in a folder.
// Set its fields before using it.
type Study struct {
	// Threads is the number of trials to run at once. The default is the number of cores.
	Threads int
	// Progress, if not nil, is called as trials finish, never concurrently.
	Progress func(sweep.Progress)

	profile Profile
	sizes
	results *ledger.Ledger[record]

	mu     sync.Mutex
	absent map[measure.Benchmark]bool
}

// Open opens the store in a folder, which it makes if need be. Profiles, searches
// and any number of processes can share one folder.
func Open(dir string, profile Profile) (*Study, error) {
	z, err := profile.sizes()
	if err != nil {
		return nil, err
	}
	results, err := ledger.Open(dir, logFormat)
	if err != nil {
		return nil, err
	}
	return &Study{profile: profile, sizes: z, results: results, absent: map[measure.Benchmark]bool{}}, nil
}

// Profile returns the study's profile.
func (s *Study) Profile() Profile { return s.profile }

// Dir returns the absolute path of the store's folder.
func (s *Study) Dir() string { return s.results.Dir() }

// Refresh reads the results that other processes have added.
func (s *Study) Refresh() error { return s.results.Refresh() }

// Cost is the size of some experiments.
type Cost struct {
	// Missing of their Trials are not yet in the store.
	Trials, Missing int
	// Time is about how long the missing ones take on one core of the machine in docs/performance.md.
	Time time.Duration
}

// Cost returns what the named experiments, or with no name all, would take to run.
func (s *Study) Cost(ctx context.Context, names ...Name) (c Cost, err error) {
	tasks, err := s.tasks(ctx, names)
	for _, t := range tasks {
		if _, done := s.results.Get(t.key); !done {
			c.Missing, c.Time = c.Missing+1, c.Time+t.cost
		}
	}
	c.Trials = len(tasks)
	return c, err
}

// Share says which trials [Study.Run] runs, and where. The zero value runs them all here.
type Share struct {
	// Shard, if Shards is positive, runs only every Shards-th trial, starting at number Shard.
	Shard, Shards int
	// Elsewhere, if not nil, has other processes run the missing trials, and calls
	// poll now and then to report their progress.
	Elsewhere func(ctx context.Context, poll func() error) error
}

// Run runs the missing trials of the named experiments, or with no name of all.
// If it stops early, it loses only the trials in flight. It need not be called:
// each experiment's method runs what it lacks.
func (s *Study) Run(ctx context.Context, share Share, names ...Name) error {
	tasks, err := s.tasks(ctx, names)
	if err == nil {
		tasks, err = ledger.Share(tasks, share.Shard, share.Shards)
	}
	if err != nil {
		return err
	}
	return s.run(ctx, tasks, share.Elsewhere)
}

func (s *Study) run(ctx context.Context, tasks []task, elsewhere func(context.Context, func() error) error) error {
	var alone sync.RWMutex
	work := ledger.Work[record]{Threads: s.Threads, Do: func(ctx context.Context, k int) (record, error) {
		lock := alone.RLocker()
		if tasks[k].timed {
			lock = &alone
		}
		lock.Lock()
		defer lock.Unlock()
		return tasks[k].run(ctx)
	}}
	for _, t := range tasks {
		work.Keys, work.Costs = append(work.Keys, t.key), append(work.Costs, t.cost)
	}
	if s.Progress != nil {
		work.Progress = func(p ledger.Progress) { s.Progress(sweep.Progress(p)) }
	}
	if elsewhere != nil {
		work.Elsewhere = func(ctx context.Context, _ []int, poll func() error) error { return elsewhere(ctx, poll) }
	}
	return s.results.Run(ctx, work)
}

// source returns the rows that stand for a benchmark, and notes in the stamp if they are simulated.
func (s *Study) source(ctx context.Context, name measure.Benchmark, stamp *Stamp) measure.Source {
	source := measure.Source{Benchmark: name, Rows: s.mostRows}
	if name == measure.ACIC2016 {
		source.Setting = 1
	}
	if s.profile != Quick {
		return source
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.absent[name]; !known {
		_, _, err := source.Load(ctx, 0, nil) // any other error comes again in the first trial
		s.absent[name] = errors.Is(err, datasets.ErrUnavailable)
	}
	if source.Simulated = s.absent[name]; source.Simulated && !slices.Contains(stamp.Simulated, string(name)) {
		stamp.Simulated = append(stamp.Simulated, string(name))
	}
	return source
}
