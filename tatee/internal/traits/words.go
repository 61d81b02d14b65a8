package traits

import (
	"math"
	"strconv"
	"strings"

	"github.com/tatee-go/tatee/tatee/table"
)

// Words says which of the study's rows meet all the conditions, as in "age 50 and over, plan is basic".
func Words(conditions []Condition) string { return join(conditions, false) }

// ExactWords also places cells that the study did not have: missing ones, and other labels.
func ExactWords(conditions []Condition) string { return join(conditions, true) }

func join(conditions []Condition, exact bool) string {
	if len(conditions) == 0 {
		return "everyone"
	}
	var parts []string
	for _, c := range conditions {
		parts = append(parts, c.words(exact))
	}
	return strings.Join(parts, ", ")
}

func (c Condition) words(exact bool) string {
	values := c.Set.Without(c.Rest())
	withRest := c.Set.Has(c.Rest()) && (exact || c.contents[c.Rest()].rows > 0)
	if c.Kind == Label {
		others := c.Not().Set.Without(c.Rest())
		if c.Set.Has(c.Rest()) && (withRest || others.size() < values.size()) {
			return c.Name + " is not " + c.list(others)
		}
		return c.Name + " is " + c.list(values)
	}
	first, end := values.span()
	if values == 0 {
		return c.Name + " is missing"
	}
	if first == 0 && end == c.Rest() {
		return c.Name + " is not missing"
	}
	text := c.Name + " " + c.span(first, end)
	if all := c.merged(first, end); all.lowest == all.highest {
		text = c.Name + " is " + c.span(first, end)
	}
	if withRest {
		text += " (or missing)"
	}
	return text
}

func (s *Scale) list(set Set) string {
	var labels []string
	for _, bin := range set.members() {
		labels = append(labels, s.levels[bin].label)
	}
	return strings.Join(labels, " or ")
}

// span says what the bins from first up to end hold.
func (s *Scale) span(first, end int) string {
	switch all := s.merged(first, end); {
	case first == s.Rest() && s.pooled:
		return "(other)"
	case first == s.Rest():
		return "(missing)"
	case s.Kind == Label:
		return s.levels[first].label
	case all.lowest == all.highest:
		return s.text(all.lowest)
	case first == 0 && end == s.Rest():
		return "any"
	}
	under, andOver := "under ", " and over"
	if s.Kind == Date {
		under, andOver = "before ", " and after"
	}
	switch {
	case first == 0:
		return under + s.text(s.cuts[end-1].value)
	case end == s.Rest():
		return s.text(s.cuts[first-1].value) + andOver
	}
	from, to := s.cuts[first-1].value, s.cuts[end-1].value
	if s.whole && to == math.Trunc(to) && (s.Kind == Date || to < 1e4) { // "to under 20000" is clearer than "to 19999"
		return s.text(from) + " to " + s.text(to-1)
	}
	return s.text(from) + " to " + under + s.text(to)
}

func (s *Scale) text(v float64) string {
	switch size := math.Abs(v); {
	case s.Kind == Date:
		return table.FormatDays(v)
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
