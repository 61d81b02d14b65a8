package experiments

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// publishedErrors is the paper's Table 1, with a column for each benchmark.
var publishedErrors = map[Method][4]float64{
	TLearner: {0.596, 0.454, 4.546, 0.264}, SLearner: {0.863, 0.418, 0.004, 0.255}, XLearner: {0.596, 0.453, 4.546, 0.264},
	DragonNet: {1.234, 0.493, 0.457, 0.334}, GANITE: {4.184, 0.727, 0.013, 0.457}, TARNet: {1.268, 0.504, 0.456, 0.220},
	CFR: {0.870, 0.414, 0.002, 0.006}, TATEE: {0.888, 0.404, 0.003, 0.009},
}

const truthNote = "The paper does not fix the true effects of Twins, Jobs or ACIC 2018, so only on IHDP are its numbers of the same quantity as ours."

// CleanErrors holds the eight methods' errors without noise.
type CleanErrors struct{ grid grid }

// Table1 returns the errors without noise.
func (s *Study) Table1(ctx context.Context) (*CleanErrors, error) {
	g, err := s.grid(ctx, s.trials, nil, paperMethods()...)
	return &CleanErrors{g}, err
}

// Table returns the paper's table: mean root PEHE, beside the published means.
func (c *CleanErrors) Table() Table {
	return c.byMethod("Mean root PEHE without noise", "A mean leaves out the fits that diverged. "+jobsNote, func(errors []float64) float64 { return mean(finished(errors)) })
}

// MedianTable is Table with medians.
func (c *CleanErrors) MedianTable() Table {
	return c.byMethod("Median root PEHE without noise", "The paper's numbers are means. "+jobsNote, median)
}

func (c *CleanErrors) byMethod(title, note string, summary func([]float64) float64) Table {
	t := Table{Title: title, Stamp: c.grid.stamp, Note: note + " " + truthNote, Header: append([]string{"method"}, c.grid.absolute().Data...)}
	for _, m := range append(paperMethods(), Constant) {
		row := []Cell{text(m)}
		for k, b := range benchmarks {
			cell := estimate(single(c.grid.errors(b, clean, m)).estimate(summary))
			if published, ok := publishedErrors[m]; ok {
				cell = cell.beside(published[k])
			}
			row = append(row, cell)
		}
		t.add(row...)
	}
	return t
}

// JobsTable returns the scores on Jobs that need no true effect for a row.
func (c *CleanErrors) JobsTable() Table {
	t := Table{
		Title: "Jobs without noise, on the randomised test rows", Stamp: c.grid.stamp,
		Note:   "Medians over the fits that did not diverge. The paper gives neither score. The best constant has no ATT error.",
		Header: []string{"method", "policy risk", "ATT error"},
	}
	randomised := !slices.Contains(c.grid.stamp.Simulated, string(measure.Jobs))
	for _, m := range paperMethods() {
		var risks, errors []float64
		for _, s := range c.grid.scores[fitLabel{measure.Jobs, clean, m}] {
			if !s.Diverged && randomised {
				risks, errors = append(risks, s.PolicyRisk), append(errors, s.ATTError)
			}
		}
		t.add(text(m), estimate(medianOf(risks)), estimate(medianOf(errors)))
	}
	return t
}
