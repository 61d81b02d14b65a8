// Package traits reads a column as a person would speak of it: as a few ranges with
// round edges, or as labels. Groups and rules are made of these, so they can be said in words.
package traits

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// Kind is what the cells of a column are.
type Kind int

// The kinds.
const (
	Number Kind = iota
	Date
	Label
)

// SearchBins is the most bins, besides the rest, of a trait whose bins make a [Set].
const SearchBins = 63

// Scale parts a column's values into bins. The last is the rest: missing cells, and labels that are rare or unseen.
type Scale struct {
	Name string
	Kind Kind

	// Bin k of a number or a date starts at cuts[k-1], and ends before cuts[k].
	cuts  []cut
	order table.DateOrder
	// Each bin of a label is a level. coded says that the labels are numbers, and pooled that the rest has rare ones.
	levels        []level
	coded, pooled bool

	// contents describes the rows in each bin, and whole says that their numbers are whole.
	contents []content
	whole    bool
}

type content struct {
	rows                 int
	lowest, highest, sum float64
}

// Trait is a scale, and the bin of each of a study's rows.
type Trait struct {
	*Scale
	Bin []uint8
}

// New parts the given rows of a column into at most so many bins, and the rest.
// If it is categorical, its numbers or dates are labels.
func New(column table.Column, rows []int, categorical bool, most int) (Trait, error) {
	s := &Scale{Name: column.Name()}
	switch {
	case !categorical && column.HasDates():
		s.Kind = Date
	case categorical || column.Kind() == table.Text:
		s.Kind = Label
		return s.ofLabels(column, rows, most), nil
	}
	values, order, err := s.values(column)
	if err != nil {
		return Trait{}, err
	}
	s.order, s.cuts, s.whole = order, s.Kind.cuts(sortedSample(values, rows), most), true
	s.contents = slices.Repeat([]content{{lowest: math.Inf(1), highest: math.Inf(-1)}}, len(s.cuts)+2)
	t := Trait{s, s.binsOf(values, rows)}
	for k, row := range rows {
		c, v := &s.contents[t.Bin[k]], values[row]
		if c.rows++; math.IsNaN(v) {
			continue
		}
		c.lowest, c.highest, c.sum = min(c.lowest, v), max(c.highest, v), c.sum+v
		s.whole = s.whole && v == math.Trunc(v)
	}
	return t, nil
}

// Of returns the traits of the named columns, to search.
func Of(data *table.Table, rows []int, names, categorical []string) (all []Trait, err error) {
	for _, name := range names {
		t, err := Named(data, rows, name, categorical, SearchBins)
		if err != nil {
			return nil, err
		}
		all = append(all, t)
	}
	return all, nil
}

// Named is [New] for the column of a name. categorical lists the columns that are.
func Named(data *table.Table, rows []int, name string, categorical []string, most int) (Trait, error) {
	column, err := data.Column(name)
	if err != nil {
		return Trait{}, err
	}
	same := func(other string) bool { return table.Fold(other) == table.Fold(column.Name()) }
	return New(column, rows, slices.ContainsFunc(categorical, same), most)
}

// values returns a column's numbers, or its dates as days.
func (s *Scale) values(column table.Column) ([]float64, table.DateOrder, error) {
	if s.Kind == Date {
		dates, err := column.Dates(s.order)
		return dates.Days, dates.Order, err
	}
	values, err := column.Floats()
	if row := slices.IndexFunc(values, func(v float64) bool { return math.IsInf(v, 0) }); row >= 0 {
		err = fmt.Errorf("%s, column %q: %v is too large to use; correct the cell or leave it blank", column.Where(row), column.Name(), values[row])
	}
	return values, s.order, err
}

// Values returns the numbers, or the days, of a column that is not of labels.
func (s *Scale) Values(column table.Column) ([]float64, error) {
	values, _, err := s.values(column)
	return values, err
}

// Read returns the bin of every row of a column.
func (s *Scale) Read(column table.Column) ([]uint8, error) {
	rows := make([]int, column.Len())
	for i := range rows {
		rows[i] = i
	}
	if s.Kind == Label {
		codes, labels := column.Levels()
		return s.levelsOf(codes, labels, rows), nil
	}
	values, err := s.Values(column)
	if err != nil {
		return nil, err
	}
	return s.binsOf(values, rows), nil
}

func (s *Scale) binsOf(values []float64, rows []int) []uint8 {
	var edges [256]float64
	for k := range edges {
		if edges[k] = math.Inf(1); k < len(s.cuts) {
			edges[k] = s.cuts[k].value
		}
	}
	all, first := make([]uint8, len(rows)), uint8(int(1)<<bits.Len(uint(len(s.cuts)))/2)
	for k, row := range rows {
		v, bin := values[row], uint8(0)
		for step := first; step > 0; step /= 2 {
			var beyond uint8 // as a number, so that there is no branch to mispredict
			if v >= edges[bin+step-1] {
				beyond = 1
			}
			bin += beyond * step
		}
		if all[k] = bin; math.IsNaN(v) {
			all[k] = uint8(s.Rest())
		}
	}
	return all
}

// Bins counts the bins, with the rest.
func (s *Scale) Bins() int { return len(s.contents) }

// Rest returns the bin of missing cells, and of labels that are rare or unseen.
func (s *Scale) Rest() int { return s.Bins() - 1 }

// Pooled reports whether the column has more labels than bins.
func (s *Scale) Pooled() bool { return s.pooled }
