package table

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

// amount is a number with a unit or an accountant's brackets, taken apart: $2,020.25, 20.2%, 41.2 kg, (1,250).
type amount struct {
	numeral
	unit string
	// english says that it is written as English money is, so that a comma separates thousands.
	english bool
}

// amountParts matches a sign, a unit, a bracket or a sign, the number, and a unit.
var amountParts = regexp.MustCompile(`^([-+−]?)\s*(\pL{0,3}\p{Sc}|[A-Z]{3}\s|)\s*(\(.*\)|[-+−]?[\d.,](?:[\d.,'’\s]*\d)?|-)\s*(\D*|\S*[23])$`)

// measures are the units that may follow a number. Any word will not do, since "1 Low" and "2 High" are labels.
var measures = regexp.MustCompile(`(?i)^(%|‰|°[cf]?|[kmµμnp]?g|mcg|lb|oz|[kcmµμn]?m[²2³3]?|ft|inch|mi|[mdµμ]?l|[km]?wh?|k?cal|kj|[kmgt]b|iu|mmhg|bpm|mph|km/h|` +
	`kg/m[²2]|([mµμnp]?(g|mol)|m?iu|u|meq)/[md]?l|m?s|sec|second|min|minute|h|hr|hour|day|wk|week|month|yr|year|kr|zł|kč)$`)

var oddSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ")

// splitAmount takes apart a cell that is no bare number.
func splitAmount(cell string) (a amount, ok bool) {
	// Most words, dates and times are turned away before the slower pattern.
	if !strings.ContainsAny(cell, "0123456789-") || strings.Count(cell, "-") > 1 || strings.Contains(cell, ":") {
		return a, false
	}
	cell, negative := unbracket(oddSpaces.Replace(cell))
	parts := amountParts.FindStringSubmatch(cell)
	if parts == nil {
		return a, false
	}
	sign, before, after := parts[1], strings.TrimSpace(parts[2]), parts[4]
	number, inner := unbracket(parts[3])
	switch {
	case after == "" && (before == "" || isCurrency(before)):
		a.unit = before
	case before == "" && isCurrency(after):
		a.unit = after
	case before == "":
		a.unit = measure(after)
		if a.unit == "" {
			return a, false
		}
	default:
		return a, false
	}
	if number == "-" && isCurrency(a.unit) { // An accountant's zero.
		number = "0"
	}
	if a.numeral, ok = splitNumber(sign + number); !ok || negative && inner {
		return a, false
	}
	if negative || inner {
		ok, a.sign = a.sign == "", "-"
	}
	a.english = before == "$" || before == "£" || a.unit == ""
	return a, ok
}

func unbracket(text string) (_ string, bracketed bool) {
	if len(text) > 2 && text[0] == '(' && text[len(text)-1] == ')' {
		return trim(text[1 : len(text)-1]), true
	}
	return text, false
}

// isCurrency accepts a sign such as € or US$, or a code of ISO 4217.
func isCurrency(unit string) bool {
	if sign := []rune(unit); len(sign) > 0 && len(sign) <= 4 && unicode.Is(unicode.Sc, sign[len(sign)-1]) {
		return true
	}
	_, err := currency.ParseISO(unit)
	return err == nil && unit == strings.ToUpper(unit)
}

// measure returns a unit in lower case and in the singular, or "" if it is none.
// A capital alone is none, but for litres and watts, since 5G and 3M are more often labels.
func measure(unit string) string {
	if unit == "G" || unit == "M" || unit == "S" || unit == "H" {
		return ""
	}
	for _, form := range []string{unit, strings.TrimSuffix(unit, "s"), strings.TrimSuffix(unit, "es")} {
		if measures.MatchString(form) {
			return strings.ToLower(form)
		}
	}
	return ""
}

// value returns the number, unless it is ambiguous. A percentage is a share, as a spreadsheet stores it.
func (a amount) value(marks notation) (float64, bool) {
	if a.english && marks.point == decimalMark && marks.comma == unknownMark {
		marks.comma = groupMark
	}
	v, ok := a.numeral.value(marks)
	if ok && a.unit == "%" && a.exponent == "" {
		return parsePlain(strconv.FormatFloat(v, 'f', -1, 64) + "e-2") // Dividing would miss 0.202 by a bit.
	}
	return v, ok
}

// Unit returns the first unit among the column's cells, such as "$", "%" or "kg", or "".
func (c Column) Unit() string {
	for _, code := range c.codes {
		if code != noWord && c.words[code].unit != "" {
			return c.words[code].unit
		}
	}
	return ""
}

// checkUnits requires one unit throughout. A bare number is taken to have it, except beside percentages, where 20 could be 20% or 2000%.
func (c Column) checkUnits() error {
	unit := c.Unit()
	if unit == "" {
		return nil
	}
	for row, code := range c.codes {
		own := ""
		if code != noWord {
			own = c.words[code].unit
		}
		if v := c.numbers[row]; own != unit && (own != "" || unit == "%" && (v < 0 || v > 0)) {
			return c.errorAt(row, fmt.Sprintf("%q is not in %s, as other cells are; use one unit throughout, or name the column as categorical", c.Text(row), unit))
		}
	}
	return nil
}

// Amounts returns a numeric column whose cells keep their spellings, such as "10 mg", as labels. NaN is missing.
func Amounts(name string, values []float64, spellings []string) Column {
	b := columnBuilder{Column: Column{name: name}}
	for i, v := range values {
		w := classify(spellings[i], typedMarks)
		if w.value = v; w.text == "" {
			b.addNumber(v)
			continue
		}
		if w.class != placeholder {
			w.class = spelledNumber
		}
		b.addWord(w)
	}
	return b.Column
}
