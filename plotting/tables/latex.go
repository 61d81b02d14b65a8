package tables

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee/experiments"
)

// WriteLaTeX writes a table that fills the line and may run over pages. It needs the package longtable.
func WriteLaTeX(w io.Writer, t experiments.Table) error {
	var b strings.Builder
	b.WriteString("% Needs \\usepackage{longtable}\n{\\scriptsize\\setlength{\\tabcolsep}{2pt}\n\\begin{longtable}{")
	for _, share := range shares(t) {
		fmt.Fprintf(&b, `p{\dimexpr %.3f\linewidth-2\tabcolsep\relax}`, share)
	}
	fmt.Fprintf(&b, "}\n\\caption{%s}\\\\\n\\hline\n", wording.LaTeX(Caption(t)))
	for k, row := range append([][]string{t.Header}, Text(t, "\n")...) {
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = `\raggedright ` + strings.ReplaceAll(wording.LaTeX(cell), "\n", `\newline `)
		}
		if fmt.Fprintf(&b, "%s \\tabularnewline[2pt]\n", strings.Join(cells, " & ")); k == 0 {
			b.WriteString("\\hline\n\\endhead\n")
		}
	}
	_, err := io.WriteString(w, b.String()+"\\hline\n\\end{longtable}}\n")
	return err
}

// shares divides the line among the columns by the length of their text. Long text wraps.
func shares(t experiments.Table) []float64 {
	const longest = 28
	widths := make([]float64, len(t.Header))
	var total float64
	for j, name := range t.Header {
		lines := strings.Fields(name)
		for _, row := range t.Rows {
			lines = slices.Concat(lines, Lines(row[j]))
		}
		for _, line := range lines {
			widths[j] = max(widths[j], float64(4+min(utf8.RuneCountInString(line), longest)))
		}
		total += widths[j]
	}
	for j := range widths {
		widths[j] /= 1.005 * total // so that rounding cannot overfill the line
	}
	return widths
}
