package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// DateOrder says how to read a date such as 03/04/2024. Model files store these numbers.
type DateOrder uint8

// The orders.
const (
	// UnknownOrder leaves it to the column's other dates, such as 23/04/2024, to tell.
	UnknownOrder DateOrder = iota
	DayFirst
	MonthFirst
)

// Dates is a column of dates or times, as numbers.
type Dates struct {
	// Days counts from the start of 1970 in UTC, or from midnight for a time alone. A missing cell is NaN.
	Days []float64
	// Order is the one in which the column is written, if any cell needs one.
	Order DateOrder
}

// moment is a cell read as a date or time, in each order. It is NaN in an order that makes no date of it.
type moment struct {
	dayFirst, monthFirst float64
	// coarse says that it has no day, as in 2024-03, which could also be a code.
	coarse bool
}

func (m moment) in(order DateOrder) float64 {
	if order == MonthFirst {
		return m.monthFirst
	}
	return m.dayFirst
}

func (m moment) isDate() bool { return !math.IsNaN(m.dayFirst) || !math.IsNaN(m.monthFirst) }

// HasDates reports whether the column is one of dates or times: whether most of its
// distinct cells are, or all of them if they are only months or quarters.
func (c Column) HasDates() bool {
	const enough = 200 // words to judge by
	var words, exact, coarse int
	for _, w := range c.words[:min(len(c.words), enough)] {
		if w.class == placeholder {
			continue
		}
		words++
		if m := parseMoment(w.text); m.isDate() && m.coarse {
			coarse++
		} else if m.isDate() {
			exact++
		}
	}
	return (2*exact > words || words > 0 && exact+coarse == words) && c.Kind() == Text
}

// Dates reads the cells as dates or times. It is an error if a cell is neither, or if
// the order is unknown and the cells do not show whether the day or the month comes first.
func (c Column) Dates(order DateOrder) (Dates, error) {
	moments, parsed := make([]moment, len(c.words)), make([]bool, len(c.words))
	ambiguous := -1
	for row, v := range c.numbers {
		code := c.code(row)
		if code == noWord && !math.IsNaN(v) {
			return Dates{}, c.errorAt(row, fmt.Sprintf("%s is not a date or a time", formatNumber(v)))
		}
		if code == noWord || parsed[code] {
			continue
		}
		m := parseMoment(c.words[code].text)
		moments[code], parsed[code] = m, true
		switch {
		case c.words[code].class == placeholder:
		case !m.isDate():
			return Dates{}, c.errorAt(row, fmt.Sprintf("%.60q is not a date or a time", c.words[code].text))
		case order == UnknownOrder && math.IsNaN(m.monthFirst):
			order = DayFirst
		case order == UnknownOrder && math.IsNaN(m.dayFirst):
			order = MonthFirst
		case math.IsNaN(m.in(order)):
			return Dates{}, c.errorAt(row, fmt.Sprintf("%q has its day and month the other way round from earlier dates; write them all as 2024-12-31", c.words[code].text))
		case m.dayFirst != m.monthFirst && ambiguous < 0:
			ambiguous = row
		}
	}
	if order == UnknownOrder && ambiguous >= 0 {
		return Dates{}, c.errorAt(ambiguous, fmt.Sprintf("in %q the day and the month cannot be told apart, and no other date shows which comes first; write dates as 2024-12-31",
			c.words[c.code(ambiguous)].text))
	}
	dates := Dates{slices.Repeat([]float64{math.NaN()}, c.Len()), order}
	for row, code := range c.codes {
		if code != noWord {
			dates.Days[row] = moments[code].in(order)
		}
	}
	return dates, nil
}

// FormatDays writes a value of [Dates] as 2024-12-31, with the time unless it is midnight.
func FormatDays(days float64) string {
	t := time.Unix(int64(math.Round(days*daySeconds)), 0).UTC()
	if days >= 0 && days < 1 {
		return t.Format(time.TimeOnly)
	}
	return momentText(t)
}

var (
	// A clock may follow the date, with its zone, and in the C library's spelling a year.
	clockPattern = regexp.MustCompile(`(?:^|[\sT,_]+|\sAT\s)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([AP]\.?M\.?)?` +
		`\s*(?:[A-Z]{1,5}\b)?\s*(?:([+-])(\d\d):?(\d\d)?)?\s*(?:[A-Z]{3,5}|\(.*\)|\[.*\])?(\s\d{4})?$`)
	weekdayPattern = regexp.MustCompile(`^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*\.?,?\s+`)
	ordinalPattern = regexp.MustCompile(`(\d)(ST|ND|RD|TH)\b(\sOF\b)?`)
	quarterPattern = regexp.MustCompile(`^(?:(\d{4})[ -]?Q([1-4])|Q([1-4])[ -]?(\d{4}))$`)
	weekPattern    = regexp.MustCompile(`^(\d{4})-?W(\d\d)$`)
	fieldPattern   = regexp.MustCompile(`\d+|[A-Z]+`)
	asianMarks     = strings.NewReplacer("年", "-", "月", "-", "日", "", "년 ", "-", "월 ", "-", "일", "", "SEPT ", "SEP ", "SEPT.", "SEP", "SEPT-", "SEP-")
)

// The layouts of a date whose fields are parted by single spaces, in the notation of package time.
var (
	certainLayouts    = []string{"2006 1 2", "2 Jan 2006", "Jan 2 2006", "2 January 2006", "January 2 2006", "2006 Jan 2", "2006 January 2", "2 Jan 06", "Jan 2 06"}
	coarseLayouts     = []string{"2006 01", "1 2006", "Jan 2006", "January 2006", "2006 Jan", "Jan 06"}
	dayFirstLayouts   = []string{"2 1 2006", "2 1 06"}
	monthFirstLayouts = []string{"1 2 2006", "1 2 06"}
)

// parseMoment reads a date, a time, or a date and then a time. A zone counts only by its offset.
func parseMoment(cell string) moment {
	none := moment{dayFirst: math.NaN(), monthFirst: math.NaN()}
	if len(cell) < len("1:00") || len(cell) > 70 || !strings.ContainsAny(width.Fold.String(cell), "0123456789") {
		return none
	}
	if t, err := time.Parse(time.DateTime, cell); err == nil { // the commonest spelling of a long column
		days := float64(t.UnixMicro()) / 1e6 / daySeconds
		return moment{dayFirst: days, monthFirst: days}
	}
	date, clock := asianMarks.Replace(strings.ToUpper(width.Fold.String(cell))), 0.0
	if parts := clockPattern.FindStringSubmatch(date); parts != nil {
		date, clock = strings.TrimSuffix(date, parts[0])+parts[8], clockDays(parts)
		if date == "" {
			return moment{dayFirst: clock, monthFirst: clock}
		}
	}
	m := parseDate(ordinalPattern.ReplaceAllString(weekdayPattern.ReplaceAllString(date, ""), "$1"))
	m.dayFirst, m.monthFirst = m.dayFirst+clock, m.monthFirst+clock
	return m
}

// clockDays returns the time that clockPattern matched, in UTC, or NaN if there is no such time.
func clockDays(parts []string) float64 {
	number := func(k int) float64 {
		v, _ := strconv.ParseFloat(strings.Replace(parts[k], ",", ".", 1), 64) // an absent part is 0
		return v
	}
	hours, minutes, seconds := number(1), number(2), number(3)
	if hours > 24 || minutes >= 60 || seconds >= 61 {
		return math.NaN()
	}
	if parts[4] != "" {
		hours = math.Mod(hours, 12)
	}
	if strings.HasPrefix(parts[4], "P") {
		hours += 12
	}
	offset := number(6) + number(7)/60
	if parts[5] == "-" {
		offset = -offset
	}
	return (hours - offset + minutes/60 + seconds/3600) / 24
}

// parseDate reads a date in upper case, with no weekday and no time.
func parseDate(date string) moment {
	if parts := quarterPattern.FindStringSubmatch(date); parts != nil {
		quarter, _ := strconv.Atoi(parts[2] + parts[3])
		days := daysOf(fmt.Sprintf("%s %02d", parts[1]+parts[4], 3*quarter-2), coarseLayouts)
		return moment{days, days, true}
	}
	if parts := weekPattern.FindStringSubmatch(date); parts != nil {
		week, _ := strconv.Atoi(parts[2])
		days := daysOf(parts[1]+" 01", coarseLayouts) + 7*float64(week-1)
		return moment{days, days, true}
	}
	fields := fieldPattern.FindAllString(date, -1)
	text := strings.Join(fields, " ")
	// Points mean that the day comes first. With a short year they may also be a version, such as 1.2.10.
	dotted := len(fields) == 3 && strings.Count(date, ".") >= 2 && allDigits(strings.Join(fields, ""))
	if strings.Trim(fieldPattern.ReplaceAllString(date, ""), " ,./-") != "" || dotted && len(text) < len("1 2 2024") {
		return moment{dayFirst: math.NaN(), monthFirst: math.NaN()}
	}
	if len(fields) == 2 {
		days := daysOf(text, coarseLayouts)
		return moment{days, days, true}
	}
	if days := daysOf(text, certainLayouts); !math.IsNaN(days) {
		return moment{dayFirst: days, monthFirst: days}
	}
	m := moment{dayFirst: daysOf(text, dayFirstLayouts), monthFirst: daysOf(text, monthFirstLayouts)}
	if dotted && !math.IsNaN(m.dayFirst) {
		m.monthFirst = math.NaN()
	}
	return m
}

// daysOf returns the date in the first layout that fits it, or NaN. A year far from ours is more likely a code.
func daysOf(text string, layouts []string) float64 {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil && (len(layout) > len("2006 01") || layout[0] != '2' || t.Year() >= 1800 && t.Year() < 2200) {
			return float64(t.Unix()) / daySeconds
		}
	}
	return math.NaN()
}
