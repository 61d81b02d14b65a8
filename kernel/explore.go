package kernel

import (
	"fmt"
	"html/template"
	"slices"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/tables"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee/experiments"
)

// The Explore functions draw every view beforehand, and a script in the page
// switches between them. So the cell ends at once, and its stored output still
// works with no kernel. Where scripts cannot run, the first view stays, with no controls.

// ExploreFiltration displays a filtration with a slider for its radius.
func ExploreFiltration(f *experiments.Filtration) {
	radius, picture := control{Label: "Radius", Slider: true, Start: 6}, pane{Controls: 1}
	for k := range 19 {
		r := float64(k) / 20
		radius.Options = append(radius.Options, fmt.Sprint(r))
		picture.Views = append(picture.Views, imageHTML(plotting.Filtration(f, r), fmt.Sprint("The complex at radius ", r)))
	}
	explore([]control{radius}, picture)
}

// ExploreShapes displays the representations of Figure 4 with a slider for the epoch.
func ExploreShapes(s *experiments.Shapes) {
	epoch, picture := control{Label: "Epoch", Slider: true}, pane{Controls: 1}
	for k := range s.Runs[0].Epochs {
		epoch.Options = append(epoch.Options, fmt.Sprint(k))
		picture.Views = append(picture.Views, imageHTML(plotting.ShapesAt(s, k), fmt.Sprint("The representations after epoch ", k)))
	}
	explore([]control{epoch}, picture)
}

// ExploreDiamonds displays one data set's gains and one noise cell's numbers, with a menu for each.
func ExploreDiamonds(d *experiments.Diamonds) {
	data, cells := control{Label: "Data", Options: d.Errors.Data}, control{Label: "Noise"}
	for _, cell := range d.Cells {
		cells.Options = append(cells.Options, wording.Noise(cell))
	}
	numbers, gains := pane{Controls: 2}, pane{Controls: 2}
	all := d.CellTable()
	for k, row := range tables.Text(all, "\n") {
		numbers.Views = append(numbers.Views, template.HTML(Table{all.Header, [][]string{row}}.HTML()))
		gains.Views = append(gains.Views, template.HTML(render("diamond", newDiamondView(d, k/len(d.Cells), k%len(d.Cells)))))
	}
	explore([]control{data, cells}, numbers, gains)
}

// diamondView lays out one data set's gains as in the figure, with a column for each α and a row for each β.
type diamondView struct {
	Title  string
	Alphas []float64
	Rows   []diamondRow
}

type diamondRow struct {
	Beta  float64
	Cells []diamondCell
}

// diamondCell is empty outside the diamond.
type diamondCell struct {
	Gain   string
	Chosen bool
}

func newDiamondView(d *experiments.Diamonds, data, chosen int) diamondView {
	var alphas, betas []float64
	for _, cell := range d.Cells {
		alphas, betas = append(alphas, cell.Alpha), append(betas, cell.Beta)
	}
	distinct := func(values []float64) []float64 { return slices.Compact(slices.Sorted(slices.Values(values))) }
	v := diamondView{Title: fmt.Sprintf("%s on %s, in each cell", d.Quantity(), d.Errors.Data[data]), Alphas: distinct(alphas)}
	for _, beta := range slices.Backward(distinct(betas)) {
		row := diamondRow{beta, make([]diamondCell, len(v.Alphas))}
		for c, cell := range d.Cells {
			if cell.Beta == beta {
				row.Cells[slices.Index(v.Alphas, cell.Alpha)] = diamondCell{wording.Significant(d.Gains[data][c].Value), c == chosen}
			}
		}
		v.Rows = append(v.Rows, row)
	}
	return v
}

// control is a menu, or a slider over the same choices.
type control struct {
	Label   string
	Options []string
	Slider  bool
	Start   int
}

// pane has a view for each setting of the first few Controls, the last of which varies fastest.
type pane struct {
	Controls int
	Views    []template.HTML
}

type explorer struct {
	Controls []control
	Panes    []pane
}

// First returns the view with which a pane starts.
func (e explorer) First(p pane) template.HTML {
	view := 0
	for _, c := range e.Controls[:p.Controls] {
		view = view*len(c.Options) + c.Start
	}
	return p.Views[view]
}

func explore(controls []control, panes ...pane) {
	newBlock().html(render("explorer", explorer{controls, panes}))
}

func imageHTML(figure *plotting.Figure, description string) template.HTML {
	image, err := inline(figure, description)
	if err != nil {
		return template.HTML(errorHTML(err))
	}
	return template.HTML(render("image", image))
}
