package kernel

import (
	"strings"
	"testing"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

func TestUsersTextStaysText(t *testing.T) {
	const text, escaped = `<b id="x">R&D`, `&lt;b id=&#34;x&#34;&gt;R&amp;D`
	for name, markup := range map[string]string{
		"text":    textHTML(text),
		"header":  Table{Header: []string{text}}.HTML(),
		"cell":    Table{Rows: [][]string{{text}}}.HTML(),
		"data":    glimpseHTML(Must(table.New(table.Labels("name", []string{text})))),
		"title":   sectionHTML(report.Section{Title: text}),
		"finding": sectionHTML(report.Section{Finding: text}),
		"guide":   sectionHTML(report.Section{Guide: []string{text}}),
		"stage":   progressHTML(tatee.Progress{Stage: text}),
	} {
		if !strings.Contains(markup, escaped) || !strings.Contains(markup, verbatim) {
			t.Errorf("%s: got %s", name, markup)
		}
	}
}
