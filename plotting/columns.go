package plotting

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tatee-go/tatee/tatee/table"
)

// measure is a column of numbers or dates, to go along an axis.
type measure struct {
	name   string
	values []float64
	dates  bool
}

func measureOf(c table.Column) (measure, error) {
	if c.HasDates() {
		dates, err := c.Dates(table.UnknownOrder)
		return measure{c.Name(), dates.Days, true}, err
	}
	values, err := c.Floats()
	return measure{c.Name(), values, false}, err
}

// label names an axis after the column, and makes it show s.
func (m measure) label(axis *plot.Axis, s span) {
	axis.Label.Text = fitted(m.name, 2.5*vg.Inch)
	if s.apply(axis); m.dates {
		axis.Tick.Marker = plot.TickerFunc(dateTicks)
	}
}

// dateTicks marks three evenly spaced days, or times if the range is short.
func dateTicks(lo, hi float64) (ticks []plot.Tick) {
	for _, share := range []float64{0.1, 0.5, 0.9} {
		v := lo + share*(hi-lo)
		if hi-lo > 5 {
			v = math.Round(v)
		}
		ticks = append(ticks, plot.Tick{Value: v, Label: table.FormatDays(v)})
	}
	return ticks
}

func missingNote(rows int) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprintf("Rows left out for a missing or infinite value: %d", rows)
}

// Histogram draws how many rows of a table have each value of a column: in bins for
// numbers and dates, and for labels in a bar each, the commonest first.
func Histogram(t *table.Table, column string) (*Figure, error) {
	c, err := t.Column(column)
	if err != nil {
		return nil, err
	}
	if c.Kind() == table.Text && !c.HasDates() {
		return labelCounts(c), nil
	}
	m, err := measureOf(c)
	if err != nil {
		return nil, err
	}
	values := slices.DeleteFunc(slices.Clone(m.values), func(v float64) bool { return !drawable(v) })
	scale, counts := binned(values)
	bars, width := &plotter.Polygon{Color: green}, (scale.hi-scale.lo)/float64(len(counts))
	for bin, count := range counts {
		const gap = 0.04 // of a bin, on each side of its bar
		if left, right := scale.lo+(float64(bin)+gap)*width, scale.lo+(float64(bin+1)-gap)*width; count > 0 {
			bars.XYs = append(bars.XYs, plotter.XYs{{X: left}, {X: left, Y: count}, {X: right, Y: count}, {X: right}})
		}
	}
	panel := newPanel("", "", "rows")
	panel.Add(bars)
	m.label(&panel.X, scale)
	span{0, slices.Max(counts)}.apply(&panel.Y)
	return &Figure{Panels: [][]*plot.Plot{{panel}}, Note: missingNote(c.Len() - len(values)), Width: analysisWidth, Height: 3 * vg.Inch}, nil
}

// binned counts values in equal bins that cover a span: 2 ∛n of them (Rice's rule), and at most 60.
// If the values are whole numbers, every bin holds equally many of those, or the bars would make a comb.
func binned(values []float64) (scale span, counts []float64) {
	scale = emptySpan()
	scale.include(values...)
	bins := min(max(math.Ceil(2*math.Cbrt(float64(len(values)))), 1), 60)
	if len(values) > 0 && scale.hi-scale.lo < 1e6 && math.Abs(scale.lo) < 1e15 && !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		width := math.Ceil((scale.hi - scale.lo + 1) / bins)
		bins = math.Ceil((scale.hi - scale.lo + 1) / width)
		scale = span{scale.lo - 0.5, scale.lo - 0.5 + bins*width}
	} else {
		scale = scale.opened()
	}
	counts = make([]float64, int(bins))
	for _, v := range values {
		counts[int(min((v-scale.lo)/(scale.hi-scale.lo)*bins, bins-1))]++
	}
	return scale, counts
}

func labelCounts(c table.Column) *Figure {
	labels, counts := c.Counts()
	chart, shown := newRowChart(labels, MostRows, func(label string) string { return label }, "rows", c.Name())
	for k := range shown {
		chart.panel.Add(line(chart.at(float64(k), 0, float64(counts[k])), green, 10, nil))
	}
	return chart.figure(16)
}

// Scatter draws a point for each row of a table, at the numbers or dates of two columns.
// Of more than 20,000 rows it draws that many, evenly spaced.
func Scatter(t *table.Table, x, y string) (*Figure, error) {
	const mostPoints = 20_000
	var axes [2]measure
	for k, name := range []string{x, y} {
		c, err := t.Column(name)
		if err == nil {
			axes[k], err = measureOf(c)
		}
		if err != nil {
			return nil, err
		}
	}
	var points plotter.XYs
	across, up := emptySpan(), emptySpan()
	for i, v := range axes[0].values {
		if w := axes[1].values[i]; drawable(v) && drawable(w) {
			points = append(points, plotter.XY{X: v, Y: w})
			across.include(v)
			up.include(w)
		}
	}
	note := missingNote(t.Rows() - len(points))
	if all := points; len(all) > mostPoints {
		note = strings.TrimSpace(fmt.Sprintf("%d of %d rows are drawn. %s", mostPoints, len(all), note))
		points = make(plotter.XYs, mostPoints)
		for k := range points {
			points[k] = all[int64(k)*int64(len(all))/mostPoints]
		}
	}
	panel := newPanel("", "", "")
	panel.Add(scatter(points, faded(green, 0.5), 1.8, draw.CircleGlyph{}))
	axes[0].label(&panel.X, across)
	axes[1].label(&panel.Y, up)
	return &Figure{Panels: [][]*plot.Plot{{panel}}, Note: note, Width: analysisWidth, Height: 3.6 * vg.Inch}, nil
}
