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
	// jobsByRisk scores Jobs by policy risk, which needs no true effect for a row.
	jobsByRisk bool
}

func (s *Study) grid(ctx context.Context, trials int, cells []datasets.Noise, methods ...Method) (grid, error) {
	p := s.gridPlan(ctx, trials, cells, methods...)
	scores, err := p.results(ctx, s)
	return grid{stamp: p.stamp, cells: cells, trials: trials, scores: scores}, err
}

func (g grid) byRisk(b benchmark) bool { return g.jobsByRisk && b.name == measure.Jobs }

// measure names what [grid.errors] returns for a data set.
func (g grid) measure(b benchmark) string {
	if g.byRisk(b) {
		return "policy risk"
	}
	return "root PEHE"
}

// errors returns a method's error in each trial of a cell.
func (g grid) errors(b benchmark, cell datasets.Noise, m Method) []float64 {
	if g.byRisk(b) {
		return g.risks(cell, m)
	}
	if m == Constant {
		return each(g.scores[fitLabel{b.name, cell, TATEE}], func(s measure.Scores) float64 { return s.Constant })
	}
	return errorsOf(g.scores[fitLabel{b.name, cell, m}])
}

// risks returns a method's policy risk on Jobs, in each trial of a cell.
func (g grid) risks(cell datasets.Noise, m Method) []float64 {
	if m == Constant {
		return each(g.scores[fitLabel{measure.Jobs, cell, Auto}], func(s measure.Scores) float64 { return s.ConstantRisk })
	}
	return each(g.scores[fitLabel{measure.Jobs, cell, m}], func(s measure.Scores) float64 { return errorOrInf(s.PolicyRisk, s.Diverged) })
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
