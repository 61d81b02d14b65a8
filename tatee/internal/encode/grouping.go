package encode

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// cells is a column with one number for each distinct value, so that repeats can be found.
type cells struct {
	table.Column
	// values has the table's numbers or dates, or else a code for each label. A missing cell is NaN.
	values []float64
	// ordered says that they are not codes.
	ordered, dates bool
}

// cellsOf reads a column as a fit would. A cell that cannot be read makes it one of labels; the error comes later.
func cellsOf(column table.Column, categorical bool) cells {
	if !categorical && column.HasDates() {
		if dates, err := column.Dates(table.UnknownOrder); err == nil {
			return cells{column, dates.Days, true, true}
		}
	}
	// Whole numbers this large may differ only in digits that a float loses.
	if values, err := column.Floats(); err == nil && !categorical && column.Kind() == table.Numeric &&
		!slices.ContainsFunc(values[:min(len(values), 100)], func(v float64) bool { return math.Abs(v) > 1e15 }) {
		return cells{Column: column, values: values, ordered: true}
	}
	codes, _ := column.Levels()
	values := make([]float64, len(codes))
	for row, code := range codes {
		values[row] = float64(code)
		if code < 0 {
			values[row] = math.NaN()
		}
	}
	return cells{Column: column, values: values}
}

// grouping parts some rows of a table by their values. A row whose cell is missing is a group of its own.
type grouping struct {
	rows []int
	// of is the group of each of rows, and sizes counts each group's rows.
	of, sizes []int
	// values has each group's value.
	values []float64
}

func groupBy(values []float64, rows []int) grouping {
	g, numbers := grouping{rows: rows, of: make([]int, len(rows))}, make(map[uint64]int, likelyGroups(values, rows))
	for k, row := range rows {
		key := math.Float64bits(values[row] + 0) // whole numbers hash faster, and the sum turns −0 into 0
		group, seen := numbers[key]
		if !seen {
			group = len(g.sizes)
			g.sizes, g.values = append(g.sizes, 0), append(g.values, values[row])
			if !math.IsNaN(values[row]) {
				numbers[key] = group
			}
		}
		g.of[k] = group
		g.sizes[group]++
	}
	return g
}

// likelyGroups is many if the first few rows all differ. Making room for that many is dearer than grouping by a few values.
func likelyGroups(values []float64, rows []int) int {
	first := gather(values, rows[:min(len(rows), 16)])
	if slices.Sort(first); len(slices.Compact(first)) < len(first) {
		return 0
	}
	return min(len(rows), 1<<14)
}

// groupByAll parts rows by their values in all the columns, of which missing ones count as equal.
// It compares 64-bit hashes, so one table of ten million rows in 400,000 has a pair of rows wrongly joined.
func groupByAll(columns [][]float64, rows []int) grouping {
	hashes := make([]uint64, len(rows))
	for _, values := range columns {
		for k, row := range rows {
			hashes[k] = mix(hashes[k] + mix(math.Float64bits(values[row])))
		}
	}
	return groupByKey(rows, func(k int) uint64 { return hashes[k] })
}

// mix is the finaliser of SplitMix64, which is one to one.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// refinedBy parts each group further by other values, of which missing ones count as equal.
func (g grouping) refinedBy(values []float64) grouping {
	type key struct {
		group int
		bits  uint64
	}
	return groupByKey(g.rows, func(k int) key { return key{g.of[k], math.Float64bits(values[g.rows[k]])} })
}

// groupByKey parts rows by the key of each place among them.
func groupByKey[Key comparable](rows []int, key func(k int) Key) grouping {
	g, numbers := grouping{rows: rows, of: make([]int, len(rows))}, make(map[Key]int, min(len(rows), 1<<14))
	for k := range rows {
		own := key(k)
		group, seen := numbers[own]
		if !seen {
			group = len(g.sizes)
			numbers[own], g.sizes = group, append(g.sizes, 0)
		}
		g.of[k] = group
		g.sizes[group]++
	}
	return g
}

// repeated counts the groups of more than one row, and their rows.
func (g grouping) repeated() (groups, rows int) {
	for _, size := range g.sizes {
		if size > 1 {
			groups, rows = groups+1, rows+size
		}
	}
	return groups, rows
}

// inOrder lists the groups that have a value, from the least.
func (g grouping) inOrder() (order []int) {
	for group, v := range g.values {
		if !math.IsNaN(v) {
			order = append(order, group)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(g.values[a], g.values[b]) })
	return order
}

// isWhole reports whether every value is a whole number.
func (g grouping) isWhole() bool {
	return !slices.ContainsFunc(g.values, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) })
}

// screeningRows returns a fixed random sample of the rows, in order. It has about 200 of the
// pairs even if each row has just one partner, so it shows which columns deserve a full look.
func screeningRows(rows []int) []int {
	share := max(4000, 20*math.Sqrt(float64(len(rows)))) / float64(len(rows))
	if share >= 1 {
		return rows
	}
	rng := rand.New(rand.NewPCG(0, 0))
	return slices.DeleteFunc(slices.Clone(rows), func(int) bool { return rng.Float64() > share })
}
