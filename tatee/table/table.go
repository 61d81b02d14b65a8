package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Table is a set of named columns of equal length.
type Table struct {
	columns []Column
	byFold  map[string][]int // The columns that each folded name could mean, in order.
}

func tableOf(columns []Column) *Table {
	byFold := make(map[string][]int, len(columns))
	for i, c := range columns {
		key := Fold(c.name)
		byFold[key] = append(byFold[key], i)
		if c.repeats != "" {
			key = Fold(c.repeats)
			byFold[key] = append(byFold[key], i)
		}
	}
	return &Table{columns: columns, byFold: byFold}
}

// New returns a table of the given columns, which must have equal lengths and
// distinct names that are not blank.
func New(columns ...Column) (*Table, error) {
	seen := make(map[string]bool, len(columns))
	for i, c := range columns {
		switch {
		case strings.TrimSpace(c.name) == "":
			return nil, fmt.Errorf("column %d has no name", i+1)
		case seen[c.name]:
			return nil, fmt.Errorf("two columns are named %q", c.name)
		case c.Len() != columns[0].Len():
			return nil, fmt.Errorf("column %q has %d rows, but column %q has %d",
				c.name, c.Len(), columns[0].name, columns[0].Len())
		}
		seen[c.name] = true
	}
	return tableOf(slices.Clone(columns)), nil
}

// Rows returns the number of rows.
func (t *Table) Rows() int {
	if len(t.columns) == 0 {
		return 0
	}
	return t.columns[0].Len()
}

// Names returns the names of the columns, in order.
func (t *Table) Names() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return names
}

// Columns returns the columns, in order.
func (t *Table) Columns() []Column { return slices.Clone(t.columns) }

// Column returns the column with exactly this name or, failing that, the only
// one whose name has the same [Fold]. The error lists the names there are.
func (t *Table) Column(name string) (Column, error) {
	matches := t.byFold[Fold(name)]
	for _, i := range matches {
		if t.columns[i].name == name {
			return t.columns[i], nil
		}
	}
	switch len(matches) {
	case 0:
		return Column{}, fmt.Errorf("no column is named %q; the columns are %s", name, listNames(t.columns))
	case 1:
		return t.columns[matches[0]], nil
	default:
		return Column{}, fmt.Errorf("%q could be any of the columns %s; give one of these names exactly",
			name, listNames(gather(t.columns, matches)))
	}
}

// Select returns a table of the given rows, counted from 0, in the given
// order. A row may repeat. Like an index into a slice, each must be in range.
func (t *Table) Select(rows []int) *Table {
	origins := make(map[*origin]*origin) // Columns of one file share one.
	columns := make([]Column, len(t.columns))
	for i, c := range t.columns {
		if origins[c.origin] == nil {
			origins[c.origin] = c.origin.selected(rows)
		}
		c.origin = origins[c.origin]
		c.numbers = gather(c.numbers, rows)
		if c.codes != nil {
			c.codes = gather(c.codes, rows)
		}
		if c.typed != nil {
			c.typed = gather(c.typed, rows)
		}
		columns[i] = c
	}
	return &Table{columns: columns, byFold: t.byFold}
}

func gather[T any](values []T, rows []int) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

func listNames(columns []Column) string {
	const most = 100
	var names []string
	for _, c := range columns[:min(most, len(columns))] {
		names = append(names, strconv.Quote(c.name))
	}
	list := strings.Join(names, ", ")
	if len(columns) > most {
		list += fmt.Sprintf(" and %d more", len(columns)-most)
	}
	return list
}
