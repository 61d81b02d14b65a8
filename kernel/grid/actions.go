package grid

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
)

var errAbandoned = errors.New("the session ended before the winner was refitted")

func (s *Session) handle(ctx context.Context, r Request) {
	if r.Number >= s.latest {
		if s.latest = r.Number; r.Choice != s.choice {
			s.choose(ctx, r.Choice)
		}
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
		s.save(ctx, r.File)
	}
}

// choose shows what the store has for a choice, and runs the rest if the search is running.
func (s *Session) choose(ctx context.Context, c Choice) {
	old, v := s.choice, &s.view
	s.choice = c
	if c.Data != old.Data || c.Method != old.Method || c.Noise != old.Noise {
		s.replay.stop()
		v.Detail = nil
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
	if v.Err != nil {
		s.run.stop()
		v.Running = false
	} else if v.Running && !rescored {
		s.runTrials(ctx, v.Board.Search)
	}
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

func (s *Session) runTrials(ctx context.Context, search sweep.Search) {
	s.crew.start(ctx, &s.run, func(ctx context.Context, post func(func())) {
		_, err := search.Run(ctx, s.store, sweep.Options{Progress: func(p sweep.Progress) {
			post(func() { s.view.Progress.Left, s.stale = p.Left, true })
		}})
		post(func() { s.view.Running, s.view.Err, s.stale = false, err, true })
	})
}

// name describes a candidate of the board.
func (v View) name(c sweep.Candidate) string {
	return fmt.Sprintf("%s on %s, with %s", c.Config.Method, v.Data, wording.Candidate(v.Board.Search, c))
}

// notices returns what a user has yet to be told of the board's winner.
func (v View) notices(winner *tatee.Model) []string {
	notices := slices.DeleteFunc(winner.Summary().Notices, func(notice string) bool {
		return v.Preview != nil && slices.Contains(v.Preview.Notices, notice)
	})
	if v.Board.Search.Noise != (datasets.Noise{}) {
		notices = append(notices, "It was fitted to covariates with the chosen noise added. For a model of the table as it is, search with no noise.")
	}
	return notices
}

// pick ignores values that are not on the board: they are from a drawing that has been replaced.
func (s *Session) pick(ctx context.Context, values []string) {
	board := s.view.Board
	if board == nil {
		return
	}
	k := slices.IndexFunc(board.Entries, func(e sweep.Entry) bool { return slices.Equal(e.Values, values) })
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

func (s *Session) save(ctx context.Context, file string) {
	const extension = ".tatee" // so that a slip cannot overwrite the data or the notebook
	s.refit.stop()
	v, file := s.current(), strings.TrimSuffix(strings.TrimSpace(file), extension)
	switch {
	case file == "":
		s.view.Winner = &Winner{Err: errors.New("the winner needs the name of a file")}
		return
	case v.Board == nil:
		s.view.Winner = &Winner{Err: errors.New("there is no search, so there is no winner")}
		return
	}
	s.view.Winner = &Winner{Name: v.name(v.Board.Entries[0].Candidate), File: file + extension, Pending: true}
	winner := *s.view.Winner
	s.crew.start(ctx, &s.refit, func(ctx context.Context, post func(func())) {
		model, err := v.Board.Refit(ctx)
		// The file is written with the change to the view, so the two always agree.
		post(func() {
			if err == nil {
				err, winner.Notices = model.Save(winner.File), v.notices(model)
			}
			winner.Pending, winner.Err = false, err
			s.view.Winner = &winner
		})
	})
}
