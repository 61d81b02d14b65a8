package experiments

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/datasets"
)

// Ranking compares the paper's eight methods by ρ, which for each data set and cell is a median over trials.
type Ranking struct {
	Stamp   Stamp
	Methods []Method
	Cells   []datasets.Noise
	// AtLeast[i][j] is the share of the pairs of a data set and a cell in which method i's ρ is at least method j's.
	AtLeast [][]float64
	// Ranks[c][i] is method i's rank in cell c, averaged over the data sets. The most robust has 1, and ties share.
	Ranks  [][]float64
	Errors Errors

	grid grid
	// rhos has an entry for each cell and, within that, data set; then for each method; then for each trial.
	rhos [][][]float64
}

// Figure6 returns the ranking, of which that figure shows AtLeast.
func (s *Study) Figure6(ctx context.Context) (*Ranking, error) {
	g, err := s.grid(ctx, s.otherTrials, s.cells(), paperMethods()...)
	if err != nil {
		return nil, err
	}
	return newRanking(g), nil
}

// Figure9 returns the ranking, of which that figure shows Ranks.
func (s *Study) Figure9(ctx context.Context) (*Ranking, error) { return s.Figure6(ctx) }

func newRanking(g grid) *Ranking {
	r := &Ranking{Stamp: g.stamp, Methods: paperMethods(), Cells: g.cells, Errors: g.absolute(paperMethods()...), grid: g}
	for _, cell := range g.cells {
		for _, b := range benchmarks {
			r.rhos = append(r.rhos, each(r.Methods, func(m Method) []float64 { return g.rhos(b, cell, m) }))
		}
	}
	cases := r.medians(upTo(g.trials))
	r.AtLeast = atLeast(cases)
	for cell := range slices.Chunk(cases, len(benchmarks)) {
		wins := atLeast(cell)
		r.Ranks = append(r.Ranks, each(upTo(len(wins)), func(i int) float64 {
			// A method gives up a place to each that beats it, and half of one to each that ties, itself included.
			return 0.5 + floats.Sum(each(upTo(len(wins)), func(j int) float64 { return (1 + wins[j][i] - wins[i][j]) / 2 }))
		}))
	}
	return r
}

// medians returns each method's ρ in each case, from the given trials.
func (r *Ranking) medians(trials []int) [][]float64 {
	return each(r.rhos, func(methods [][]float64) []float64 {
		return each(methods, func(rhos []float64) float64 { return median(each(trials, func(t int) float64 { return rhos[t] })) })
	})
}

// atLeast returns the share of cases in which each method's value is at least each other's.
func atLeast(cases [][]float64) [][]float64 {
	methods := upTo(len(cases[0]))
	return each(methods, func(i int) []float64 {
		return each(methods, func(j int) (share float64) {
			for _, values := range cases {
				share += indicator(values[i] >= values[j])
			}
			return share / float64(len(cases))
		})
	})
}

// rowMeans returns the mean of each row of Figure 6, from the given trials.
func (r *Ranking) rowMeans(trials []int) []float64 { return each(atLeast(r.medians(trials)), mean) }

// Table returns a row for each method.
func (r *Ranking) Table() Table {
	t := Table{
		Title: "Robustness and error of the eight methods", Stamp: r.Stamp,
		Note:   "The last four columns are median root PEHE under noise. The paper gives a row mean only for TATEE. " + jobsNote,
		Header: append([]string{"method", "row mean of Figure 6", "mean rank", "fits that diverged"}, r.Errors.Data...),
	}
	rowMeans := bootstrapEach(r.grid.trials, r.rowMeans)
	for i, m := range r.Errors.Methods {
		row := []Cell{text(m), {}, {}, {}}
		if m != Constant {
			errors := slices.Concat(each(benchmarks, func(b benchmark) []float64 { return r.grid.noisyErrors(b, m) })...)
			row[1], row[2], row[3] = estimate(rowMeans[i]), number(mean(each(r.Ranks, func(ranks []float64) float64 { return ranks[i] }))), number(len(errors)-len(finished(errors)))
		}
		if m == TATEE {
			row[1] = row[1].beside(0.8)
		}
		t.add(append(row, each(r.Errors.Median[i], number)...)...)
	}
	return t
}
