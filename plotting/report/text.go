package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/tatee-go/tatee/plotting/wording"
)

const (
	lineColumns  = 80
	labelColumns = 12
	indent       = "  "
	topDrivers   = 5
)

// WriteText writes the facts, the first screen and the other findings for a terminal, with the tables of effects and of the top drivers.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	facts := r.Facts
	if r.Source != "" {
		facts = append([]Fact{{"Data", r.Source}}, facts...)
	}
	for _, fact := range facts {
		label := fact.Label
		for _, line := range wording.Wrap(fact.Text, lineColumns-labelColumns, wording.Columns) {
			fmt.Fprintf(&text, "%-*s%s\n", labelColumns, label, line)
			label = ""
		}
	}
	for _, section := range r.Sections {
		if lines := r.lines(section); len(lines) > 0 {
			fmt.Fprintf(&text, "\n%s\n%s%s\n", section.Title, indent, strings.Join(lines, "\n"+indent))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// lines returns what a terminal shows of a section. It leaves out what the first screen has said.
func (r *Report) lines(s Section) []string {
	finding, hasBrief := wording.Wrap(s.Finding, lineColumns-len(indent), wording.Columns), r.Sections[0].Topic == Headline
	switch {
	case s.Topic.Listed():
		return append(finding, bulleted(s.Guide)...)
	case s.Topic == Method, s.Topic == Curves, s.Topic == Survival, s.Topic == Assumption && hasBrief:
		return nil
	case s.Topic == SQL:
		return append(finding, strings.Split(s.Code, "\n")...)
	case s.Topic == Answer && hasBrief:
		return aligned(s.Table)
	case s.Topic == Drivers:
		return append(finding, aligned(s.Table.Head(topDrivers))...)
	case s.Topic == Heterogeneity, s.Topic == Sensitivity, s.Topic == Overlap, s.Topic == Balance:
		return finding
	}
	return append(finding, aligned(s.Table)...)
}

// bulleted returns the lines of a list.
func bulleted(items []string) (lines []string) {
	for _, item := range items {
		bullet := "- "
		for _, line := range wording.Wrap(item, lineColumns-len(indent)-len(bullet), wording.Columns) {
			lines, bullet = append(lines, bullet+line), indent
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
