// Package wording holds the names and number formats that figures, reports and
// the terminal share, and makes text from a user's data safe to show in them.
package wording

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Plain returns text as one line that can only be read: control characters,
// such as a terminal's escape, and marks that reorder text are spelt as in Go
// source. Letters of every script are kept.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
			plain.WriteRune(r)
		} else {
			plain.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return plain.String()
}

// Quote returns a column's name or a label as it stands in a sentence.
func Quote(name string) string { return `"` + Plain(name) + `"` }

// Columns returns the width of plain text in a terminal, where an East Asian
// letter takes two columns and a combining mark none.
func Columns(text string) int {
	columns := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Join_Control):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// Wrap breaks a paragraph between its words, into lines that are no wider than room unless one word is.
func Wrap[W cmp.Ordered](paragraph string, room W, widthOf func(string) W) (lines []string) {
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && widthOf(lines[last]+" "+word) <= room {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
