package kernel

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// verbatim is the attribute that stops Jupyter typesetting whatever lies
// between two dollar signs. The two classes are for MathJax 2 and 3.
const verbatim = `class="tex2jax_ignore mathjax_ignore"`

// Table is a small table of plain text.
type Table struct {
	Header []string
	// A line break in a cell is shown as one.
	Rows [][]string
}

// withExponent is a number that a browser would break after the sign of its exponent.
var withExponent = regexp.MustCompile(`-?\d[\d.]*e[-+]\d+`)

// HTML returns the table as markup, in which every cell stays text.
func (t Table) HTML() string {
	var b strings.Builder
	row := func(tag string, cells []string) {
		b.WriteString("<tr>")
		for _, cell := range cells {
			markup := withExponent.ReplaceAllString(html.EscapeString(cell), `<span style="white-space: nowrap">$0</span>`)
			fmt.Fprintf(&b, "<%s>%s</%[1]s>", tag, strings.ReplaceAll(markup, "\n", "<br>"))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("<table " + verbatim + ">\n<thead>")
	row("th", t.Header)
	b.WriteString("</thead><tbody>\n")
	for _, cells := range t.Rows {
		row("td", cells)
	}
	b.WriteString("</tbody></table>")
	return b.String()
}

func glimpseHTML(t *table.Table) string {
	g := t.Glimpse(100)
	return `<div style="overflow: auto; max-height: 32em">` + Table{g.Names, g.Rows}.HTML() + "</div>" + textHTML(g.Note)
}

func textHTML(text string) string {
	return "<p " + verbatim + ">" + html.EscapeString(text) + "</p>"
}

func boldHTML(text string) string {
	return "<p " + verbatim + "><b>" + html.EscapeString(text) + "</b></p>"
}

func errorHTML(err error) string {
	return `<p role="alert" ` + verbatim + `><b>Error:</b> ` + html.EscapeString(err.Error()) + "</p>"
}

// sectionHTML returns the words of a section.
func sectionHTML(s report.Section) string {
	markup := "<h3 " + verbatim + ">" + html.EscapeString(s.Title) + "</h3>"
	if s.Finding != "" {
		markup += boldHTML(s.Finding)
	}
	for _, paragraph := range s.Guide {
		if s.Topic.Listed() {
			markup += `<ul style="margin: 0"><li ` + verbatim + ">" + html.EscapeString(paragraph) + "</li></ul>"
		} else {
			markup += textHTML(paragraph)
		}
	}
	if s.Code != "" {
		markup += "<pre " + verbatim + ">" + html.EscapeString(s.Code) + "</pre>"
	}
	return markup
}

func progressHTML(p tatee.Progress) string {
	return fmt.Sprintf(`<p %s><progress value="%d" max="%d"></progress> %s: %[2]d of %[3]d</p>`,
		verbatim, p.Done, p.Total, html.EscapeString(wording.WithTimeLeft(p.Stage, p.Left)))
}
