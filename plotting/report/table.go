package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// Table is a table of text whose first column names the rows.
type Table struct {
	Header []string
	Rows   [][]string

	// numbers has those behind each cell: none for a word, one for a number, and two for an interval.
	numbers [][][]float64
}

// cell is some text, and the numbers that it rounds.
type cell struct {
	text    string
	numbers []float64
}

func word(text string) cell { return cell{text: wording.Plain(text)} }

func number(p wording.Precision, v float64) cell { return cell{p.Number(v), []float64{v}} }

func count(n int) cell { return number(0, float64(n)) }

func share(v float64) cell { return cell{wording.Percent(v), []float64{v}} }

func interval(p wording.Precision, e tatee.Estimate) cell {
	if !e.HasInterval {
		return cell{p.Interval(e), []float64{math.NaN(), math.NaN()}}
	}
	return cell{p.Interval(e), []float64{e.Lower, e.Upper}}
}

func standardError(p wording.Precision, e tatee.Estimate) cell {
	if !e.HasInterval {
		return cell{"none", []float64{math.NaN()}}
	}
	return number(p, e.StandardError)
}

func (t *Table) add(name string, cells ...cell) {
	var texts []string
	var numbers [][]float64
	for _, c := range slices.Insert(cells, 0, word(name)) {
		texts, numbers = append(texts, c.text), append(numbers, c.numbers)
	}
	t.Rows, t.numbers = append(t.Rows, texts), append(t.numbers, numbers)
}

// Head returns the table cut to n rows, followed by a count of any others.
func (t Table) Head(n int) Table {
	if len(t.Rows) <= n {
		return t
	}
	rest := make([]string, len(t.Header))
	rest[0] = fmt.Sprintf("(%d more)", len(t.Rows)-n)
	return Table{Header: t.Header, Rows: append(slices.Clone(t.Rows[:n]), rest)}
}

// WriteCSV writes the numbers in full, and each interval as two columns.
func (t Table) WriteCSV(w io.Writer) error {
	var columns []table.Column
	for j, name := range t.Header {
		if j == 0 && slices.ContainsFunc(t.Header[1:], func(other string) bool { return table.Fold(other) == table.Fold(name) }) {
			name += " (group)" // the user's column may be called "rows" too
		}
		if len(t.numbers) == 0 || t.numbers[0][j] == nil {
			var texts []string
			for _, row := range t.Rows {
				texts = append(texts, row[j])
			}
			columns = append(columns, table.Labels(name, texts))
			continue
		}
		names := []string{name}
		if len(t.numbers[0][j]) == 2 {
			names = []string{name + ", lower", name + ", upper"}
		}
		for k, name := range names {
			var values []float64
			for _, row := range t.numbers {
				values = append(values, row[j][k])
			}
			columns = append(columns, table.Numbers(name, values))
		}
	}
	sheet, err := table.New(columns...)
	if err != nil {
		return err
	}
	return sheet.WriteCSV(w)
}

// WriteLaTeX writes the table as it is shown, as a tabular that needs no package.
func (t Table) WriteLaTeX(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "\\begin{tabular}{l%s}\n\\hline\n", strings.Repeat("r", max(len(t.Header)-1, 0)))
	for k, row := range append([][]string{t.Header}, t.Rows...) {
		cells := make([]string, len(row))
		for j, text := range row {
			if k > 0 && len(t.numbers) > 0 && t.numbers[k-1][j] != nil {
				text = strings.ReplaceAll(text, "-", "−")
			}
			cells[j] = wording.LaTeX(text)
		}
		if b.WriteString(strings.Join(cells, " & ") + " \\\\\n"); k == 0 {
			b.WriteString("\\hline\n")
		}
	}
	_, err := io.WriteString(w, b.String()+"\\hline\n\\end{tabular}\n")
	return err
}

// Export is one of a report's tables as a file.
type Export struct {
	// Name is like "tatee-groups-2.csv". It holds no text from the data.
	Name  string
	Write func(io.Writer) error
}

// Exports returns the table of section k as CSV and as LaTeX, or nothing if it has none.
func (r *Report) Exports(k int) []Export {
	s := r.Sections[k]
	if len(s.Table.Rows) == 0 {
		return nil
	}
	name, earlier := "tatee-"+string(s.Topic), 0
	for _, other := range r.Sections[:k] {
		if other.Topic == s.Topic && len(other.Table.Rows) > 0 {
			earlier++
		}
	}
	if earlier > 0 {
		name += fmt.Sprint("-", earlier+1)
	}
	return []Export{{name + ".csv", s.Table.WriteCSV}, {name + ".tex", s.Table.WriteLaTeX}}
}
