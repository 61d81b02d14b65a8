package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// layoutRows is how many records are searched for the separator and the header.
const layoutRows = 50

// headerRule divides the top of a table, below any title, into the header and
// the data rows. The header has no cells if there is none.
type headerRule func(top []record) (header record, rows []record, err error)

// requiredHeader is the rule for tables: the first record names the columns.
func requiredHeader(top []record) (record, []record, error) {
	if _, words := top[0].census(); words == 0 && !pandasHeader(top[0]) {
		return record{}, nil, fmt.Errorf("line %d holds numbers, not names; add a header that names the columns", top[0].line)
	}
	if len(top) > 1 && unitsRow(top[1]) {
		return top[0], top[2:], nil
	}
	return top[0], top[1:], nil
}

// optionalHeader is the rule for matrices. A first record with both words and
// numbers is a data row with a bad cell, not a header.
func optionalHeader(top []record) (record, []record, error) {
	first, rest := top[0], top[1:]
	if numbers, words := first.census(); words > 0 && numbers == 0 || pandasHeader(first) {
		return requiredHeader(top)
	}
	// pandas names columns 0, 1, 2 and writes its values as 0.0, 1.0, 2.0.
	const enough = 10
	hasInteger := func(r record) bool { return slices.ContainsFunc(r.cells, allDigits) }
	if counting(first.cells) && len(rest) >= enough && !slices.ContainsFunc(rest, hasInteger) {
		return record{}, nil, fmt.Errorf("line %d (0, 1, ...) could be a header or a row of values; "+
			"remove it if it is a header, or write its 0 as 0.0", first.line)
	}
	return record{}, top, nil
}

// skipTitle drops the titles and comments from the first records of a file. A
// title has words and is narrower than most records.
func skipTitle(head []record) []record {
	first := head[:min(len(head), layoutRows)]
	var extents []int
	for _, r := range first {
		if len(r.cells) > 1 || extents != nil {
			extents = append(extents, max(r.extent(), min(2, len(r.cells))))
		}
	}
	width, _ := commonest(extents)
	comment := func(r record) bool {
		return strings.HasPrefix(r.cells[0], "# ") || r.cells[0] == "#" && r.extent() != width
	}

	for i, r := range first {
		numbers, words := r.census()
		if comment(r) || words > 0 && r.extent() < width {
			continue
		}
		if i == 0 || numbers == 0 || pandasHeader(r) {
			return head[i:]
		}
		// This looks like data, so the record above may be its header. If that
		// has too few names, an error is better than a lost row.
		above := first[i-1]
		if comment(above) && above.extent() != width || words > 0 && above.extent() == 1 {
			return head[i:]
		}
		return head[i-1:]
	}
	return head
}

// pandasHeader reports whether r is the ",0,1,2" that pandas writes above an
// index and unnamed columns.
func pandasHeader(r record) bool { return r.cells[0] == "" && counting(r.cells[1:]) }

// counting reports whether the cells are 0, 1 and so on.
func counting(cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return len(cells) > 1
}

// unitsRow reports whether r holds only units in brackets, such as (kg), signs such as $ and %, dashes and blanks.
func unitsRow(r record) bool {
	numbers, _ := r.census()
	return numbers == 0 && len(r.cells) > 1 && !slices.ContainsFunc(r.cells, func(cell string) bool {
		if cell == "" || cell == "-" || cell == "%" || utf8.RuneCountInString(cell) == 1 && isCurrency(cell) {
			return false
		}
		ends := cell[:1] + cell[len(cell)-1:]
		return ends != "()" && ends != "[]"
	})
}
