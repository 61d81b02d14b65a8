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
func Read(path string) (*Table, error) {
	r, err := open(path, requiredHeader)
	if err != nil {
		return nil, err
	}
	defer r.close()
	return r.read(math.MaxInt)
}

// Scan reads a file by the rules of [Read], in tables of at most the given
// number of rows, so that memory does not grow with the file, unless it is a
// workbook. A file with only a header yields one empty table. An error ends the
// sequence.
//
// Cells have the same values and labels as from Read, but [Column.Kind] and
// the codes of [Column.Levels] describe each chunk alone.
func Scan(path string, rows int) iter.Seq2[*Table, error] {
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
			t, err := r.read(rows)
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

// ReadMatrix reads a file of numbers, in any format that [Read] takes, and
// returns them row by row. The first row is a header if it has words and no
// numbers. Missing cells are NaN and infinite ones are kept; any other word is
// an error.
func ReadMatrix(path string) (values []float64, columns int, err error) {
	r, err := open(path, optionalHeader)
	if err != nil {
		return nil, 0, err
	}
	defer r.close()
	t, err := r.read(math.MaxInt)
	if err != nil {
		return nil, 0, err
	}
	columns = len(t.columns)
	values = make([]float64, t.Rows()*columns)
	for j, c := range t.columns {
		numbers, err := c.Floats()
		if err != nil {
			return nil, 0, err
		}
		for i, v := range numbers {
			values[i*columns+j] = v
		}
	}
	return values, columns, nil
}
