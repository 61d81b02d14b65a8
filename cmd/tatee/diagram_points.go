package main

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo"
)

// readPoints returns the file's rows, without the excluded columns or one that only numbers the points.
func readPoints(cmd *cobra.Command, path string, exclude []string) (topo.Cloud, error) {
	data, err := dataFile(cmd, path).ReadPoints()
	if err != nil {
		return topo.Cloud{}, err
	}
	if data.Rows() == 0 {
		return topo.Cloud{}, fmt.Errorf("%s has a header, but no points", path)
	}
	columns := data.Columns()
	for _, name := range exclude {
		excluded, err := data.Column(name)
		if err != nil {
			return topo.Cloud{}, fmt.Errorf("--exclude: %w", err)
		}
		columns = slices.DeleteFunc(columns, func(c table.Column) bool { return c.Name() == excluded.Name() })
	}
	if k := slices.IndexFunc(columns, func(c table.Column) bool { return numbersThePoints(c, len(columns)) }); k >= 0 {
		note(cmd, fmt.Sprintf("Column %q is left out: it numbers the points, and is no coordinate.", columns[k].Name()))
		columns = slices.Delete(columns, k, k+1)
	}
	values, err := table.RowByRow(columns)
	return topo.Cloud{Data: values, Dim: len(columns)}, err
}

var pointNumberName = regexp.MustCompile(`(?i:(^|[^a-z])(id|idx|index|no|number|point|row)$|^(n|#)$)|[a-z]I[Dd]$`)

// numbersThePoints reports whether a column, one of so many, holds distinct whole numbers under the
// name of an identifier, or is the first of a file with no header, and counts the rows beside two others.
func numbersThePoints(c table.Column, columns int) bool {
	values, err := c.Floats()
	if err != nil || columns < 2 || len(values) < 3 {
		return false
	}
	counts, seen := values[0] == 0 || values[0] == 1, map[float64]bool{}
	for row, v := range values {
		if seen[v] || v != float64(int64(v)) {
			return false
		}
		seen[v], counts = true, counts && v == values[0]+float64(row)
	}
	return pointNumberName.MatchString(c.Name()) || c.Name() == "column 1" && counts && columns > 2 && len(values) >= 10
}

// asDistances returns the rows as a matrix of distances, or an error if they cannot be one.
func asDistances(rows topo.Cloud) (*topo.Distances, error) {
	if rows.Len() != rows.Dim {
		return nil, fmt.Errorf("a matrix of distances is square, and this has %d rows of %d", rows.Len(), rows.Dim)
	}
	return topo.NewDistances(rows.Dim, rows.Data)
}
