package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/wording"
)

const (
	lineColumns  = 80
	labelColumns = 12
	indent       = "  "
	topDrivers   = 5
)

// WriteText writes the facts and the findings for a terminal, with the tables
// of effects and of the top drivers. The notices follow the answer.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, fact := range r.Facts {
		label := fact.Label
		for _, line := range wrapped(fact.Text, lineColumns-labelColumns) {
			fmt.Fprintf(&text, "%-*s%s\n", labelColumns, label, line)
			label = ""
		}
	}
	for _, section := range r.Sections {
		var table Table
		switch section.Topic {
		case Method:
			continue
		case Answer, Quantiles, Groups:
			table = section.Table.Head(plotting.MostRows)
		case Drivers:
			table = section.Table.Head(topDrivers)
		}
		fmt.Fprintf(&text, "\n%s\n", section.Title)
		lines := append(wrapped(section.Finding, lineColumns-len(indent)), aligned(table)...)
		if section.Topic == Notices {
			lines = bulleted(section.Guide)
		}
		for _, line := range lines {
			fmt.Fprintf(&text, "%s%s\n", indent, line)
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// bulleted returns the lines of a list.
func bulleted(items []string) (lines []string) {
	for _, item := range items {
		bullet := "- "
		for _, line := range wrapped(item, lineColumns-len(indent)-len(bullet)) {
			lines, bullet = append(lines, bullet+line), indent
		}
	}
	return lines
}

// wrapped breaks a paragraph into lines between its words.
func wrapped(paragraph string, columns int) (lines []string) {
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && wording.Columns(lines[last]+" "+word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// aligned returns the lines of a table, with names to the left and numbers to
// the right. text/tabwriter would take every letter to be one column wide.
func aligned(t Table) (lines []string) {
	if len(t.Rows) == 0 {
		return nil
	}
	rows := append([][]string{t.Header}, t.Rows...)
	widths := make([]int, len(t.Header))
	for _, row := range rows {
		for j, cell := range row {
			widths[j] = max(widths[j], wording.Columns(cell))
		}
	}
	for _, row := range rows {
		gap := func(j int) string { return strings.Repeat(" ", widths[j]-wording.Columns(row[j])) }
		line := indent + row[0] + gap(0)
		for j := 1; j < len(row); j++ {
			line += "  " + gap(j) + row[j]
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}
