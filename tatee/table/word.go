package table

import (
	"fmt"
	"math"
	"strings"
)

// word is a cell whose text is kept, because no float64 says all that it does.
type word struct {
	text  string
	value float64 // NaN unless the class is spelledNumber.
	unit  string  // Of such a number, if it has one: "$", "kg".
	class wordClass
}

type wordClass uint8

const (
	plainWord       wordClass = iota
	placeholder               // Missing among numbers, but a label among words: "None", "-".
	spelledNumber             // A number whose spelling matters, such as a long identifier, or 12%.
	ambiguousNumber           // 1,234, where nothing in the file says which it is.
	nestedValue               // A list, map or struct, which is not read.
)

var nestedWord = word{text: "(nested)", value: math.NaN(), class: nestedValue}

// readable reports whether the word can stand in a column of numbers.
func (w word) readable() bool { return w.class == placeholder || w.class == spelledNumber }

// problem says why an unreadable word is not a number.
func (w word) problem() string {
	switch w.class {
	case ambiguousNumber:
		return fmt.Sprintf("%q could mean %s or %s; save the file with no thousands separators, "+
			"with commas between cells and with decimal points", w.text,
			strings.NewReplacer(",", "", ".", "").Replace(w.text), strings.ReplaceAll(w.text, ",", "."))
	case nestedValue:
		return "it is nested (a list, map or struct); flatten the column or leave it out"
	default:
		return fmt.Sprintf("%.60q is not a number", w.text)
	}
}

// classify reads a trimmed cell of a file. If the result has no text, the cell
// is only its value: a number, or NaN if it is missing.
func classify(cell string, marks notation) word {
	if v, ok := parsePlain(cell); ok && (marks.point == decimalMark || !ambiguous(cell)) {
		if longInteger(cell) || zeroPadded(cell) {
			return word{text: cell, value: v, class: spelledNumber}
		}
		return word{value: v}
	}
	w := word{text: unescapeFormula(cell), value: math.NaN()}
	switch strings.ToLower(w.text) {
	case "", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "null", "(null)", "#null!", `\n`, ".":
		return word{value: math.NaN()}
	case "none", "nil", "missing", "-", "--", "–", "—", "?":
		w.class = placeholder
		return w
	}
	if n, ok := splitNumber(cell); ok {
		if v, ok := n.value(marks); ok {
			return word{value: v}
		}
		w.class = ambiguousNumber
	} else if a, ok := splitAmount(cell); ok {
		w.class, w.unit = ambiguousNumber, a.unit
		if v, ok := a.value(marks); ok {
			w.value, w.class = v, spelledNumber
		}
	}
	return w
}
