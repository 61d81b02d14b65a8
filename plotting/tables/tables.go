// Package tables writes the tables of package experiments as text, CSV, LaTeX and Markdown.
package tables

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee/experiments"
	"github.com/tatee-go/tatee/tatee/table"
)

// Lines returns what a cell shows: its text or our number, then any interval, then any number from the paper.
func Lines(c experiments.Cell) []string {
	if c.Ours == nil {
		return []string{c.Text}
	}
	number := wording.Significant
	lines := []string{number(c.Ours.Value)}
	if c.Ours.HasInterval {
		lines = append(lines, fmt.Sprintf("[%s, %s]", number(c.Ours.Lower), number(c.Ours.Upper)))
	}
	if c.Paper != nil {
		lines = append(lines, "paper: "+number(*c.Paper))
	}
	return lines
}

// Caption returns a table's title, and then its [Notes].
func Caption(t experiments.Table) string { return t.Title + ". " + Notes(t) }

// Notes returns how to read a table, and its stamp.
func Notes(t experiments.Table) string {
	parts := []string{t.Note, t.Stamp.String()}
	if slices.ContainsFunc(slices.Concat(t.Rows...), func(c experiments.Cell) bool { return c.Ours != nil && c.Ours.HasInterval }) {
		parts = slices.Insert(parts, 1, "Brackets hold 95% bootstrap intervals over trials.")
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

// WriteCSV writes the numbers in full. The ends of intervals and the paper's
// numbers have columns of their own, and the last column holds the stamp.
func WriteCSV(w io.Writer, t experiments.Table) error {
	var columns []table.Column
	for j, name := range t.Header {
		var texts []string
		var numbers [4][]float64
		for _, row := range t.Rows {
			texts = append(texts, row[j].Text)
			for k, v := range numbersOf(row[j]) {
				numbers[k] = append(numbers[k], v)
			}
		}
		for k, suffix := range []string{"", ", lower", ", upper", ", paper"} {
			if slices.ContainsFunc(numbers[k], func(v float64) bool { return !math.IsNaN(v) }) {
				columns = append(columns, table.Numbers(name+suffix, numbers[k]))
			} else if k == 0 {
				columns = append(columns, table.Labels(name, texts))
			}
		}
	}
	sheet, err := table.New(append(columns, table.Labels("run", slices.Repeat([]string{t.Stamp.String()}, len(t.Rows))))...)
	if err != nil {
		return err
	}
	return sheet.WriteCSV(w)
}

// numbersOf returns our number, its interval and the paper's, with NaN for what is absent.
func numbersOf(c experiments.Cell) [4]float64 {
	numbers := [4]float64{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	if c.Ours != nil {
		if numbers[0] = c.Ours.Value; c.Ours.HasInterval {
			numbers[1], numbers[2] = c.Ours.Lower, c.Ours.Upper
		}
	}
	if c.Paper != nil {
		numbers[3] = *c.Paper
	}
	return numbers
}

// WriteMarkdown writes the title, the table and its notes.
func WriteMarkdown(w io.Writer, t experiments.Table) error {
	rows := [][]string{t.Header, slices.Repeat([]string{"---"}, len(t.Header))}
	var b strings.Builder
	for _, row := range append(rows, Text(t, " ")...) {
		fmt.Fprintf(&b, "| %s |\n", strings.Join(row, " | "))
	}
	_, err := fmt.Fprintf(w, "**%s**\n\n%s\n%s\n", t.Title, b.String(), Notes(t))
	return err
}

// Text returns the rows as text, with a separator between the lines of a cell.
func Text(t experiments.Table, separator string) (rows [][]string) {
	for _, row := range t.Rows {
		var cells []string
		for _, c := range row {
			cells = append(cells, strings.Join(Lines(c), separator))
		}
		rows = append(rows, cells)
	}
	return rows
}
