package table

import "math"

// record is one row of a file as text, before any row is known to be the header.
type record struct {
	cells []string // Trimmed.
	line  int      // Counted from 1.
}

// source is a file whose header and cells must be found in rows of text.
type source interface {
	// next returns the next record that is not blank, or io.EOF. The following
	// call may overwrite its slice.
	next() (record, error)
	// settle decides how numbers are written, from the first data rows.
	settle(rows []record) notation
	// progress returns the share of the file read so far, or 0 if unknown.
	progress() float64
	// lines counts all the file's lines, until they pass most. It returns 0 if it cannot.
	lines(most int) int
}

// extent returns the number of cells up to the last one that is not empty.
func (r record) extent() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// census counts the cells that look like numbers and those that are words.
func (r record) census() (numbers, words int) {
	for _, cell := range r.cells {
		switch w := classify(cell, notation{point: decimalMark, comma: decimalMark}); {
		case !math.IsNaN(w.value):
			numbers++
		case w.text != "" && w.class == plainWord:
			words++
		}
	}
	return numbers, words
}
