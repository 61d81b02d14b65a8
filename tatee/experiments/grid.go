package experiments

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// grid is the scores of methods on the TATEE paper's benchmarks.
type grid struct {
	stamp  Stamp
	cells  []datasets.Noise
	trials int
	scores map[fitLabel][]measure.Scores
}

func (s *Study) grid(ctx context.Context, trials int, cells []datasets.Noise, methods ...Method) (grid, error) {
	p := s.gridPlan(ctx, trials, cells, methods...)
	scores, err := p.results(ctx, s)
	return grid{p.stamp, cells, trials, scores}, err
}

// errors returns a method's root PEHE in each trial of a cell.
func (g grid) errors(b benchmark, cell datasets.Noise, m Method) []float64 {
	if m == Constant {
		return each(g.scores[fitLabel{b.name, cell, TATEE}], func(s measure.Scores) float64 { return s.Constant })
	}
	return each(g.scores[fitLabel{b.name, cell, m}], func(s measure.Scores) float64 { return errorOrInf(s.Error, s.Diverged) })
}

// rhos returns a method's robustness in each trial of a cell.
func (g grid) rhos(b benchmark, cell datasets.Noise, m Method) []float64 {
	return pairs(g.errors(b, cell, m), g.errors(b, clean, m), saving)
}

// over gathers each trial's values from several cells.
func (g grid) over(cells []datasets.Noise, values func(datasets.Noise) []float64) byTrial {
	return pool(each(cells, func(cell datasets.Noise) byTrial { return dealt(values(cell), g.trials) }))
}

// noisyErrors returns a method's errors in every cell.
func (g grid) noisyErrors(b benchmark, m Method) []float64 {
	return slices.Concat(each(g.cells, func(cell datasets.Noise) []float64 { return g.errors(b, cell, m) })...)
}

// Errors holds median root PEHE under noise, over every cell and trial. It stands
// beside each figure of ρ, which a model can make perfect by ignoring its covariates.
type Errors struct {
	// Methods ends with [Constant].
	Methods []Method
	Data    []string
	// Median has a row for each method, and a column for each data set.
	Median [][]float64
}

func (g grid) absolute(methods ...Method) Errors {
	e := Errors{Methods: append(methods, Constant), Data: each(benchmarks, func(b benchmark) string { return string(b.name) })}
	for _, m := range e.Methods {
		e.Median = append(e.Median, each(benchmarks, func(b benchmark) float64 { return median(g.noisyErrors(b, m)) }))
	}
	return e
}

const jobsNote = "Jobs has no true effect for a row, so its error is against the experiment's average effect, which the best constant matches exactly."
