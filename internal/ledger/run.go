package ledger

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

// Work is a list of tasks, each known by the key of its result.
type Work[R any] struct {
	Keys []string
	// Costs, if not nil, are the tasks' relative lengths, from which the time left is estimated.
	Costs []time.Duration
	// Do runs the task at a position in Keys.
	Do func(ctx context.Context, task int) (R, error)
	// Threads is the number of tasks to run at once. The default is the number of cores.
	Threads int
	// Progress, if not nil, is called at the start and as results arrive, never concurrently.
	Progress func(Progress)
	// Elsewhere, if not nil, runs the missing tasks in place of Do. It calls poll now and then.
	Elsewhere func(ctx context.Context, missing []int, poll func() error) error
}

// Share returns every shards-th item, from number shard on. No shards means one.
func Share[T any](items []T, shard, shards int) (mine []T, err error) {
	if shards = cmp.Or(shards, 1); shard < 0 || shard >= shards {
		return nil, fmt.Errorf("there is no shard %d of %d; they count from 0", shard, shards)
	}
	for k := shard; k < len(items); k += shards {
		mine = append(mine, items[k])
	}
	return mine, nil
}

// Run does the tasks that have no result yet. If it stops early, it loses only those in flight.
func (l *Ledger[R]) Run(ctx context.Context, w Work[R]) error {
	if w.Threads < 0 {
		return fmt.Errorf("threads is %d; it must not be negative", w.Threads)
	}
	if err := l.Refresh(); err != nil {
		return err
	}
	t := newTracker(l, w)
	missing := l.Missing(w.Keys)
	switch {
	case len(missing) == 0:
		return nil
	case w.Elsewhere == nil:
		return l.runHere(ctx, w, missing, t)
	}
	if err := w.Elsewhere(ctx, missing, t.poll); err != nil {
		return err
	}
	if err := t.poll(); err != nil {
		return err
	}
	if left := len(l.Missing(w.Keys)); left > 0 {
		return fmt.Errorf("%d of %d trials came back with no result; run again to do just those", left, len(missing))
	}
	return nil
}

func (l *Ledger[R]) runHere(ctx context.Context, w Work[R], missing []int, t *tracker[R]) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(w.Threads, runtime.GOMAXPROCS(0)))
	polled := time.Now()
	for _, task := range missing {
		if inner.Err() != nil {
			break
		}
		// Another process may be working through the same tasks.
		poll := time.Since(polled) > 2*time.Second
		if poll {
			polled = time.Now()
		}
		group.Go(func() error {
			if poll {
				if err := l.Refresh(); err != nil {
					return err
				}
			}
			if err := l.runOne(inner, w, task); err != nil {
				return err
			}
			t.note(w.Keys[task])
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (l *Ledger[R]) runOne(ctx context.Context, w Work[R], task int) error {
	if _, done := l.Get(w.Keys[task]); done {
		return nil
	}
	result, err := w.Do(ctx, task)
	if err != nil {
		return err
	}
	return l.put(result)
}
