package table

import (
	"strings"

	"golang.org/x/text/width"
)

// markUse is what a point or a comma means in a number such as 1,234.
type markUse uint8

const (
	unknownMark markUse = iota
	decimalMark
	groupMark
)

// notation is how a file writes numbers. It matters only for cells such as
// 1,234 and 1.234; every other spelling has one reading.
type notation struct {
	point, comma markUse
}

// use returns the meaning of a point or a comma.
func (n notation) use(mark byte) markUse {
	if mark == ',' {
		return n.comma
	}
	return n.point
}

// inferNotation reads the notation off those of the first rows' numbers that
// have only one reading. With no evidence a point is a decimal mark, except in
// a file of semicolons, which go with decimal commas. Conflicting evidence
// settles nothing, except that commas between cells go with decimal points.
func inferNotation(rows []record, separator rune) notation {
	var decimalPoint, decimalComma, groupPoint, groupComma bool
	for _, row := range rows {
		for _, cell := range row.cells {
			if decimalPoint && !strings.Contains(cell, ",") {
				continue
			}
			n, ok := splitNumber(cell)
			if !ok && strings.ContainsAny(cell, ".,") {
				var a amount
				a, ok = splitAmount(cell)
				n = a.numeral
			}
			if ok && !n.ambiguous() {
				decimalPoint = decimalPoint || n.decimal == '.'
				decimalComma = decimalComma || n.decimal == ','
				groupPoint = groupPoint || n.group == '.'
				groupComma = groupComma || n.group == ','
			}
		}
	}
	var marks notation
	switch {
	case decimalPoint && (!decimalComma || separator == ','), !decimalComma && separator != ';':
		marks.point = decimalMark
	case groupPoint && !decimalPoint:
		marks.point = groupMark
	}
	switch {
	case groupComma && !decimalComma:
		marks.comma = groupMark
	case decimalComma && !decimalPoint && !groupComma:
		marks.comma = decimalMark
	}
	return marks
}

// numeral is a number as people write it, taken apart.
type numeral struct {
	sign, whole, fraction, exponent string // The whole part has no group marks.
	decimal, group                  byte   // The marks used, or 0.
}

var oddCharacters = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")

// splitNumber takes apart numbers such as 1,5 or -1 234.5 or 1.234.567,8. A
// point or comma that comes once and last is taken as the decimal mark.
func splitNumber(cell string) (n numeral, ok bool) {
	if strings.IndexFunc(cell, func(r rune) bool { return r > '~' }) >= 0 {
		cell = oddCharacters.Replace(width.Fold.String(cell))
	}
	if cell != "" && (cell[0] == '-' || cell[0] == '+') {
		n.sign, cell = cell[:1], cell[1:]
	}
	if cell == "" || cell[0] > '9' {
		return n, false
	}
	if i := max(strings.IndexByte(cell, 'e'), strings.IndexByte(cell, 'E')); i >= 0 {
		cell, n.exponent = cell[:i], cell[i:]
		if _, ok := parsePlain("1" + n.exponent); !ok {
			return n, false
		}
	}
	if i := max(strings.LastIndexByte(cell, '.'), strings.LastIndexByte(cell, ',')); i >= 0 &&
		strings.IndexByte(cell, cell[i]) == i {
		cell, n.decimal, n.fraction = cell[:i], cell[i], cell[i+1:]
		if !allDigits(n.fraction) {
			return n, false
		}
	}
	if allDigits(cell) || cell == "" && n.fraction != "" {
		n.whole = cell
		return n, true
	}
	i := strings.IndexAny(cell, ".,' ")
	if i < 0 {
		return n, false
	}
	n.group = cell[i]
	groups := strings.Split(cell, cell[i:i+1])
	n.whole = strings.Join(groups, "")
	return n, allDigits(n.whole) && wellGrouped(groups)
}

// wellGrouped reports whether digits are grouped in threes or, as in the
// Indian 12,34,567, in twos before the last three.
func wellGrouped(groups []string) bool {
	last := len(groups) - 1
	if !leadingGroup(groups[0]) || len(groups[last]) != 3 {
		return false
	}
	for _, g := range groups[1:last] {
		if len(g) != len(groups[1]) || len(g) < 2 || len(g) > 3 {
			return false
		}
	}
	return true
}

func leadingGroup(digits string) bool { return digits != "" && len(digits) <= 3 && digits[0] != '0' }

// ambiguous reports whether the decimal mark could as well separate thousands.
func (n numeral) ambiguous() bool {
	return n.group == 0 && n.exponent == "" && len(n.fraction) == 3 && leadingGroup(n.whole)
}

func ambiguous(cell string) bool {
	n, ok := splitNumber(cell)
	return ok && n.ambiguous()
}

// value returns the number, unless it is ambiguous and marks does not settle it.
func (n numeral) value(marks notation) (float64, bool) {
	if n.ambiguous() {
		switch marks.use(n.decimal) {
		case unknownMark:
			return 0, false
		case groupMark:
			return parsePlain(n.sign + n.whole + n.fraction)
		}
	}
	return parsePlain(n.sign + n.whole + "." + n.fraction + n.exponent)
}
