package table

import (
	"fmt"
	"iter"
	"math"
)

// Read reads a table with a header from a Parquet file, an xlsx workbook, or a
// file of comma-, tab-, semicolon- or bar-separated text, which may be gzipped.
// If several sheets of a workbook have data, the path must name one, as in
// "book.xlsx#Trial".
func Read(path string) (*Table, error) { return readWhole(path, requiredHeader, false) }

// ReadVerbatim is [Read] for a table that will be written again. It also keeps each
// cell's text, so that 1.10, +14155550100 and NA come out as they were typed.
func ReadVerbatim(path string) (*Table, error) { return readWhole(path, requiredHeader, true) }

// ReadPoints is [Read] for a file of numbers, whose header is optional. The first row
// is a header if it has words and no numbers. Without one, the columns are named "column 1" and so on.
func ReadPoints(path string) (*Table, error) { return readWhole(path, optionalHeader, false) }

func readWhole(path string, rule headerRule, verbatim bool) (*Table, error) {
	r, err := open(path, rule)
	if err != nil {
		return nil, err
	}
	defer r.close()
	return r.read(math.MaxInt, verbatim)
}

// Scan reads a file by the rules of [Read], in tables of at most the given
// number of rows, so that memory does not grow with the file, unless it is a
// workbook. A file with only a header yields one empty table. An error ends the
// sequence.
//
// Cells have the same values and labels as from Read, but [Column.Kind] and
// the codes of [Column.Levels] describe each chunk alone.
func Scan(path string, rows int) iter.Seq2[*Table, error] { return scan(path, rows, false) }

// ScanVerbatim is to [Scan] as [ReadVerbatim] is to [Read].
func ScanVerbatim(path string, rows int) iter.Seq2[*Table, error] { return scan(path, rows, true) }

func scan(path string, rows int, verbatim bool) iter.Seq2[*Table, error] {
	return func(yield func(*Table, error) bool) {
		if rows < 1 {
			yield(nil, fmt.Errorf("a chunk must have at least 1 row, not %d", rows))
			return
		}
		r, err := open(path, requiredHeader)
		if err != nil {
			yield(nil, err)
			return
		}
		defer r.close()
		for first := true; ; first = false {
			t, err := r.read(rows, verbatim)
			if err != nil {
				yield(nil, err)
				return
			}
			if t.Rows() == 0 && !first || !yield(t, nil) || t.Rows() < rows {
				return
			}
		}
	}
}

// ReadMatrix returns the numbers of [ReadPoints] row by row.
func ReadMatrix(path string) (values []float64, columns int, err error) {
	t, err := ReadPoints(path)
	if err != nil {
		return nil, 0, err
	}
	values, err = RowByRow(t.columns)
	return values, len(t.columns), err
}

// RowByRow returns the numbers of a table's columns row by row. Missing cells are NaN
// and infinite ones are kept; any other word is an error.
func RowByRow(columns []Column) (values []float64, err error) {
	for j, c := range columns {
		numbers, err := c.Floats()
		if err != nil {
			return nil, err
		}
		if j == 0 {
			values = make([]float64, len(numbers)*len(columns))
		}
		for i, v := range numbers {
			values[i*len(columns)+j] = v
		}
	}
	return values, nil
}
