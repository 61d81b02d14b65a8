package grid

import (
	"context"
	"sync"
)

// crew runs a session's background work. That work touches the session only
// through the changes that it posts, which the session's own goroutine makes.
type crew struct {
	changes chan func()
	working sync.WaitGroup
}

// task is a place for one piece of background work at a time.
type task struct{ cancel context.CancelFunc }

// started reports whether the task has been started, and not stopped since.
func (t *task) started() bool { return t.cancel != nil }

// stop cancels the task's work, and voids whatever it has yet to post.
func (t *task) stop() {
	if t.cancel != nil {
		t.cancel()
		t.cancel = nil
	}
}

// start replaces the task's work.
func (c *crew) start(ctx context.Context, t *task, work func(ctx context.Context, post func(change func()))) {
	t.stop()
	ctx, t.cancel = context.WithCancel(ctx)
	post := func(change func()) {
		unlessStopped := func() {
			if ctx.Err() == nil {
				change()
			}
		}
		select {
		case c.changes <- unlessStopped:
		case <-ctx.Done():
		}
	}
	c.working.Go(func() { work(ctx, post) })
}
