package grid

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
)

var errAbandoned = errors.New("the session ended before the winner was refitted")

// save refits the winner, and writes it unless a file is in the way. With replace, a model is not.
func (s *Session) save(ctx context.Context, file string, replace bool) {
	const extension = ".tatee" // so that a slip cannot overwrite the data or the notebook
	s.refit.stop()
	v, file := s.current(), strings.TrimSuffix(strings.TrimSpace(file), extension)
	var unfit error
	switch {
	case file == "":
		unfit = errors.New("the winner needs the name of a file")
	case v.Board == nil:
		unfit = errors.New("there is no search, so there is no winner")
	default:
		_, unfit = v.Board.Winner()
	}
	if unfit != nil {
		s.view.Winner = &Winner{Err: unfit}
		return
	}
	winner := Winner{Name: v.name(v.Board.Entries[0].Candidate), File: file + extension}
	if !winner.mayWrite(replace) {
		s.view.Winner = &winner
		return
	}
	s.view.Winner = &Winner{Name: winner.Name, File: winner.File, Pending: true}
	s.crew.start(ctx, &s.refit, func(ctx context.Context, post func(func())) {
		model, err := v.Board.Refit(ctx)
		// The file is written with the change to the view, so the two always agree.
		post(func() {
			if winner.Err = err; err == nil && winner.mayWrite(replace) { // a file may have come meanwhile
				winner.Err, winner.Notices = model.Save(winner.File), v.notices(model)
			}
			s.view.Winner = &winner
		})
	})
}

// mayWrite reports whether the winner's file is free. If not, it records why.
func (w *Winner) mayWrite(replace bool) bool {
	switch _, err := tatee.Load(w.File); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		w.Err = fmt.Errorf("%w; only a model is ever replaced, so name another file", err)
	default:
		w.Occupied = !replace
	}
	return w.Err == nil && !w.Occupied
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
