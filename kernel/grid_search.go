package kernel

import (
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
	ctx, form := Context(), newBlock()
	form.html("") // holds its place above the results

	if requests, address := connect(ctx, form, session); requests != nil {
		display := newGridDisplay(newBlock, address)
		view := session.Serve(ctx, requests, display.show)
		form.html(textHTML("The widgets are closed. Run the cell again to go on from these results."))
		display.address = ""
		display.draw(view, grid.View{})
		return view.Board
	}
	if ctx.Err() != nil {
		form.html("")
		return nil
	}
	form.html(textHTML("Widgets cannot work here, so this is the starting grid."))
	view := session.Unattended(ctx, newGridDisplay(newBlock, "").show)
	Check(view.Err)
	return view.Board
}
