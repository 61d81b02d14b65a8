package grid

import (
	"context"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee/sweep"
)

func (s *Session) handle(ctx context.Context, r Request) {
	changed, asked := r.Choice != s.choice, s.view.Winner
	if asked != nil && !asked.Pending && (changed || r.Action == Start) {
		s.view.Winner = nil // it was about another grid, or an unfinished one
	}
	if changed {
		s.choose(ctx, r.Choice)
		s.remember()
	}
	switch r.Action {
	case Start:
		if !s.view.Running {
			s.view.Running = true
			s.choose(ctx, s.choice)
		}
	case Stop:
		s.run.stop()
		s.view.Running, s.stale = false, true
	case Pick:
		s.pick(ctx, r.Values)
	case Save:
		s.save(ctx, r.File, false)
	case Replace:
		if asked != nil && asked.Occupied && !changed {
			s.save(ctx, asked.File, true)
		}
	}
}

// choose shows what the store has for a choice, and runs the rest if the search is running.
func (s *Session) choose(ctx context.Context, c Choice) {
	old, v := s.choice, &s.view
	s.choice = c
	if c.Data != old.Data || c.Noise != old.Noise {
		s.prepare.stop()
	}
	if c.Data != old.Data || c.Method != old.Method || c.Noise != old.Noise {
		s.dropDetail()
	}
	// A new score ranks the same trials, so those in flight go on.
	rescored := c.Score != old.Score && v.Board != nil
	if old.Score = c.Score; !rescored || old != c {
		rescored, v.Progress = false, sweep.Progress{}
		s.run.stop()
	}
	s.load.stop()
	v.Loading, v.Preview, v.Board, v.Lacking, v.Err = false, nil, nil, nil, nil

	switch {
	case c.Data < 0 || c.Data >= len(s.sources) || s.sources[c.Data].Load == nil:
		v.Err = fmt.Errorf("there is no source %d to load", c.Data)
	case s.loaded[c.Data] == nil:
		s.fetch(ctx, c.Data)
		return
	default:
		var search sweep.Search
		v.Data, v.Preview = s.sources[c.Data].Name, s.loaded[c.Data].preview
		if search, v.Lacking, v.Err = c.search(s.loaded[c.Data].data, s.sources[c.Data].Config, s.folds); v.Err == nil {
			s.rank(search)
		}
	}
	if v.Detail != nil && v.place(v.Detail.Values) < 0 {
		s.dropDetail()
	}
	switch {
	case v.Err != nil:
		s.run.stop()
		v.Running = false
	case v.Running && !rescored:
		s.runTrials(ctx, v.Board)
	case !v.Board.Finished() && !s.prepare.started():
		// The first trial must wait for the models that score it, so they start while the user is choosing.
		// If they fail, so will that trial, which says why.
		trial := v.Board.Search.Trial(v.Board.Entries[0].Candidate, 0)
		s.crew.start(ctx, &s.prepare, func(ctx context.Context, _ func(func())) { _ = s.store.Prepare(ctx, trial) })
	}
}

func (s *Session) dropDetail() {
	s.replay.stop()
	s.view.Detail = nil
}

// place returns the position on the board of the candidate with these values, or -1.
func (v View) place(values []string) int {
	if v.Board == nil {
		return -1
	}
	return slices.IndexFunc(v.Board.Entries, func(e sweep.Entry) bool { return slices.Equal(e.Values, values) })
}

// fetch loads a source, which may mean a download, and then takes up the choice again.
func (s *Session) fetch(ctx context.Context, index int) {
	source, v := s.sources[index], &s.view
	v.Data, v.Loading = source.Name, true
	s.crew.start(ctx, &s.load, func(loading context.Context, post func(func())) {
		read, err := source.read(loading)
		post(func() {
			if err != nil {
				v.Loading, v.Running, v.Err = false, false, err
				return
			}
			s.loaded[index] = read
			s.choose(ctx, s.choice)
		})
	})
}

// runTrials finishes one candidate before the next, since the heat map shows only those that are finished.
func (s *Session) runTrials(ctx context.Context, board *sweep.Board) {
	var trials []sweep.Trial
	for _, e := range board.Entries {
		for fold := range board.Search.Folds {
			trials = append(trials, board.Search.Trial(e.Candidate, fold))
		}
	}
	s.crew.start(ctx, &s.run, func(ctx context.Context, post func(func())) {
		err := s.store.Run(ctx, trials, sweep.Options{Progress: func(p sweep.Progress) {
			post(func() { s.view.Progress.Left, s.stale = p.Left, true })
		}})
		post(func() { s.view.Running, s.view.Err, s.stale = false, err, true })
	})
}

// name describes a candidate of the board.
func (v View) name(c sweep.Candidate) string {
	return fmt.Sprintf("%s on %s, with %s", c.Config.Method, v.Data, wording.Candidate(v.Board.Search, c))
}

// pick ignores values that are not on the board: they are from a drawing that has been replaced.
func (s *Session) pick(ctx context.Context, values []string) {
	board, k := s.view.Board, s.view.place(values)
	if k < 0 {
		return
	}
	candidate := board.Entries[k].Candidate
	trial := telling(s.store, board.Search, candidate)
	s.view.Detail = &Detail{Values: values, Name: s.view.name(candidate), Fold: trial.Fold, Pending: true}
	detail := *s.view.Detail
	s.crew.start(ctx, &s.replay, func(ctx context.Context, post func(func())) {
		detail.Err = detail.replay(ctx, s.store, trial)
		detail.Pending = false
		post(func() { s.view.Detail = &detail })
	})
}
