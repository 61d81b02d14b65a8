package table

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/valyala/fastjson/fastfloat"
)

// parsePlain reads a number as programs write it: 12, -0.5, 1e-3 or Inf.
func parsePlain(cell string) (float64, bool) {
	if cell == "" {
		return 0, false
	}
	// A failed ParseFloat allocates, so turn most words away first.
	if first := cell[0]; first > '9' && first != 'i' && first != 'I' {
		return 0, false
	}
	v, err := strconv.ParseFloat(cell, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, false
	}
	// Go's own syntax, 1_000 and 0x1p4, is more likely a code than a number.
	if strings.IndexByte(cell, '_') >= 0 || len(cell) > 4 && (cell[1]|0x20 == 'x' || cell[2]|0x20 == 'x') {
		return 0, false
	}
	return v, true
}

// formatNumber returns the shortest spelling that reads back as v, with an
// exponent only for very large and very small numbers.
func formatNumber(v float64) string {
	switch size := math.Abs(v); {
	case v == 0:
		return "0"
	case math.IsInf(v, 1):
		return "Inf"
	case size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(v, 'e', -1, 64)
	default:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
}

// canonicalNumber returns the one label shared by all spellings of a number.
func canonicalNumber(label string) (string, bool) {
	v, ok := parsePlain(label)
	switch {
	case !ok:
		return "", false
	case v != 0 && longInteger(label):
		digits, negative := strings.CutPrefix(label, "-")
		digits = strings.TrimLeft(digits, "0")
		if negative {
			return "-" + digits, true
		}
		return digits, true
	default:
		return formatNumber(v), true
	}
}

// longInteger reports whether cell has more digits than a float64 keeps apart.
func longInteger(cell string) bool {
	digits := strings.TrimPrefix(cell, "-")
	return len(digits) > 15 && allDigits(digits)
}

// zeroPadded reports whether cell is a code such as 00123, whose zeros a float64 would lose.
func zeroPadded(cell string) bool { return len(cell) > 1 && cell[0] == '0' && allDigits(cell) }

func allDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}

// shortDecimal reads the commonest kind of cell, such as -12.5, faster than strconv does. It takes at most
// 15 digits and no exponent, for which the library is exact, and no code such as 007.
func shortDecimal(cell string) (float64, bool) {
	if cell == "" || len(cell) > 15 || zeroPadded(cell) || cell[len(cell)-1] == '.' {
		return 0, false
	}
	for i := range len(cell) {
		if c := cell[i]; c > '9' || c < '-' || c == '/' || c == '-' && i > 0 {
			return 0, false
		}
	}
	v, err := fastfloat.Parse(cell)
	return v, err == nil
}
