package datasets

import (
	"cmp"
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// source takes columns from a table. It keeps the first error, after which it
// gives only empty columns, so a loader checks once before it uses them.
type source struct {
	*table.Table
	err error
}

// open fetches and reads a file of the manifest.
func open(ctx context.Context, file string) (*source, error) {
	path, err := fetch(ctx, file)
	if err != nil {
		return nil, err
	}
	t, err := table.Read(path)
	if err != nil {
		return nil, err
	}
	return &source{Table: t}, nil
}

func (s *source) column(name string) (c table.Column) {
	if s.err == nil {
		c, s.err = s.Column(name)
	}
	return c
}

func (s *source) floats(name string) []float64 {
	values, err := s.column(name).Floats()
	s.err = cmp.Or(s.err, err)
	return values
}

// labels returns a column's cells as text, with "" for a missing one.
func (s *source) labels(name string) []string {
	codes, levels := s.column(name).Levels()
	cells := make([]string, len(codes))
	for i, code := range codes {
		if code >= 0 {
			cells[i] = levels[code]
		}
	}
	return cells
}

// covariates returns the named columns. Those that are also among the
// categories have their codes turned into labels.
func (s *source) covariates(names []string, categories ...string) []table.Column {
	columns := make([]table.Column, len(names))
	for j, name := range names {
		if columns[j] = s.column(name); slices.Contains(categories, name) {
			columns[j] = table.Labels(name, s.labels(name))
		}
	}
	return columns
}

// observe sets the table of d to the named treatment and outcome and the covariates.
func (s *source) observe(d *Data, treatment, outcome string, covariates []table.Column) (*Data, error) {
	t, y := s.floats(treatment), s.floats(outcome)
	if s.err != nil {
		return nil, s.err
	}
	return d.withTable(t, y, covariates)
}
