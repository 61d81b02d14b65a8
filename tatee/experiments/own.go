package experiments

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// ownGrid is a grid whose cells are the values of α.
func (s *Study) ownGrid(ctx context.Context) (grid, error) {
	p := s.ownPlan(ctx)
	scores, err := p.results(ctx, s)
	return grid{
		stamp: p.stamp, trials: s.otherTrials, scores: scores,
		cells:      each(s.alphas(), func(alpha float64) datasets.Noise { return datasets.Noise{Alpha: alpha} }),
		jobsByRisk: !slices.Contains(p.stamp.Simulated, string(measure.Jobs)), // the simulator has no randomised rows
	}, err
}

// riskNote explains the errors of our own experiments.
func (g grid) riskNote() string {
	if !g.jobsByRisk {
		return "Errors are root PEHE."
	}
	return "Errors are root PEHE, but on Jobs they are policy risk: the share left without earnings if those with a positive predicted effect are trained. Its constant trains everyone."
}

// saved returns the share of one method's error under noise that another saves.
func (g grid) saved(b benchmark, by, of Method) byTrial {
	return g.over(g.cells, func(cell datasets.Noise) []float64 {
		return pairs(g.errors(b, cell, by), g.errors(b, cell, of), saving)
	})
}

// NoiseCurves holds the error against the weight of the noise's tails.
type NoiseCurves struct {
	Stamp Stamp
	// Alphas starts with 0, which stands for no noise, and runs from the lightest tails to the heaviest.
	Alphas []float64
	Data   []string
	// Measures names the error of each data set: root PEHE, or policy risk.
	Measures []string
	Methods  []Method
	// Errors has a median for each data set, then method, then α.
	Errors [][][]tatee.Estimate

	grid grid
}

// OwnErrors returns the absolute error under noise of the paper's preset and of this project's defaults.
func (s *Study) OwnErrors(ctx context.Context) (*NoiseCurves, error) {
	g, err := s.ownGrid(ctx)
	if err != nil {
		return nil, err
	}
	c := &NoiseCurves{Stamp: g.stamp, Alphas: append([]float64{0}, s.alphas()...), Data: g.absolute().Data, Methods: []Method{TATEE, OurTATEE, Orthogonal, Auto, Constant}, grid: g}
	for _, b := range benchmarks {
		c.Measures = append(c.Measures, g.measure(b))
		c.Errors = append(c.Errors, each(c.Methods, func(m Method) []tatee.Estimate {
			return each(c.Alphas, func(alpha float64) tatee.Estimate {
				return dealt(g.errors(b, datasets.Noise{Alpha: alpha}, m), g.trials).estimate(median)
			})
		}))
	}
	return c, nil
}

// Table returns a row for each data set and method.
func (c *NoiseCurves) Table() Table {
	t := Table{
		Title: "Error without and with noise", Stamp: c.Stamp,
		Note:   "TATEE has the paper's preset. Numbers are medians, but for the mean and the worst. " + c.grid.riskNote(),
		Header: []string{"data", "method", "without noise", "with noise", "mean with noise", "worst with noise", "ρ"},
	}
	g := c.grid
	for k, b := range benchmarks {
		for i, m := range c.Methods {
			without, noisy, cleanErrors := estimate(c.Errors[k][i][0]), g.noisyErrors(b, m), g.errors(b, clean, m)
			if m == TATEE && !g.byRisk(b) {
				without = without.beside(publishedErrors[TATEE][k])
			}
			with := g.over(g.cells, func(cell datasets.Noise) []float64 { return g.errors(b, cell, m) })
			rhos := each(upTo(g.trials), func(t int) []float64 {
				return each(with[t], func(e float64) float64 { return saving(e, cleanErrors[t]) })
			})
			t.add(text(b.name), text(m), without, estimate(with.estimate(median)), number(mean(noisy)), number(slices.Max(noisy)), estimate(byTrial(rhos).estimate(median)))
		}
	}
	return t
}

// Controls holds the share of each control's error under noise that the true topological gradient saves.
type Controls struct {
	Stamp    Stamp
	Controls []Method
	// Saved has a row for each of Errors.Data, and a column for each control. Each is a median over paired trials.
	Saved  [][]tatee.Estimate
	Errors Errors
	// Note says what the errors are.
	Note string
}

// OwnControls compares TATEE, at our defaults, with its topological gradient switched off and shuffled.
func (s *Study) OwnControls(ctx context.Context) (*Controls, error) {
	g, err := s.ownGrid(ctx)
	if err != nil {
		return nil, err
	}
	c := &Controls{Stamp: g.stamp, Note: g.riskNote(), Controls: []Method{TopologyOff, TopologyShuffled}, Errors: g.absolute(OurTATEE, TopologyOff, TopologyShuffled)}
	for _, b := range benchmarks {
		c.Saved = append(c.Saved, each(c.Controls, func(m Method) tatee.Estimate { return g.saved(b, OurTATEE, m).estimate(median) }))
	}
	return c, nil
}

// Table returns a row for each data set.
func (c *Controls) Table() Table {
	t := Table{
		Title: "The share of error under noise that the topological gradient saves", Stamp: c.Stamp,
		Note:   "The last four columns are median errors. The paper has no such control. " + c.Note,
		Header: append([]string{"data", "against off", "against shuffled"}, each(c.Errors.Methods, func(m Method) string { return string(m) })...),
	}
	for k, data := range c.Errors.Data {
		t.add(slices.Concat([]Cell{text(data)}, each(c.Saved[k], estimate), each(c.Errors.Median, func(row []float64) Cell { return number(row[k]) }))...)
	}
	return t
}
