package wording

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/tatee-go/tatee/tatee"
)

// Precision is the number of decimals with which to write related numbers.
type Precision int

// PrecisionOf returns the precision that an estimate deserves: two digits of
// its interval's half-width or, if it has none, three of its value.
func PrecisionOf(e tatee.Estimate) Precision {
	size := (e.Upper - e.Lower) / 2
	if !e.HasInterval || size <= 1e-6*math.Abs(e.Value) {
		size = math.Abs(e.Value) / 10
	}
	if size == 0 {
		return 2
	}
	return Precision(max(0, 1-math.Floor(math.Log10(size))))
}

// Number writes v with commas between its thousands, or with an exponent if it would otherwise be very long.
func (p Precision) Number(v float64) string {
	if p > 8 || math.Abs(v) >= 1e12 {
		return strconv.FormatFloat(v, 'g', 4, 64)
	}
	if math.Abs(v) <= math.Pow10(-int(p))/2 {
		v = 0 // not -0.00
	}
	return message.NewPrinter(language.English).Sprintf("%.*f", int(p), v)
}

// Exact writes a number that the user gave.
func Exact(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// Interval writes the ends of an estimate's interval, or "none".
func (p Precision) Interval(e tatee.Estimate) string {
	if !e.HasInterval {
		return "none"
	}
	return p.Number(e.Lower) + " to " + p.Number(e.Upper)
}

// Percent writes a share, such as 0.25, as a whole percentage.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// PValue writes a p-value as it stands in a sentence. One that is under 0.05 but would be rounded to it gets more digits.
func PValue(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	digits := 3
	for p < 0.05 && p >= 0.05-math.Pow10(-digits)/2 && digits < 16 {
		digits++
	}
	return fmt.Sprintf("p = %.*f", digits, p)
}

// Significant writes v to three significant digits, or whole if it is a count. An
// infinite value is the error of a fit that diverged, or follows from one.
func Significant(v float64) string {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return "none"
	case math.IsInf(v, 0):
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(v), "+"))
	case v == 0:
		return "0"
	case size < 1e-4 || size >= 1e6:
		return strconv.FormatFloat(v, 'e', 1, 64)
	case size >= 100 || v == math.Trunc(v):
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}
