package plotting

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// HeatMap draws the board of a grid search over its first two axes that have several
// values. Where further axes vary, a cell shows its best candidate. The number in
// a cell is the score less that of a constant effect, and darker is better.
// A candidate that awaits a fold has neither number nor colour.
// A value that a random search drew from a range has no cell, and is left out.
func HeatMap(board *sweep.Board) *Figure {
	figure, _ := heatMap(board)
	return figure
}

// Area is where a heat map shows an entry. Its measures are shares of the
// figure's width and height, from the top left corner.
type Area struct {
	Entry                    sweep.Entry
	Left, Top, Width, Height float64
}

// HeatMapAreas returns the cells of the board's [HeatMap], so that a page can tell which one a reader points at.
func HeatMapAreas(board *sweep.Board) (areas []Area) {
	figure, cells := heatMap(board)
	cells.visit = func(e sweep.Entry, r vg.Rectangle) {
		w, h := figure.Width, figure.Height
		areas = append(areas, Area{e, float64(r.Min.X / w), float64(1 - r.Max.Y/h), float64(r.Size().X / w), float64(r.Size().Y / h)})
	}
	figure.draw(draw.NewCanvas(new(recorder.Canvas), figure.Width, figure.Height))
	return areas
}

func heatMap(board *sweep.Board) (*Figure, *heatCells) {
	across, up, others := heatAxes(board.Search.Axes)
	cells := &heatCells{score: board.Score, scale: emptySpan(), precision: wording.PrecisionOfBoard(board)}
	for _, e := range board.Entries { // best first
		x, y := across.place(e), up.place(e)
		if x < 0 || y < 0 {
			continue
		}
		k := slices.IndexFunc(cells.all, func(c heatCell) bool { return c.x == x && c.y == y })
		if k < 0 {
			k, cells.all = len(cells.all), append(cells.all, heatCell{x: x, y: y, best: e})
			if excess := settled(e, board.Score); drawable(excess) {
				cells.scale.include(excess)
			}
		}
		cell := &cells.all[k]
		cell.failed = cell.failed || e.Status == sweep.Failed
		cell.unfinished = cell.unfinished || e.Status.Unfinished()
	}

	legend := []Key{{"waiting", swatch(blank)}, {"unfinished", unfinishedMark}, {"failed", failedMark}}
	if scale := &cells.scale; scale.lo <= scale.hi {
		// The colours span at least the leader's standard error, so that near ties look alike.
		if noise := board.Entries[0].Standing(board.Score).StandardError; drawable(noise) {
			scale.include(scale.lo + noise)
		}
		number := cells.precision.Number
		legend = append([]Key{{number(scale.lo) + " (best)", swatch(heat(1))}, {number(scale.hi), swatch(heat(0))}}, legend...)
	}

	panel := newPanel(wording.Score(board.Score)+" minus that of a constant effect", across.Name, up.Name)
	panel.Add(cells)
	across.apply(&panel.X)
	up.apply(&panel.Y)
	figure := &Figure{
		Panels: [][]*plot.Plot{{panel}},
		Legend: legend,
		Width:  max(5.4*vg.Inch, 80+52*vg.Length(len(across.Values))),
	}
	if len(others) > 0 {
		figure.Note = fitted("Each cell shows its best "+wording.List(others), figure.Width-2*margin)
	}
	figure.Height = 76 + 32*vg.Length(len(up.Values)) + figure.captionHeight()
	return figure, cells
}

// settled returns an entry's score less a constant's, or NaN while it awaits a fold.
// Folds differ by more than candidates do, so a score on some cannot be set beside one on all.
func settled(e sweep.Entry, score sweep.Score) float64 {
	if e.Status.Unfinished() {
		return math.NaN()
	}
	return e.Standing(score).Excess
}

// heatAxis is an axis of a search, with its index there, which is -1 if the search has too few.
type heatAxis struct {
	sweep.Axis
	index int
}

// heatAxes chooses the axes to draw, and names the others that vary.
func heatAxes(axes []sweep.Axis) (across, up heatAxis, others []string) {
	var varying, fixed []heatAxis
	for k, a := range axes {
		if len(a.Values) < 2 {
			fixed = append(fixed, heatAxis{a, k})
		} else if varying = append(varying, heatAxis{a, k}); len(varying) > 2 {
			others = append(others, a.Name)
		}
	}
	none := heatAxis{sweep.Axis{Values: []string{""}}, -1}
	chosen := slices.Concat(varying, fixed, []heatAxis{none, none})
	if chosen[1].index >= 0 && chosen[1].index < chosen[0].index {
		return chosen[1], chosen[0], others
	}
	return chosen[0], chosen[1], others
}

func (a heatAxis) place(e sweep.Entry) int {
	if a.index < 0 {
		return 0
	}
	return slices.Index(a.Values, e.Values[a.index])
}

func (a heatAxis) apply(axis *plot.Axis) {
	var ticks plot.ConstantTicks
	for k, v := range a.Values {
		ticks = append(ticks, plot.Tick{Value: float64(k), Label: fitted(v, 48)})
	}
	labelTiles(axis, ticks)
}

var (
	blank          = tint(grey, 0.1)
	unfinishedMark = scatter(nil, ink, 2.5, draw.RingGlyph{})
	failedMark     = scatter(nil, ink, 3, draw.CrossGlyph{})
)

type heatCell struct {
	x, y int
	best sweep.Entry
	// These hold if they do for any of the cell's candidates.
	failed, unfinished bool
}

// heatCells is the plotter of a heat map.
type heatCells struct {
	all       []heatCell
	score     sweep.Score
	scale     span
	precision wording.Precision
	visit     func(sweep.Entry, vg.Rectangle) // if not nil, is told where each cell is drawn
}

func (h *heatCells) Plot(c draw.Canvas, p *plot.Plot) {
	const inset = 7
	for _, cell := range h.all {
		fill, label := blank, ""
		if excess := settled(cell.best, h.score); drawable(excess) {
			fill, label = heat(1), h.precision.Number(excess)
			if h.scale.hi > h.scale.lo {
				fill = heat((h.scale.hi - excess) / (h.scale.hi - h.scale.lo))
			}
		} else if cell.best.Status == sweep.Failed {
			fill, label = tint(vermilion, 0.35), "failed"
		}
		box := tile{float64(cell.x), float64(cell.y), fill, label}.draw(c, p)
		if h.visit != nil {
			h.visit(cell.best, box)
		}
		if cell.unfinished && cell.best.Status != sweep.Waiting {
			c.DrawGlyph(unfinishedMark.GlyphStyle, vg.Point{X: box.Min.X + inset, Y: box.Max.Y - inset})
		}
		if cell.failed {
			c.DrawGlyph(failedMark.GlyphStyle, vg.Point{X: box.Max.X - inset, Y: box.Max.Y - inset})
		}
	}
}
