package experiments

import "github.com/tatee-go/tatee/tatee"

// Table is an experiment's numbers. Package plotting/tables writes it as CSV or LaTeX.
type Table struct {
	Title string
	// Label names it in LaTeX, as in \ref{tab:LABEL}. The default is made from the title.
	Label string
	Stamp Stamp
	// Note says how to read the table.
	Note   string
	Header []string
	Rows   [][]Cell
}

// Cell holds text, or else a number.
type Cell struct {
	Text string
	// Ours has a 95% paired bootstrap interval where one applies.
	Ours *tatee.Estimate
	// Paper is the published number, where there is one.
	Paper *float64
}

func (t *Table) add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

func text[S ~string](s S) Cell { return Cell{Text: string(s)} }

func number[N int | float64](v N) Cell { return estimate(tatee.Estimate{Value: float64(v)}) }

func estimate(e tatee.Estimate) Cell { return Cell{Ours: &e} }

func (c Cell) beside(paper float64) Cell {
	c.Paper = &paper
	return c
}
