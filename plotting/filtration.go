package plotting

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/tatee/experiments"
	"github.com/tatee-go/tatee/topo"
)

// Filtration draws a Vietoris-Rips complex at several radii, and then its
// persistence diagram. With no radius given, it takes the filtration's own.
func Filtration(f *experiments.Filtration, radii ...float64) *Figure {
	if len(radii) == 0 {
		radii = f.Radii
	}
	var row []*plot.Plot
	for _, r := range radii {
		var alive [2]int
		for dim, diagram := range []topo.Diagram{f.Persistence.H0, f.Persistence.H1} {
			for _, bar := range diagram {
				if bar.Birth <= 2*r && 2*r < bar.Death {
					alive[dim]++
				}
			}
		}
		panel := newPanel(fmt.Sprintf("radius %g\npieces: %d, loops: %d", r, alive[0], alive[1]), "", "")
		panel.Add(ripsComplex{points(f.Points.Data), r})
		panel.HideAxes()
		row = append(row, panel)
	}

	const never = 2.1 // above every bar of the rings
	scale := span{0, never}
	h0, _ := barPoints(f.Persistence.H0, never)
	h1, _ := barPoints(f.Persistence.H1, never)
	diagram, ceiling := newPanel("persistence\ndiagram", "birth (2 × radius)", "death"), horizontal(scale, never, grey, dotted)
	legend := []Key{{"pieces (H0)", components(nil)}, {"loops (H1)", loops(nil, vermilion)}, {"never dies", ceiling}}
	if len(radii) == 1 {
		now := min(2*radii[0], never)
		living := band(plotter.XYs{{X: 0, Y: now}, {X: now, Y: now}, {X: now, Y: never}, {X: 0, Y: never}})
		diagram.Add(living)
		legend = append(legend, Key{"alive now", living})
	}
	diagram.Add(diagonal(scale), ceiling, components(h0), loops(h1, vermilion))
	scale.apply(&diagram.X)
	scale.apply(&diagram.Y)

	row = append(row, diagram)
	columns := min(len(row), 3)
	if len(row) == 4 {
		columns = 4
	}
	for len(row)%columns != 0 {
		row = append(row, nil)
	}
	figure := &Figure{Panels: slices.Collect(slices.Chunk(row, columns)), Legend: legend, Width: min(pageWidth, 2.6*vg.Inch*vg.Length(columns))}
	return stamped(figure, (figure.Width/vg.Length(columns)+30)*vg.Length(len(figure.Panels)), f.Stamp, "")
}

// ripsComplex is a plotter that keeps its discs round, whatever the panel's shape.
type ripsComplex struct {
	points plotter.XYs
	radius float64
}

func (r ripsComplex) Plot(c draw.Canvas, _ *plot.Plot) {
	const room = 0.92 // for the largest discs that are drawn whole
	left, right, bottom, top := plotter.XYRange(r.points)
	unit := min(c.Size().X/vg.Length(right-left+2*room), c.Size().Y/vg.Length(top-bottom+2*room))
	at := func(i int) vg.Point {
		return c.Center().Add(vg.Point{X: vg.Length(r.points[i].X - (left+right)/2), Y: vg.Length(r.points[i].Y - (bottom+top)/2)}.Scale(unit))
	}
	joined := func(i, j int) bool {
		return math.Hypot(r.points[i].X-r.points[j].X, r.points[i].Y-r.points[j].Y) <= 2*r.radius
	}
	discs := func(colour color.Color, radius vg.Length) {
		for i := range r.points {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}, at(i))
		}
	}
	discs(tint(sky, 0.2), unit*vg.Length(r.radius))
	var edges [][]vg.Point
	for i := range r.points {
		for j := range i {
			if !joined(i, j) {
				continue
			}
			edges = append(edges, []vg.Point{at(i), at(j)})
			for k := range j {
				if joined(i, k) && joined(j, k) {
					c.FillPolygon(tint(sky, 0.7), []vg.Point{at(i), at(j), at(k)})
				}
			}
		}
	}
	c.StrokeLines(draw.LineStyle{Color: blue, Width: 0.4}, edges...)
	discs(ink, 1.4)
}
