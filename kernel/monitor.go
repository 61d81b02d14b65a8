package kernel

import (
	"sync"
	"time"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/tatee"
)

const redrawInterval = 500 * time.Millisecond

// Monitor shows a progress bar and the loss curves of a running fit. It draws
// on a goroutine of its own, twice a second, so the fit never waits for it.
type Monitor struct {
	bar, curves block
	stop        func()

	mu      sync.Mutex
	latest  tatee.Progress
	history []tatee.Losses // of the latest stage; entries never change once appended
	changed bool
}

// NewMonitor starts a monitor. Give its Update method to a fit as
// [tatee.Config.Progress], and call Close when the fit returns.
func NewMonitor() *Monitor { return startMonitor(newBlock(), newBlock()) }

func startMonitor(bar, curves block) *Monitor {
	m := &Monitor{bar: bar, curves: curves}
	closed := make(chan struct{})
	var drawing sync.WaitGroup
	m.stop = sync.OnceFunc(func() {
		close(closed)
		drawing.Wait()
	})
	drawing.Go(func() {
		for {
			select {
			case <-time.After(redrawInterval):
				m.redraw()
			case <-closed:
				m.redraw()
				return
			}
		}
	})
	return m
}

// Update records one optimiser step. The curves start afresh with each new
// stage, and when the count of steps starts again.
func (m *Monitor) Update(p tatee.Progress) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if p.Stage != m.latest.Stage || p.Done <= m.latest.Done {
		m.history = nil
	}
	m.latest, m.history, m.changed = p, append(m.history, p.Loss), true
}

// Close draws the final state, which stays in the notebook, and stops the
// monitor. Further calls do nothing.
func (m *Monitor) Close() { m.stop() }

func (m *Monitor) redraw() {
	m.mu.Lock()
	latest, history, changed := m.latest, m.history, m.changed
	m.changed = false
	m.mu.Unlock()
	if !changed {
		return
	}
	m.bar.html(progressHTML(latest))
	if m.curves != nil {
		m.curves.figureOrError(plotting.Losses(history, latest.Total))
	}
}
