package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// layout says which cells of a record belong to which column.
type layout struct {
	header record  // It has no cells if the file has no header.
	fields []field // The columns that are kept.
	unused []int   // Positions with neither a name nor, in the first rows, a value.
	width  int     // The number of cells that a row must have.
}

type field struct {
	position int
	name     string
	repeats  string // The name in the file, if several columns have it.
}

// newLayout lays out the columns of a table from its header, which may have no
// cells, and its first data rows.
func newLayout(header record, rows []record) layout {
	l := layout{header: header}
	filled := func(position int) bool {
		return slices.ContainsFunc(rows, func(r record) bool {
			return position < len(r.cells) && r.cells[position] != ""
		})
	}
	if header.cells == nil {
		for position := range rows[0].cells {
			if filled(position) {
				l.width = position + 1
			}
		}
		for position := range l.width {
			l.fields = append(l.fields, field{position: position, name: positionName(position)})
		}
		return l
	}
	for position, cell := range header.cells {
		name := headerName(cell)
		switch {
		case name == "" && !filled(position):
			l.unused = append(l.unused, position)
			continue
		case name == "" && l.fields == nil:
			continue // Row labels, as pandas and R write them.
		case name == "":
			name = positionName(position)
		}
		l.fields = append(l.fields, field{position: position, name: name})
		l.width = position + 1
	}
	numberRepeats(l.fields)
	return l
}

func positionName(position int) string { return "column " + strconv.Itoa(position+1) }

// headerName returns the name in a header cell. pandas calls a column that it
// read without a name "Unnamed: 0", and writes that back.
func headerName(cell string) string {
	if position, ok := strings.CutPrefix(cell, "Unnamed: "); ok && allDigits(position) {
		return ""
	}
	return strings.Join(strings.Fields(unescapeFormula(cell)), " ")
}

// numberRepeats renames the columns that share a name x to x#1, x#2 and so on,
// so that asking for x is an error rather than a silent choice.
func numberRepeats(fields []field) {
	count := make(map[string]int, len(fields))
	for _, f := range fields {
		count[f.name]++
	}
	last := make(map[string]int)
	for i, f := range fields {
		if count[f.name] == 1 {
			continue
		}
		fields[i].repeats = f.name
		for count[fields[i].name] > 0 {
			last[f.name]++
			fields[i].name = f.name + "#" + strconv.Itoa(last[f.name])
		}
	}
}

// check returns an error if the cells of a data row do not line up with the columns.
func (l *layout) check(r record) error {
	model := "the header"
	if l.header.cells == nil {
		model = "the first row"
	}
	if len(r.cells) < l.width {
		return fmt.Errorf("line %d has %d of the %d cells that %s has (it starts with %.40q); "+
			"complete the row or remove it", r.line, len(r.cells), l.width, model, r.cells[0])
	}
	if n := r.extent(); n > l.width {
		return fmt.Errorf("line %d has %d cells, but %s has %d; "+
			"name every column, and put quotes around any cell that holds the separator", r.line, n, model, l.width)
	}
	for _, position := range l.unused {
		if position < l.width && r.cells[position] != "" {
			return fmt.Errorf("line %d has %.40q in column %d, which has no name", r.line, r.cells[position], position+1)
		}
	}
	return nil
}

// repeatsHeader reports whether r is the header again, as in files joined end to end.
func (l *layout) repeatsHeader(r record) bool {
	return len(l.fields) > 1 && slices.Equal(r.cells, l.header.cells)
}

// isTotal reports whether r starts as a spreadsheet's row of totals does.
func isTotal(r record) bool {
	label := strings.TrimSuffix(r.cells[0], ":")
	return slices.ContainsFunc([]string{"total", "totals", "grand total", "sum"}, func(name string) bool {
		return len(label) == len(name) && strings.EqualFold(label, name)
	})
}
