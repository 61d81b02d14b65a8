package table

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Fold returns the key by which names and labels are compared. It ignores
// letter case, spaces at the ends, the number and kind of spaces inside, how
// accents are encoded, full-width forms, and how a number is spelt.
func Fold(label string) string {
	label = width.Fold.String(trim(label))
	if number, ok := canonicalNumber(label); ok {
		return number
	}
	return norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(label), " ")))
}

// trim removes spaces and invisible characters from both ends of a cell.
func trim(cell string) string {
	visible := func(b byte) bool { return ' ' < b && b <= '~' }
	if cell == "" || visible(cell[0]) && visible(cell[len(cell)-1]) {
		return cell
	}
	return strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}
