package table

import (
	"cmp"
	"math"
	"slices"
)

// Row is one row of a table, as [Table.Filter] and [Table.Derive] pass it to a function.
// Naming a column that is absent, or asking for words as a number, makes those return an error.
type Row struct {
	walk  *walk
	index int
}

// walk is a pass over a table's rows. It keeps the columns that have been asked for, and the first error.
type walk struct {
	table   *Table
	columns map[string]Column
	numbers map[string][]float64
	err     error
}

// Text returns a cell as text, which is empty if the cell is missing.
func (r Row) Text(column string) string {
	c, known := r.walk.columns[column]
	if !known {
		var err error
		if c, err = r.walk.table.Column(column); err != nil {
			r.walk.err = cmp.Or(r.walk.err, err)
			return ""
		}
		r.walk.columns[column] = c
	}
	return c.Text(r.index)
}

// Number returns a cell as a number, which is NaN if the cell is missing. Every comparison with NaN but != is false.
func (r Row) Number(column string) float64 {
	values, known := r.walk.numbers[column]
	if !known {
		c, err := r.walk.table.Column(column)
		if err == nil {
			values, err = c.Floats()
		}
		if err != nil {
			r.walk.err = cmp.Or(r.walk.err, err)
			return math.NaN()
		}
		r.walk.numbers[column] = values
	}
	return values[r.index]
}

// each returns what a function makes of each row.
func each[T any](t *Table, of func(Row) T) ([]T, error) {
	w, results := &walk{table: t, columns: map[string]Column{}, numbers: map[string][]float64{}}, make([]T, t.Rows())
	for i := range results {
		if results[i] = of(Row{w, i}); w.err != nil {
			return nil, w.err
		}
	}
	return results, nil
}

// Filter returns the rows that keep accepts.
func (t *Table) Filter(keep func(Row) bool) (*Table, error) {
	kept, err := each(t, keep)
	if err != nil {
		return nil, err
	}
	var rows []int
	for i, yes := range kept {
		if yes {
			rows = append(rows, i)
		}
	}
	return t.Select(rows), nil
}

// Derive returns the table with a column of numbers, in which NaN is missing. It replaces any column of that name.
func (t *Table) Derive(name string, value func(Row) float64) (*Table, error) {
	values, err := each(t, value)
	if err != nil {
		return nil, err
	}
	return t.with(Numbers(name, values))
}

// DeriveText is Derive for a column of labels, in which a blank is missing.
func (t *Table) DeriveText(name string, label func(Row) string) (*Table, error) {
	labels, err := each(t, label)
	if err != nil {
		return nil, err
	}
	return t.with(Labels(name, labels))
}

func (t *Table) with(c Column) (*Table, error) {
	columns := t.Columns()
	if len(columns) > 0 {
		c.origin = columns[0].origin // so that an error names the row's line
	}
	if k := slices.Index(t.Names(), c.name); k >= 0 {
		columns[k] = c
	} else {
		columns = append(columns, c)
	}
	return New(columns...)
}
