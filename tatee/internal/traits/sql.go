package traits

import "strings"

// SQLText returns text as a literal of standard SQL.
func SQLText(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// SQL returns one side of a cut as a test in standard SQL. That side must lack the rest,
// since a test of NULL, or for a label that it does not list, is never true.
func (c Condition) SQL() string {
	name := `"` + strings.ReplaceAll(c.Name, `"`, `""`) + `"`
	if c.Kind == Label {
		return c.labelSQL(name)
	}
	literal := func(v float64) string {
		if c.Kind == Date {
			return SQLText(c.text(v))
		}
		return c.text(v)
	}
	switch first, end := c.Set.span(); {
	case first > 0:
		return name + " >= " + literal(c.cuts[first-1].value)
	case end < c.Rest():
		return name + " < " + literal(c.cuts[end-1].value)
	}
	return name + " IS NOT NULL"
}

func (c Condition) labelSQL(name string) string {
	var literals []string
	for _, bin := range c.Set.members() {
		if c.coded {
			literals = append(literals, c.levels[bin].label)
		}
		for _, spelling := range c.levels[bin].spellings {
			literals = append(literals, SQLText(spelling))
		}
	}
	if !c.coded {
		name = "TRIM(" + name + ")" // as a table is read
	}
	return name + " IN (" + strings.Join(literals, ", ") + ")"
}
