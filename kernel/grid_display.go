package kernel

import (
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/kernel/grid"
	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
)

// gridDisplay draws the views of a grid search, each part in a block of its own.
type gridDisplay struct {
	// live gives the heat map a button over each cell.
	live bool

	status, heatMap, leaders, caption, losses, diagrams block

	shown      grid.View
	statusHTML string
}

func newGridDisplay(next func() block, live bool) *gridDisplay {
	d := &gridDisplay{live: live}
	for _, b := range []*block{&d.status, &d.heatMap, &d.leaders, &d.caption, &d.losses, &d.diagrams} {
		*b = next()
		b.html("") // fixes their order
	}
	return d
}

// show draws the parts of v that have changed. The status comes last, so what it says is already there to see.
func (d *gridDisplay) show(v grid.View) {
	old := d.shown
	d.shown = v
	if v.Board != old.Board || v.Detail != old.Detail {
		d.drawBoard(v)
	}
	if v.Detail != old.Detail {
		d.drawDetail(v.Detail)
	}
	if markup := statusHTML(v); markup != d.statusHTML {
		d.statusHTML = markup
		d.status.html(markup)
	}
}

func (d *gridDisplay) drawBoard(v grid.View) {
	if v.Board == nil {
		d.heatMap.html("")
		d.leaders.html("")
		return
	}
	if !d.live {
		d.heatMap.figureOrError(plotting.HeatMap(v.Board))
	} else {
		d.heatMap.html(mapHTML(v))
	}
	d.leaders.html(leadersHTML(v.Board))
}

func (d *gridDisplay) drawDetail(detail *grid.Detail) {
	d.caption.html(captionHTML(detail))
	if detail == nil || len(detail.Losses) == 0 {
		d.losses.html("")
	} else {
		d.losses.figureOrError(plotting.Losses(detail.Losses, 0))
	}
	switch {
	case detail == nil || detail.Pending:
		d.diagrams.html("")
	case detail.Err != nil:
		d.diagrams.html(textHTML(fmt.Sprintf("There are no diagrams: %v.", detail.Err)))
	default:
		d.diagrams.figureOrError(plotting.Diagrams(detail.Control, detail.Treated))
	}
}

// pickableMap is a heat map with a button over each cell.
type pickableMap struct {
	Image inlineImage
	Cells []pickableCell
}

type pickableCell struct {
	Name, Values string
	Picked       bool
	// These are percentages of the image.
	Left, Top, Width, Height float32
}

func mapHTML(v grid.View) string {
	image, err := inline(plotting.HeatMap(v.Board), "A heat map of the grid")
	if err != nil {
		return errorHTML(err)
	}
	m := pickableMap{Image: image}
	for _, a := range plotting.HeatMapAreas(v.Board) {
		m.Cells = append(m.Cells, pickableCell{
			wording.Candidate(v.Board.Search, a.Entry.Candidate), asJSON(a.Entry.Values),
			v.Detail != nil && slices.Equal(v.Detail.Values, a.Entry.Values),
			float32(100 * a.Left), float32(100 * a.Top), float32(100 * a.Width), float32(100 * a.Height),
		})
	}
	return render("map", m)
}
