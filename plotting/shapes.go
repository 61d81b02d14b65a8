package plotting

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/tatee/experiments"
	"github.com/tatee-go/tatee/topo"
)

const ownScales = "Each panel has its own scale, whose width is given."

// Shapes draws the 2-d representations of Figure 4: a row for each run, and a column for each of several epochs.
func Shapes(s *experiments.Shapes) *Figure {
	figure := &Figure{Legend: armKeys()}
	for i, run := range s.Runs {
		var row []*plot.Plot
		for _, epoch := range []int{0, 2, 5, 10, 20} {
			panel := shapePanel(run.Epochs[epoch])
			if i == 0 {
				panel.Title.Text = fmt.Sprint("epoch ", epoch)
			}
			row = append(row, panel)
		}
		row[0].Y.Label.Text = runName(run)
		figure.Panels = append(figure.Panels, row)
	}
	return stamped(figure, 7.1*vg.Inch, s.Stamp, ownScales)
}

// ShapesAt draws each run's representation after one epoch.
func ShapesAt(s *experiments.Shapes, epoch int) *Figure {
	var row []*plot.Plot
	for _, run := range s.Runs {
		panel := shapePanel(run.Epochs[min(max(epoch, 0), len(run.Epochs)-1)])
		panel.Title.Text = runName(run)
		row = append(row, panel)
	}
	return stamped(&Figure{Panels: [][]*plot.Plot{row}, Legend: armKeys(), Width: 7 * vg.Inch}, 2.2*vg.Inch, s.Stamp, "")
}

func runName(run experiments.ShapeRun) string {
	if run.Noise == 0 {
		return string(run.Method) + ", clean"
	}
	return string(run.Method) + ", noisy"
}

func shapePanel(clouds [2]topo.Cloud) *plot.Plot {
	across, up := extent(points(clouds[0].Data), points(clouds[1].Data))
	panel := newPanel("", fmt.Sprintf("%.2g wide", across.hi-across.lo), "")
	frame := swatch(tint(grey, 0.08))
	frame.XYs = []plotter.XYs{{{X: across.lo, Y: up.lo}, {X: across.hi, Y: up.lo}, {X: across.hi, Y: up.hi}, {X: across.lo, Y: up.hi}}}
	panel.Add(frame, armDots(1, clouds[1]), armDots(0, clouds[0]))
	panel.HideAxes()
	panel.X.Label.TextStyle.Font, panel.X.Label.Padding, panel.X.Padding = sans(8), 0, 0
	return panel
}

func armDots(arm int, cloud topo.Cloud) *plotter.Scatter {
	return scatter(points(cloud.Data), arms[arm].colour, 1.1, draw.CircleGlyph{})
}

func armKeys() (keys []Key) {
	for _, arm := range arms {
		keys = append(keys, Key{arm.name, scatter(nil, arm.colour, 2.5, draw.CircleGlyph{})})
	}
	return keys
}

// Warps draws the covariates, and their invertible representation without and with balancing, on one scale.
func Warps(w *experiments.Warps) *Figure {
	planes, titles := []experiments.Plane{w.Covariates}, []string{"covariates\nstandardised"}
	for _, flow := range w.Flows {
		planes, titles = append(planes, flow.Plane), append(titles, fmt.Sprintf("representation\nweight of balance %g", flow.Balance))
	}
	meshLine := func(c topo.Cloud) *plotter.Line { return line(points(c.Data), grey, 0.5, nil) }
	figure := &Figure{Panels: make([][]*plot.Plot, 1), Legend: append(armKeys(), Key{"a square mesh, and its image", meshLine(topo.Cloud{})})}
	var centres [][2]span
	var half float64
	for k, plane := range planes {
		panel := newPanel(titles[k], "first coordinate", "second coordinate")
		all := []plotter.XYs{points(plane.Arms[0].Data), points(plane.Arms[1].Data)}
		for _, c := range plane.Mesh {
			panel.Add(meshLine(c))
			all = append(all, points(c.Data))
		}
		panel.Add(armDots(1, plane.Arms[1]), armDots(0, plane.Arms[0]))
		across, up := extent(all...)
		centres, half = append(centres, [2]span{across, up}), max(half, (across.hi-across.lo)/2)
		figure.Panels[0] = append(figure.Panels[0], panel)
	}
	for k, panel := range figure.Panels[0] {
		centres[k][0].around(half).apply(&panel.X)
		centres[k][1].around(half).apply(&panel.Y)
	}
	return stamped(figure, 3.05*vg.Inch, w.Stamp, "")
}
