package grid

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tatee-go/tatee/tatee/sweep"
)

// Options set up a session. Only Store is needed.
type Options struct {
	// Store is the folder that keeps the results.
	Store string
	// Sources come first in the menu of data, before the simulator and the benchmarks.
	Sources []Source
	// Choice is where the widgets start, and defaults to [DefaultChoice].
	Choice Choice
	// Folds defaults to [sweep.DefaultFolds].
	Folds int
}

// Session is one user's search. Its methods must not be called concurrently.
type Session struct {
	store   *sweep.Store
	sources []Source
	loaded  []*contents // for each source
	folds   int

	choice Choice
	// memory is the file that keeps the last choice.
	memory string
	view   View
	// stale says that the board lacks results that have arrived. Ranking it is put off until it is shown.
	stale bool

	crew                              crew
	load, prepare, run, replay, refit task
}

// Open opens the store, and returns a session that is doing nothing yet.
func Open(opt Options) (*Session, error) {
	store, err := sweep.Open(opt.Store)
	if err != nil {
		return nil, err
	}
	sources := slices.Concat(opt.Sources, builtIn())
	choice := cmp.Or(opt.Choice, DefaultChoice())
	return &Session{
		store: store, sources: sources, loaded: make([]*contents, len(sources)),
		folds: cmp.Or(opt.Folds, sweep.DefaultFolds), choice: choice, memory: memoryFile(store, sources, choice),
		crew: crew{changes: make(chan func(), 256)},
	}, nil
}

// Sources returns the menu of data.
func (s *Session) Sources() []Source { return slices.Clone(s.sources) }

// Serve answers requests, and calls show whenever the view may have changed. It
// ends at [Done] or when the context does, or else once requests is closed and
// the work under way is finished. It returns the last view, with nothing left running.
func (s *Session) Serve(ctx context.Context, requests <-chan Request, show func(View)) View {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.choose(ctx, s.choice)
	for ctx.Err() == nil && (requests != nil || s.view.Busy()) {
		// What piled up during the last drawing is all taken before the next.
		if len(requests) == 0 && len(s.crew.changes) == 0 {
			show(s.current())
		}
		select {
		case r, open := <-requests:
			switch {
			case !open:
				requests = nil
			case r.Action == Done:
				cancel()
			default:
				s.handle(ctx, r)
			}
		case change := <-s.crew.changes:
			change()
		case <-ctx.Done():
		}
	}
	cancel()
	s.crew.working.Wait()
	s.abandon()
	show(s.current())
	return s.view
}

// Unattended runs the present choice's grid, and then picks its winner.
func (s *Session) Unattended(ctx context.Context, show func(View)) View {
	only := func(r Request) View {
		requests := make(chan Request, 1)
		r.Choice = s.choice
		requests <- r
		close(requests)
		return s.Serve(ctx, requests, show)
	}
	view := only(Request{Action: Start})
	if view.Err != nil || ctx.Err() != nil {
		return view
	}
	return only(Request{Action: Pick, Values: view.Board.Entries[0].Values})
}

// current returns the view, having ranked the board again if need be.
func (s *Session) current() View {
	if v := &s.view; s.stale && v.Board != nil {
		s.rank(v.Board.Search)
	}
	return s.view
}

// rank sets the board and its progress from the store.
func (s *Session) rank(search sweep.Search) {
	board, err := search.Board(s.store)
	if s.view.Board, s.stale = board, false; err != nil {
		s.view.Err = err
		return
	}
	left := s.view.Progress.Left
	if s.view.Progress = count(board); s.view.Running {
		s.view.Progress.Left = left.Round(time.Second)
	}
}

// abandon leaves the view with no claim that work is under way.
func (s *Session) abandon() {
	v := &s.view
	v.Loading, v.Running, s.stale = false, false, true
	if v.Detail != nil && v.Detail.Pending {
		v.Detail = nil
	}
	if v.Winner != nil && v.Winner.Pending {
		v.Winner = &Winner{Err: errAbandoned}
	}
}
