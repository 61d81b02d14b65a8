package table

import (
	"math"
	"slices"
	"strings"
)

// columnBuilder gathers the cells of one column. A format with typed cells
// calls addNumber and addWord; one with text cells calls addCell.
type columnBuilder struct {
	Column
	index    map[string]int32 // From a word's text to its place in words.
	text     int64            // Counts the bytes of its words.
	verbatim bool             // Each cell's text is kept too.
}

// reserve makes room for this many rows in all, and no more.
func (b *columnBuilder) reserve(rows int) {
	b.numbers = append(make([]float64, 0, rows), b.numbers...)
}

// keep records the text of the next cell, if the column is verbatim.
func (b *columnBuilder) keep(cell string) {
	if b.verbatim {
		b.typed = append(b.typed, make([]string, len(b.numbers)-len(b.typed))...)
		b.typed = append(b.typed, strings.Clone(cell))
	}
}

// column returns what has been gathered.
func (b *columnBuilder) column() Column {
	if b.typed != nil {
		b.typed = append(b.typed, make([]string, len(b.numbers)-len(b.typed))...)
	}
	return b.Column
}

// addCell adds a trimmed cell of a file.
func (b *columnBuilder) addCell(cell string, marks notation) {
	b.keep(cell)
	if v, ok := shortDecimal(cell); ok && marks.point == decimalMark {
		b.addNumber(v)
	} else if code, ok := b.index[cell]; ok {
		b.addCode(code)
	} else if w := classify(cell, marks); w.text == "" {
		b.addNumber(w.value)
	} else {
		b.addWord(w)
	}
}

func (b *columnBuilder) addNumber(v float64) {
	b.numbers = append(b.numbers, v)
	if b.codes != nil {
		b.codes = append(b.codes, noWord)
	}
}

func (b *columnBuilder) addWord(w word) {
	if b.index == nil {
		b.index = make(map[string]int32)
		b.codes = slices.Repeat([]int32{noWord}, cap(b.numbers)+1)[:len(b.numbers)]
	}
	code, ok := b.index[w.text]
	if !ok {
		w.text = strings.Clone(w.text) // Or it would keep its whole line alive.
		code = int32(len(b.words))
		b.index[w.text] = code
		b.words = append(b.words, w)
		b.text += int64(len(w.text))
	}
	b.addCode(code)
}

func (b *columnBuilder) addCode(code int32) {
	b.numbers = append(b.numbers, b.words[code].value)
	b.codes = append(b.codes, code)
}

// padTo adds missing cells until there are so many rows.
func (b *columnBuilder) padTo(rows int) {
	for b.Len() < rows {
		b.addNumber(math.NaN())
	}
}

// textOf counts the bytes of the columns' distinct words.
func textOf(builders []columnBuilder) (total int64) {
	for i := range builders {
		total += builders[i].text
	}
	return total
}

// built returns the table of what has been gathered.
func built(builders []columnBuilder) *Table {
	columns := make([]Column, len(builders))
	for i := range builders {
		columns[i] = builders[i].column()
	}
	return tableOf(columns)
}
