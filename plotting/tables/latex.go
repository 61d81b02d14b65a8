package tables

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee/experiments"
)

const (
	// linesInAFloat fit a page, under a caption. A longer table goes on in further floats.
	linesInAFloat = 36
	// headerWidth and textWidth are the most characters on a line, unless one word has more.
	headerWidth, textWidth = 12, 30
)

// WriteLaTeX writes a plain tabular in a table* float, with a caption and a label. It suits
// a paper of one column or two. It needs the package graphicx, to shrink a table that is wider than the page.
func WriteLaTeX(w io.Writer, t experiments.Table) error {
	var b strings.Builder
	b.WriteString("% Needs \\usepackage{graphicx}\n")
	var header latexRow
	for _, name := range t.Header {
		header = append(header, wording.Wrap(name, headerWidth, wording.Columns))
	}
	for k, rows := range floatsOf(t) {
		caption, label := Caption(t), cmp.Or(slug(t.Label), slug(t.Title))
		if k > 0 {
			caption, label = t.Title+", continued.", fmt.Sprint(label, "-", k+1)
		}
		fmt.Fprintf(&b, latexFloat, wording.LaTeX(caption), label, strings.Repeat("l", len(header)), header, strings.Join(rows, "\n"))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// latexFloat takes a caption, a label, the columns, the header and the rows.
const latexFloat = `\begin{table*}[tp]
\caption{%s}
\label{tab:%s}
\centering\footnotesize\medskip
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
\begin{tabular}{%s}
\hline
%s
\hline
%s
\hline
\end{tabular}}
\end{table*}
`

// latexRow has the lines of each of its cells.
type latexRow [][]string

func (r latexRow) height() int {
	lines := 1
	for _, cell := range r {
		lines = max(lines, len(cell))
	}
	return lines
}

// minusSign is a hyphen that begins a number or its exponent.
var minusSign = regexp.MustCompile(`(^|[ }]|\de)-(\d|inf)`)

// String returns a row of the tabular for each line, with a gap after the last.
func (r latexRow) String() string {
	lines := make([]string, r.height())
	for k := range lines {
		cells := make([]string, len(r))
		for j, cell := range r {
			if k < len(cell) {
				cells[j] = minusSign.ReplaceAllString(wording.LaTeX(cell[k]), "${1}$$-$$${2}")
			}
		}
		lines[k] = strings.Join(cells, " & ") + ` \\`
	}
	return strings.Join(lines, "\n") + "[2pt]"
}

// floatsOf parts the rows among floats.
func floatsOf(t experiments.Table) [][]string {
	floats, used := [][]string{nil}, 0
	for _, cells := range t.Rows {
		var row latexRow
		for _, c := range cells {
			if c.Ours == nil {
				row = append(row, wording.Wrap(c.Text, textWidth, wording.Columns))
			} else {
				row = append(row, Lines(c))
			}
		}
		if used += row.height(); used > linesInAFloat {
			floats, used = append(floats, nil), row.height()
		}
		floats[len(floats)-1] = append(floats[len(floats)-1], row.String())
	}
	return floats
}

var notInALabel = regexp.MustCompile(`[^a-z0-9.]+`)

func slug(text string) string {
	return strings.Trim(notInALabel.ReplaceAllString(strings.ToLower(text), "-"), "-")
}
