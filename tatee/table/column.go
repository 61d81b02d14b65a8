package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Kind says what the cells of a column are.
type Kind int

const (
	// Numeric columns hold only numbers and missing values.
	Numeric Kind = iota
	// Text columns hold mostly words, or were made by [Labels].
	Text
	// Mixed columns look like numbers in at least half of their cells, but
	// some cells cannot be read as numbers. [Column.Floats] names the first.
	Mixed
)

// String returns "numeric", "text" or "mixed".
func (k Kind) String() string {
	switch k {
	case Numeric:
		return "numeric"
	case Text:
		return "text"
	case Mixed:
		return "mixed"
	}
	return fmt.Sprintf("Kind(%d)", int(k))
}

// Column is a named sequence of cells, each a number, a word or missing.
type Column struct {
	name     string
	repeats  string    // The name in the file, if several columns had it.
	numbers  []float64 // One a row; NaN where the cell has no numeric value.
	codes    []int32   // One a row: an index into words, or noWord. Nil if there are no words.
	words    []word
	typed    []string // Nil, or one a row: the cell's text in the file, or "" if it had none.
	labelled bool     // Declared to be text, whatever the cells look like.
	origin   *origin
}

const noWord = -1

// Numbers returns a numeric column in which NaN is missing. The column shares
// values and never modifies it; nor may the caller, while the column is in use.
func Numbers(name string, values []float64) Column {
	return Column{name: name, numbers: slices.Clip(values)}
}

// Labels returns a [Text] column in which a blank string is missing.
func Labels(name string, values []string) Column {
	b := columnBuilder{Column: Column{name: name, labelled: true}}
	b.reserve(len(values))
	for _, value := range values {
		value = trim(value)
		if value == "" {
			b.addNumber(math.NaN())
			continue
		}
		w := word{text: value, value: math.NaN(), class: plainWord}
		if v, ok := parsePlain(value); ok {
			w.value, w.class = v, spelledNumber
		}
		b.addWord(w)
	}
	return b.Column
}

// Name returns the column's name.
func (c Column) Name() string { return c.name }

// Len returns the number of rows.
func (c Column) Len() int { return len(c.numbers) }

// Where says where a row, counted from 0, came from: "line 17" of a text file
// or a sheet, or "row 3" of a Parquet file or a Go slice. Both count from 1, and
// both survive [Table.Select].
func (c Column) Where(row int) string { return c.origin.where(row) }

// Kind returns the kind of the cells. A column with no values is [Numeric].
func (c Column) Kind() Kind {
	if c.labelled {
		return Text
	}
	var numbers, words int
	readable := true
	for row, code := range c.codes {
		if !math.IsNaN(c.numbers[row]) {
			numbers++
		} else if code != noWord && !c.words[code].readable() {
			readable = false
			if c.words[code].class == plainWord {
				words++
			} else {
				numbers++
			}
		}
	}
	switch {
	case readable && c.checkUnits() == nil:
		return Numeric
	case numbers >= words:
		return Mixed
	default:
		return Text
	}
}

// Floats returns the cells as numbers, with NaN for missing ones. The slice is
// shared and must not be modified. If a cell is not a number, the error names
// its place, column and value.
func (c Column) Floats() ([]float64, error) {
	for row, code := range c.codes {
		if code == noWord || c.words[code].readable() {
			continue
		}
		return nil, c.errorAt(row, c.words[code].problem())
	}
	if err := c.checkUnits(); err != nil {
		return nil, err
	}
	return slices.Clip(c.numbers), nil
}

// errorAt says what is wrong with a cell, and where it is.
func (c Column) errorAt(row int, problem string) error {
	place := c.Where(row)
	if path := c.origin.file(); path != "" {
		place = path + ": " + place
	}
	return fmt.Errorf("%s, column %q: %s", place, c.name, problem)
}

// Levels returns the cells as categories: labels in the order first seen and,
// for each row, the index of its label, or -1 if it is missing. Cells with the
// same [Fold] are one level. A word is labelled by its first spelling and a
// number by its shortest, so 1, 1.0 and 01 are all "1".
func (c Column) Levels() (codes []int32, labels []string) {
	byKey := make(map[string]int32)
	level := func(label string) int32 {
		if number, ok := canonicalNumber(label); ok {
			label = number
		}
		key := Fold(label)
		code, ok := byKey[key]
		if !ok {
			code = int32(len(labels))
			byKey[key] = code
			labels = append(labels, strings.Join(strings.Fields(label), " "))
		}
		return code
	}

	byWord := slices.Repeat([]int32{-1}, len(c.words))
	byNumber := make(map[float64]int32)
	codes = make([]int32, c.Len())
	for row, v := range c.numbers {
		switch w := c.code(row); {
		case w != noWord:
			if byWord[w] < 0 {
				byWord[w] = level(c.words[w].text)
			}
			codes[row] = byWord[w]
		case math.IsNaN(v):
			codes[row] = -1
		default:
			code, ok := byNumber[v]
			if !ok {
				code = level(formatNumber(v))
				byNumber[v] = code
			}
			codes[row] = code
		}
	}
	return codes, labels
}

func (c Column) code(row int) int32 {
	if c.codes == nil {
		return noWord
	}
	return c.codes[row]
}
