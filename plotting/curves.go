package plotting

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments"
)

// This file draws errors against noise, against balancing, and against controls.

const mediansNote = "Medians, with 95% intervals that may run off the panel."

// constantLine is the error of the best constant, across a panel of n categories.
func constantLine(n int, level float64) Key {
	return Key{string(experiments.Constant), horizontal(span{-0.4, float64(n) - 0.6}, level, grey, dashed)}
}

// NoiseCurves draws each method's root PEHE against the weight of the noise's tails, for each data set.
func NoiseCurves(c *experiments.NoiseCurves) *Figure {
	labels := []string{"no noise"}
	for _, alpha := range c.Alphas[1:] {
		labels = append(labels, fmt.Sprint(alpha))
	}
	figure := new(Figure)
	var panels []*plot.Plot
	for k, data := range c.Data {
		panel, scale := newPanel(data, "α, from light tails to heavy", c.Measures[k]), emptySpan()
		figure.Legend = nil
		for i, m := range c.Methods {
			scale.cover(c.Errors[k][i], false)
			key := Key{string(m), series{look: looks[m], xs: steps(0.07*float64(i)-0.1, len(labels)), estimates: c.Errors[k][i]}}
			switch m {
			case experiments.Constant:
				key = constantLine(len(labels), c.Errors[k][i][0].Value)
			case experiments.TATEE:
				key.Label += ", paper's preset"
			}
			figure.Legend = append(figure.Legend, key)
			panel.Add(key.Mark.(plot.Plotter))
		}
		if scale.padded(0.12).apply(&panel.Y); scale.lo > 0 && scale.hi > 8*scale.lo {
			scale.applyLog(&panel.Y)
			panel.Y.Label.Text += ", log scale"
		}
		categories(&panel.X, labels)
		panels = append(panels, panel)
	}
	figure.Panels = slices.Collect(slices.Chunk(panels, 2))
	return stamped(figure, 5.4*vg.Inch, c.Stamp, mediansNote)
}

// Balancing draws the error against the weight of balance, for each sample size, without and with an instrument.
func Balancing(b *experiments.Balancing) *Figure {
	labels := make([]string, len(b.Weights))
	for k, weight := range b.Weights {
		labels[k] = fmt.Sprint(weight)
	}
	figure := new(Figure)
	for _, curves := range b.Curves {
		var row []*plot.Plot
		var scale span
		for _, c := range curves {
			plain := series{look: looks[experiments.CFR], xs: steps(-0.06, len(labels)), estimates: c.Plain}
			staged := series{look: looks[experiments.Orthogonal], xs: steps(0.06, len(labels)), estimates: c.Orthogonal}
			constant := constantLine(len(labels), c.Constant)
			panel := newPanel(fmt.Sprintf("no instrument\n%d rows", c.Rows), "weight of balance", "")
			if c.Instrument {
				panel.Title.Text = fmt.Sprintf("an instrument\n%d rows", c.Rows)
			}
			panel.Add(constant.Mark.(plot.Plotter), plain, staged)
			categories(&panel.X, labels)
			scale.cover(slices.Concat(c.Plain, c.Orthogonal, []tatee.Estimate{{Value: c.Constant}}), false)
			row, figure.Legend = append(row, panel), []Key{{"invertible CFR", plain}, {"with an orthogonal stage", staged}, constant}
		}
		for _, panel := range row {
			span{0, 1.08 * scale.hi}.apply(&panel.Y)
		}
		row[0].Y.Label.Text = "root PEHE"
		figure.Panels = append(figure.Panels, row)
	}
	return stamped(figure, 5.6*vg.Inch, b.Stamp, mediansNote+" Errors are in standard deviations of the outcome.")
}

// Controls draws the share of error that the topological gradient saves over none, and over a shuffled one.
func Controls(c *experiments.Controls) *Figure {
	var labels []string
	for k, data := range c.Errors.Data {
		labels = append(labels, fmt.Sprintf("%s\nerror %s\nconstant %s", data, brief(c.Errors.Median[0][k]), brief(c.Errors.Median[len(c.Errors.Methods)-1][k])))
	}
	panel, scale := newPanel("What the topological gradient saves, at our defaults", "", "share of error saved"), span{}
	panel.Add(horizontal(span{-0.4, float64(len(labels)) - 0.6}, 0, grey, nil))
	figure := &Figure{Panels: [][]*plot.Plot{{panel}}, Width: 6 * vg.Inch}
	for i, m := range c.Controls {
		marks := series{look: looks[m], xs: steps(0.16*float64(i)-0.08, len(labels)), unjoined: true}
		for _, row := range c.Saved {
			marks.estimates = append(marks.estimates, row[i])
		}
		scale.cover(marks.estimates, true)
		panel.Add(marks)
		figure.Legend = append(figure.Legend, Key{"against " + string(m), marks})
	}
	scale.padded(0.1).apply(&panel.Y)
	panel.Y.Tick.Marker = relabelled(func(v float64) string { return strings.Replace(fmt.Sprintf("%.3g%%", 100*v), "-0%", "0%", 1) })
	categories(&panel.X, labels)
	return stamped(figure, 3.2*vg.Inch, c.Stamp, "Medians over paired trials under noise, with 95% intervals. "+c.Note)
}
