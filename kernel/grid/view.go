package grid

import (
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// Action is something that a user asks for.
type Action string

// The actions.
const (
	// Change only takes up the request's choice. A search that is running goes on with the new grid.
	Change Action = "change"
	// Start runs the grid's missing trials, and Stop stops them.
	Start Action = "start"
	Stop  Action = "stop"
	// Pick replays the candidate that has the request's Values.
	Pick Action = "pick"
	// Save refits the winner to all the rows, and saves it in the request's File.
	Save Action = "save"
	// Replace is Save over the model that the view's Winner found in its way.
	Replace Action = "replace"
	// Done ends the session.
	Done Action = "done"
)

// Request is an action, with the choice at that moment.
type Request struct {
	Action Action
	Choice Choice
	Values []string
	// File gets the extension .tatee if it lacks it.
	File string
}

// View is all that there is to show. What it points to never changes, so a part
// needs drawing again only when its pointer does.
type View struct {
	// Data is the name of the chosen source.
	Data string
	// Preview is how a fit takes that source, if it is from [Table].
	Preview *tatee.Summary
	// Loading holds until that source is read, and Running from Start until the grid is finished or stopped.
	Loading, Running bool
	// Board is nil while the choice makes no search.
	Board *sweep.Board
	// Progress counts the board's trials.
	Progress sweep.Progress
	// Lacking names the axes that are left out, because the method has no such setting.
	Lacking []string
	// Err says why there is no board, or why its trials stopped.
	Err error
	// Detail is nil until a candidate is picked, and again once that leaves the board.
	Detail *Detail
	// Winner is nil until one is asked for, and again once the choice changes.
	Winner *Winner
}

// Winner is the outcome of [Save].
type Winner struct {
	// Name describes the fit, and File is where it goes.
	Name, File string
	// Notices are those of the saved model that the view's Preview lacks.
	Notices []string
	// Occupied says that File holds another model, so nothing was saved.
	Occupied bool
	// Pending holds until it is saved, or Err says why it was not.
	Pending bool
	Err     error
}

// Busy reports whether any work is under way.
func (v View) Busy() bool {
	return v.Loading || v.Running || v.Detail != nil && v.Detail.Pending || v.Winner != nil && v.Winner.Pending
}

// count returns the progress that a board shows.
func count(board *sweep.Board) sweep.Progress {
	p := sweep.Progress{Total: len(board.Entries) * board.Search.Folds}
	for _, e := range board.Entries {
		p.Done += e.Folds
	}
	return p
}
