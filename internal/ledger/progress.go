package ledger

import (
	"sync"
	"time"
)

// Progress is the state of a run.
type Progress struct {
	// Done of Total tasks have a result, and Failed of those record a failure. Reused had one at the start.
	Done, Total, Failed, Reused int
	// Left estimates the time to go. It is 0 until the pace is known.
	Left time.Duration
}

// tracker counts the results of a run.
type tracker[R any] struct {
	ledger *Ledger[R]
	report func(Progress)

	mu       sync.Mutex
	pending  map[string]time.Duration // each task's cost
	progress Progress
	// owed is the cost of the pending tasks, and owedAtStart what it was at the time start.
	owed, owedAtStart time.Duration
	start             time.Time
}

func newTracker[R any](l *Ledger[R], w Work[R]) *tracker[R] {
	t := &tracker[R]{ledger: l, report: w.Progress, pending: map[string]time.Duration{}}
	for k, key := range w.Keys {
		if t.pending[key] = 1; w.Costs != nil {
			t.pending[key] = w.Costs[k]
		}
	}
	t.progress.Total = len(t.pending)
	for key, cost := range t.pending {
		t.owed += cost
		t.count(key)
	}
	t.progress.Reused = t.progress.Done
	t.announce()
	return t
}

func (t *tracker[R]) count(key string) {
	cost, pending := t.pending[key]
	if r, done := t.ledger.Get(key); done && pending {
		delete(t.pending, key)
		t.owed -= cost
		t.progress.Done++
		if _, failed := t.ledger.format.Describe(r); failed {
			t.progress.Failed++
		}
	}
}

func (t *tracker[R]) announce() {
	p := t.progress
	// The pace is taken from the first new results on, since they also waited for shared work or a queue.
	if t.start.IsZero() && p.Done > p.Reused {
		t.start, t.owedAtStart = time.Now(), t.owed
	} else if paid := t.owedAtStart - t.owed; paid > 0 {
		p.Left = time.Duration(float64(time.Since(t.start)) * float64(t.owed) / float64(paid))
	}
	if t.report != nil {
		t.report(p)
	}
}

// note reports that one task has its result.
func (t *tracker[R]) note(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.count(key)
	t.announce()
}

// poll reports every result that has reached the folder.
func (t *tracker[R]) poll() error {
	err := t.ledger.Refresh()
	t.mu.Lock()
	defer t.mu.Unlock()
	for key := range t.pending {
		t.count(key)
	}
	t.announce()
	return err
}
