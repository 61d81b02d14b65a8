package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"gonum.org/v1/gonum/stat"
)

// Text returns a cell as text, which is empty if the cell is missing. Rows count from 0.
func (c Column) Text(row int) string {
	if code := c.code(row); code != noWord {
		return c.words[code].text
	}
	if math.IsNaN(c.numbers[row]) {
		return ""
	}
	return formatNumber(c.numbers[row])
}

// Glimpse is as much of a table as a reader can take in.
type Glimpse struct {
	Names []string
	Rows  [][]string
	// Note gives the table's size and says what is shown, if that is not all of it.
	Note string
}

// Glimpse returns all the rows if there are at most 100, and otherwise the first 10, of at most so many columns.
func (t *Table) Glimpse(columns int) Glimpse {
	const mostWhole, first, longestCell = 100, 10, 60
	rows, shown := t.Rows(), t.columns[:min(columns, len(t.columns))]
	if rows > mostWhole {
		rows = first
	}
	g := Glimpse{Names: t.Names()[:len(shown)]}
	if rows < t.Rows() || len(shown) < len(t.columns) {
		g.Note = fmt.Sprintf("This is %d of %d rows, and %d of %d columns.", rows, t.Rows(), len(shown), len(t.columns))
	}
	for row := range rows {
		cells := make([]string, len(shown))
		for k, c := range shown {
			if cells[k] = c.Text(row); len([]rune(cells[k])) > longestCell {
				cells[k] = string([]rune(cells[k])[:longestCell-1]) + "…"
			}
		}
		g.Rows = append(g.Rows, cells)
	}
	return g
}

// String returns a glimpse of the table, in aligned columns.
func (t *Table) String() string {
	printable := func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}
	var text strings.Builder
	g, aligned := t.Glimpse(10), tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, cells := range append([][]string{g.Names}, g.Rows...) {
		for k, cell := range cells {
			cells[k] = strings.Map(printable, cell)
		}
		fmt.Fprintln(aligned, strings.Join(cells, "\t"))
	}
	_ = aligned.Flush() // a strings.Builder never fails
	return strings.TrimSuffix(text.String()+g.Note, "\n")
}

// Describe returns a table with a row for each column: its kind, its numbers of missing cells and of
// distinct values, and the least, median, mean and greatest of numbers or dates, or else the commonest label.
func (t *Table) Describe() *Table {
	names := []string{"column", "kind", "missing", "distinct", "least", "median", "mean", "greatest", "commonest"}
	cells := make([][]string, len(names))
	for _, c := range t.columns {
		for k, cell := range c.describe() {
			cells[k] = append(cells[k], cell)
		}
	}
	columns := make([]Column, len(names))
	for k, name := range names {
		columns[k] = Labels(name, cells[k])
	}
	return tableOf(columns)
}

func (c Column) describe() []string {
	kind, format := c.Kind().String(), func(v float64) string { return strconv.FormatFloat(v, 'g', 7, 64) }
	values, err := c.Floats()
	if c.HasDates() {
		var dates Dates
		dates, err = c.Dates(UnknownOrder)
		kind, values, format = "date", dates.Days, FormatDays
	}
	if err != nil || kind == Text.String() {
		return append([]string{c.name, kind}, c.describeLabels()...)
	}
	sorted := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	slices.Sort(sorted)
	n, quantities := len(sorted), make([]string, 5)
	if n > 0 {
		for k, v := range []float64{sorted[0], (sorted[(n-1)/2] + sorted[n/2]) / 2, stat.Mean(sorted, nil), sorted[n-1]} {
			quantities[k] = format(v)
		}
	}
	return append([]string{c.name, kind, strconv.Itoa(c.Len() - n), strconv.Itoa(len(slices.Compact(sorted)))}, quantities...)
}

func (c Column) describeLabels() []string {
	labels, counts := c.Counts()
	present, commonest := 0, ""
	for _, count := range counts {
		present += count
	}
	if len(labels) > 0 {
		commonest = fmt.Sprintf("%s (%d)", labels[0], counts[0])
	}
	return []string{strconv.Itoa(c.Len() - present), strconv.Itoa(len(labels)), "", "", "", "", commonest}
}

// Counts returns the labels of [Column.Levels], the commonest first, and how many rows have each.
func (c Column) Counts() (labels []string, counts []int) {
	codes, labels := c.Levels()
	counts, order := make([]int, len(labels)), make([]int, len(labels))
	for _, code := range codes {
		if code >= 0 {
			counts[code]++
		}
	}
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return counts[b] - counts[a] })
	return gather(labels, order), gather(counts, order)
}
