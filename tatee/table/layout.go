package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// layoutRows is how many records are searched for the separator and the header.
const layoutRows = 50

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

// findLayout finds the header, if any, among the first records of a file, and
// returns the data rows that follow it.
func findLayout(head []record) (layout, []record) {
	var l layout
	top := tableTop(head[:min(len(head), layoutRows)])
	rows := head[top:]
	if isHeader(head[top]) {
		l.header, rows = head[top], rows[1:]
	}

	filled := func(position int) bool {
		return slices.ContainsFunc(rows, func(r record) bool {
			return position < len(r.cells) && r.cells[position] != ""
		})
	}
	named := false
	for position := range head[top].cells {
		name := ""
		if l.header.cells != nil {
			name = headerName(l.header.cells[position])
		}
		switch {
		case name == "" && !filled(position):
			l.unused = append(l.unused, position)
			continue
		case name == "" && l.header.cells != nil && !named:
			continue // Row labels, as pandas and R write them.
		case name == "":
			name = "column " + strconv.Itoa(position+1)
		}
		named = true
		l.fields = append(l.fields, field{position: position, name: name})
		l.width = position + 1
	}
	numberRepeats(l.fields)
	return l, rows
}

// tableTop returns the index of the first record below any title. That is the
// first to be all numbers or as wide as most, unless it has numbers and the
// record above it, though too narrow, may be meant as its header.
func tableTop(head []record) int {
	var extents []int
	for _, r := range head {
		if len(r.cells) > 1 || extents != nil {
			extents = append(extents, max(r.extent(), min(2, len(r.cells))))
		}
	}
	width, _ := commonest(extents)
	comment := func(r record) bool {
		return strings.HasPrefix(r.cells[0], "# ") || r.cells[0] == "#" && r.extent() == 1
	}
	for i, r := range head {
		numbers, words := r.census()
		if words > 0 && r.extent() < width || comment(r) && r.extent() != width {
			continue
		}
		if i > 0 && numbers > 0 && !comment(head[i-1]) && (words == 0 && !isHeader(r) || head[i-1].extent() > 1) {
			return i - 1
		}
		if i+1 < len(head) && comment(r) && isHeader(head[i+1]) {
			if numbers, _ := head[i+1].census(); numbers == 0 {
				continue
			}
		}
		return i
	}
	return 0
}

// isHeader reports whether a record at the top of a table holds names: it has
// a word, or is the ",0,1,2" that pandas writes above unnamed columns.
func isHeader(r record) bool {
	_, words := r.census()
	return words > 0 || len(r.cells) > 2 && r.cells[0] == "" && counting(r.cells[1:])
}

// counting reports whether the cells are 0, 1, 2 and so on.
func counting(cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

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
