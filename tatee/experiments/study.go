package experiments

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/tatee-go/tatee/internal/ledger"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// Study runs the experiments of one profile, and keeps their trials in a folder.
// Set its fields before using it.
type Study struct {
	// Threads is the number of trials to run at once. The default is the number of cores.
	Threads int
	// Recompute ignores the trials that are shipped with TATEE, and so runs all that the store lacks.
	Recompute bool
	// Starting, if not nil, is told the cost of the missing trials before any of them runs.
	Starting func(Cost)
	// Progress, if not nil, is called as trials finish, never concurrently.
	Progress func(sweep.Progress)

	profile Profile
	sizes
	results *ledger.Ledger[record]

	mu sync.Mutex
	// loaded has the error, if any, of reading each source that has been tried.
	loaded map[measure.Source]error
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
	return &Study{profile: profile, sizes: z, results: results, loaded: map[measure.Source]error{}}, nil
}

// Profile returns the study's profile.
func (s *Study) Profile() Profile { return s.profile }

// Dir returns the absolute path of the store's folder.
func (s *Study) Dir() string { return s.results.Dir() }

// Cost is the size of some experiments.
type Cost struct {
	// Missing of their Trials are neither in the store nor shipped.
	Trials, Missing int
	// Time is about how long the missing ones take on one core of the machine in docs/performance.md.
	Time time.Duration
}

// String returns the cost as a sentence or two.
func (c Cost) String() string {
	text := fmt.Sprintf("%d of %d trials are still to run.", c.Missing, c.Trials)
	var length string
	switch {
	case c.Missing == 0:
		return text
	case c.Time <= 90*time.Second:
		length = "a minute or less"
	case c.Time <= 90*time.Minute:
		length = fmt.Sprintf("about %.0f minutes", c.Time.Minutes())
	default:
		length = fmt.Sprintf("about %.1f hours", c.Time.Hours())
	}
	return fmt.Sprintf("%s Expect %s of processor time, which the cores share.", text, length)
}

// Cost returns what the named experiments, or with no name all, would take to run.
func (s *Study) Cost(ctx context.Context, names ...Name) (Cost, error) {
	tasks, err := s.tasks(ctx, names)
	return s.cost(tasks), err
}

func (s *Study) cost(tasks []task) Cost {
	c := Cost{Trials: len(tasks)}
	for _, t := range s.missing(tasks) {
		c.Missing, c.Time = c.Missing+1, c.Time+t.cost
	}
	return c
}

func (s *Study) missing(tasks []task) []task {
	return slices.DeleteFunc(slices.Clone(tasks), func(t task) bool {
		_, found := s.find(t.key)
		return found
	})
}

// Missing returns the keys of the trials that the named experiments, or with no name all, have still to run.
func (s *Study) Missing(ctx context.Context, names ...Name) ([]string, error) {
	tasks, err := s.tasks(ctx, names)
	return each(s.missing(tasks), func(t task) string { return t.key }), err
}

// Share says which trials [Study.Run] runs, and where. The zero value runs them all here.
type Share struct {
	// Keys, if not nil, are from [Study.Missing], and leave out every other trial before the shards are dealt.
	Keys []string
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
	if err == nil && share.Keys != nil {
		tasks, err = withKeys(tasks, share.Keys)
	}
	if err == nil {
		tasks, err = ledger.Share(tasks, share.Shard, share.Shards)
	}
	if err != nil {
		return err
	}
	return s.run(ctx, tasks, share.Elsewhere)
}

func withKeys(tasks []task, keys []string) (chosen []task, _ error) {
	byKey := map[string]task{}
	for _, t := range tasks {
		byKey[t.key] = t
	}
	for _, key := range keys {
		t, known := byKey[key]
		if !known {
			return nil, fmt.Errorf("this build and backend have no trial %s; use one of each throughout", key)
		}
		chosen = append(chosen, t)
	}
	return chosen, nil
}

func (s *Study) run(ctx context.Context, tasks []task, elsewhere func(context.Context, func() error) error) error {
	if err := s.results.Refresh(); err != nil {
		return err
	}
	cost := s.cost(tasks)
	if cost.Missing == 0 {
		return nil
	}
	if s.Starting != nil {
		s.Starting(cost)
	}
	tasks = s.missing(tasks)
	if err := s.checkSources(ctx, tasks); err != nil {
		return err
	}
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
	work.Progress = s.Progress
	if elsewhere != nil {
		work.Elsewhere = func(ctx context.Context, _ []int, poll func() error) error { return elsewhere(ctx, poll) }
	}
	return s.results.Run(ctx, work)
}
