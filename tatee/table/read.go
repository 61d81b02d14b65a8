package table

import (
	"fmt"
	"iter"
	"math"
)

// File says where a table is, and how to read it. The functions [Read], [Scan] and their kin are short for its methods.
type File struct {
	// Path names a file, or a folder of Parquet parts. It is "-" for standard input.
	// A workbook's sheet, or a file in a zip archive, may follow a #, as in "book.xlsx#Trial".
	Path string
	// Encoding is that of a text file, such as "windows-1252". By default it is UTF-8. A byte-order mark overrides it.
	Encoding string
	// Verbatim also keeps each cell's text, so that 1.10, +14155550100 and NA are written again as they were typed.
	Verbatim bool
}

// Read reads a table with a header from Parquet, an xlsx workbook, JSON Lines, or comma-,
// tab-, semicolon- or bar-separated text. It may be packed with gzip, zstd or zip.
func Read(path string) (*Table, error) { return File{Path: path}.Read() }

// ReadVerbatim is [Read] for a table that will be written again; see [File].
func ReadVerbatim(path string) (*Table, error) { return File{Path: path, Verbatim: true}.Read() }

// ReadPoints is [Read] for a file of numbers, whose header is optional. The first row
// is a header if it has words and no numbers. Without one, the columns are named "column 1" and so on.
func ReadPoints(path string) (*Table, error) { return File{Path: path}.ReadPoints() }

// Read is as the function [Read].
func (f File) Read() (*Table, error) { return f.readWhole(requiredHeader) }

// ReadPoints is as the function [ReadPoints].
func (f File) ReadPoints() (*Table, error) { return f.readWhole(optionalHeader) }

func (f File) readWhole(rule headerRule) (*Table, error) {
	r, err := f.open(rule)
	if err != nil {
		return nil, err
	}
	defer r.close()
	return r.read(math.MaxInt)
}

// Scan reads a file by the rules of [Read], in tables of at most the given
// number of rows, so that memory does not grow with the file, unless it is a
// workbook, JSON Lines, or Parquet from a stream. A file with only a header yields one empty table. An error ends the
// sequence.
//
// Cells have the same values and labels as from Read, but [Column.Kind] and
// the codes of [Column.Levels] describe each chunk alone.
func Scan(path string, rows int) iter.Seq2[*Table, error] { return File{Path: path}.Scan(rows) }

// ScanVerbatim is to [Scan] as [ReadVerbatim] is to [Read].
func ScanVerbatim(path string, rows int) iter.Seq2[*Table, error] {
	return File{Path: path, Verbatim: true}.Scan(rows)
}

// Scan is as the function [Scan].
func (f File) Scan(rows int) iter.Seq2[*Table, error] {
	return func(yield func(*Table, error) bool) {
		if rows < 1 {
			yield(nil, fmt.Errorf("a chunk must have at least 1 row, not %d", rows))
			return
		}
		r, err := f.open(requiredHeader)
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
