package kernel

import (
	"os"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/tatee-go/tatee/kernel/grid"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// GridSearch displays widgets for a grid search, with a heat map and a
// leaderboard that fill in as its trials finish. It returns when the user presses
// Done or interrupts the kernel, and leaves the results in the notebook.
//
// Where widgets cannot work, it runs the grid of opt.Choice and displays the
// result, with the winner's loss curves and diagrams.
//
// It returns the last board, which is nil if the choice made no search. Errors
// are displayed in place. They end the cell, as in [Check], only where no one can
// put them right: if the store cannot be opened, or there are no widgets.
func GridSearch(opt grid.Options) *sweep.Board {
	session := Must(grid.Open(opt))
	ctx, place := Context(), newBlock()
	if kernelID := os.Getenv(protocol.GONB_JUPYTER_KERNEL_ID_ENV); kernelID != "" { // nbconvert has no server
		link := newGridLink(session.Sources(), session.LastChoice(), newPulseBlock())
		place.html(render("grid", gridPage{kernelID, link.address}))
		if view, answered := link.serve(ctx, session); answered {
			place.html(textHTML("The widgets are closed. Run the cell again to go on from these results."))
			if view.Winner != nil && view.Winner.Occupied {
				view.Winner = nil // its question can no longer be answered
			}
			newGridDisplay(newBlock, false).show(view)
			return view.Board
		}
	}
	if ctx.Err() != nil {
		place.html("")
		return nil
	}
	place.html(textHTML("Widgets cannot work here, so this is the starting grid."))
	view := session.Unattended(ctx, newGridDisplay(newBlock, false).show)
	Check(view.Err)
	return view.Board
}

// gridPage tells the page's script where to find its cell.
type gridPage struct{ KernelID, Address string }
