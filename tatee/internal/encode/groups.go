package encode

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tatee-go/tatee/tatee/table"
)

// Group is some of a study's rows, by their number in its design.
type Group struct {
	Label string
	Rows  []int
}

// Groups parts the study's rows by a column: by its levels, or by quarters if it
// is a number with more than ten values. It returns the column's own name too.
func (s *Study) Groups(data *table.Table, name string, categorical []string) (string, []Group, error) {
	column, err := data.Column(name)
	if err != nil {
		return "", nil, fmt.Errorf("the column to group by: %w", err)
	}
	if name = column.Name(); name == s.Schema.Arms.Column || name == s.Schema.Outcome.Column {
		return "", nil, fmt.Errorf("effects cannot be grouped by %q, which is the treatment or the outcome", name)
	}
	var labels []string
	var code func(row int) int // negative if missing
	dated := column.HasDates() && indexOf(categorical, name) < 0
	if !dated && (column.Kind() == table.Text || indexOf(categorical, name) >= 0) {
		var codes []int32
		codes, labels = column.Levels()
		code = func(row int) int { return int(codes[row]) }
	} else {
		values, text, err := numbersOrDates(column, dated)
		if err != nil {
			return "", nil, err
		}
		var tops []float64
		tops, labels = ranges(present(values, s.TableRows), text)
		code = func(row int) int {
			if math.IsNaN(values[row]) {
				return -1
			}
			k, _ := slices.BinarySearch(tops, values[row])
			return k
		}
	}
	groups := make([]Group, len(labels)+1)
	for k, label := range append(slices.Clip(labels), "(missing)") {
		groups[k].Label = label
	}
	for at, row := range s.TableRows {
		g := &groups[(code(row)+len(groups))%len(groups)]
		g.Rows = append(g.Rows, at)
	}
	if column.Kind() == table.Text && !dated {
		slices.SortStableFunc(groups[:len(labels)], func(a, b Group) int { return cmp.Compare(table.Fold(a.Label), table.Fold(b.Label)) })
	}
	if groups = slices.DeleteFunc(groups, func(g Group) bool { return len(g.Rows) == 0 }); len(groups) > MaxLevels {
		return "", nil, fmt.Errorf("column %q has %d levels, too many to group by; the limit is %d", name, len(groups), MaxLevels)
	}
	return name, groups, nil
}

// numbersOrDates returns a column's values, and how to write one.
func numbersOrDates(column table.Column, dated bool) (values []float64, text func(float64) string, err error) {
	if dated {
		dates, err := column.Dates(table.UnknownOrder)
		return dates.Days, table.FormatDays, err
	}
	values, err = numbers(column)
	return values, func(v float64) string { return strconv.FormatFloat(v, 'g', 7, 64) }, err
}

// ranges returns the largest value in each group, and the group's label.
func ranges(values []float64, text func(float64) string) (tops []float64, labels []string) {
	slices.Sort(values)
	if tops = slices.Compact(slices.Clone(values)); len(tops) > 10 {
		n := len(values)
		tops = slices.Compact([]float64{values[n/4], values[n/2], values[3*n/4], values[n-1]})
	}
	for _, top := range tops {
		label := text(top)
		if values[0] != top {
			label = text(values[0]) + " to " + label
		}
		labels = append(labels, label)
		next, _ := slices.BinarySearch(values, math.Nextafter(top, math.Inf(1)))
		values = values[next:]
	}
	return tops, labels
}
