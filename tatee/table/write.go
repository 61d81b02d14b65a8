package table

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/internal/atomicfile"
)

// WriteCSV writes the table as comma-separated UTF-8 with a header. Numbers
// read back exactly, and missing cells are empty. A name or label that a
// spreadsheet would run as a formula gets a leading apostrophe, which [Read]
// removes. A cell from [ReadVerbatim] is otherwise written as it was typed.
func (t *Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	cells := make([]string, len(t.columns))
	for i, c := range t.columns {
		cells[i] = escapeFormula(c.name)
	}
	if err := out.Write(cells); err != nil {
		return err
	}
	for row := range t.Rows() {
		for i := range t.columns {
			cells[i] = t.columns[i].cell(row)
		}
		if slices.Max(cells) == "" {
			cells[0] = "NA" // Readers skip a row of empty cells.
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (c Column) cell(row int) string {
	if c.typed != nil && c.typed[row] != "" {
		if math.IsNaN(c.numbers[row]) {
			return escapeFormula(c.typed[row])
		}
		return c.typed[row] // a number, such as -1,5, is no formula
	}
	if c.code(row) == noWord {
		return c.Text(row)
	}
	return escapeFormula(c.Text(row))
}

// Save writes the table to a file whose name ends in .csv, as [Table.WriteCSV] does. It
// replaces a file only once the new one is whole, and never the one that the table was read from.
func (t *Table) Save(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".csv") {
		return fmt.Errorf("cannot save %s: a table is saved as CSV, so the name must end in .csv", path)
	}
	if existing, err := os.Stat(path); err == nil {
		for _, c := range t.columns {
			if source, err := os.Stat(c.origin.file()); err == nil && os.SameFile(existing, source) {
				return fmt.Errorf("%s is the file that the table was read from, and would be overwritten; name another", path)
			}
		}
	}
	return atomicfile.Write(path, t.WriteCSV)
}

// startsFormula reports whether a spreadsheet would evaluate the text.
func startsFormula(text string) bool {
	text = strings.TrimLeft(text, " \t\r\n")
	if text == "" || strings.IndexByte("=+-@", text[0]) < 0 {
		return false
	}
	_, number := parsePlain(text)
	return !number
}

func escapeFormula(text string) string {
	if startsFormula(text) {
		return "'" + text
	}
	return text
}

func unescapeFormula(cell string) string {
	if text, ok := strings.CutPrefix(cell, "'"); ok && startsFormula(text) {
		return text
	}
	return cell
}
