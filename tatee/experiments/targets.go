package experiments

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// Targets compares an OR-learner's targets with its own stage 0, on held-out rows.
// As in the paper, errors are against noisy potential outcomes, in standard
// deviations of the outcome.
type Targets struct {
	Stamp Stamp

	// shares is true if a target is scored by how often it wins, and false if by its change in error.
	shares bool
	// clusters is the number of independent trials. Trial k belongs to cluster k modulo that.
	clusters  int
	trials    map[tatee.Method][]measure.Staged
	published [8][7]float64
}

var (
	stage0s     = []tatee.Method{tatee.TARNet, tatee.BNN}
	stage0Names = map[tatee.Method]string{tatee.TARNet: "TARNet", tatee.BNN: "BNN"}
	inputNames  = map[tatee.Input]string{tatee.FromOutcomes: "outcomes", tatee.FromCovariates: "X", tatee.FromRelearned: "X relearned", tatee.FromRepresentation: "Φ(X)"}
	paperLosses = tatee.OrthogonalLosses()[:7]
)

// ORACIC returns the percentage of runs on ACIC 2016 in which each target beats stage 0.
func (s *Study) ORACIC(ctx context.Context) (*Targets, error) {
	p := s.acicPlan(ctx)
	trials, err := p.results(ctx, s)
	return &Targets{p.stamp, true, s.acicSettings, trials, [8][7]float64{
		{22.3, 20.9, 27.6, 25.5, 37.4, 37.1, 37.4}, {25.0, 20.4, 23.5, 13.2, 19.3, 6.8, 15.3},
		{27.0, 28.7, 26.0, 23.4, 13.2, 6.2, 10.8}, {64.7, 60.3, 69.0, 57.9, 68.6, 69.1, 67.4},
		{40.9, 41.1, 40.7, 42.1, 45.4, 45.8, 44.6}, {38.2, 37.6, 33.5, 29.6, 24.4, 8.7, 19.6},
		{40.5, 50.0, 34.6, 39.6, 13.8, 7.7, 10.9}, {70.6, 70.6, 68.6, 73.4, 84.2, 79.4, 82.5},
	}}, err
}

// ORMNIST returns each target's error on HC-MNIST, less that of stage 0.
func (s *Study) ORMNIST(ctx context.Context) (*Targets, error) {
	p := s.mnistPlan(ctx)
	trials, err := p.results(ctx, s)
	return &Targets{p.stamp, false, s.mnistRuns, trials, [8][7]float64{
		{0.549, 0.564, 0.589, 0.589, 0.509, 0.510, 0.509}, {0.011, 0.082, 0.017, 0.011, 0.002, 0.215, 0.004},
		{0.033, -0.001, 0.052, -0.017, 0.063, 0.129, 0.052}, {-0.011, 0.007, -0.014, -0.014, -0.017, -0.014, -0.016},
		{-0.004, 0, -0.013, -0.014, 0.001, -0.002, -0.002}, {0.013, 0.054, 0.005, -0.012, 0.021, 0.121, 0.025},
		{0.040, -0.006, 0.048, -0.039, 0.087, 0.075, 0.096}, {-0.019, -0.029, -0.034, -0.040, -0.020, -0.027, -0.022},
	}}, err
}

// fitted returns the loss whose model a loss shares.
func fitted(loss tatee.Loss) tatee.Loss {
	switch loss {
	case tatee.DR0FS:
		return tatee.DR0K
	case tatee.DR1FS:
		return tatee.DR1K
	}
	return loss
}

// errorFor returns the error in what a loss estimates.
func errorFor(loss tatee.Loss, e measure.Errors) float64 {
	switch fitted(loss) {
	case tatee.DR0K:
		return errorOrInf(e.Y0, e.Diverged)
	case tatee.DR1K:
		return errorOrInf(e.Y1, e.Diverged)
	}
	return errorOrInf(e.Effect, e.Diverged)
}

func targetOf(s measure.Staged, input tatee.Input, loss tatee.Loss) measure.Errors {
	return s.Targets[slices.Index(tatee.Inputs(), input)*len(fittedLosses)+slices.Index(fittedLosses, fitted(loss))]
}

// changes returns each run's error less stage 0's.
func (t *Targets) changes(stage0 tatee.Method, input tatee.Input, loss tatee.Loss) []float64 {
	return each(t.trials[stage0], func(s measure.Staged) float64 {
		return minus(errorFor(loss, targetOf(s, input, loss)), errorFor(loss, s.Baseline))
	})
}

// scores gathers the paper's score of each run, over the given stages 0 and losses.
func (t *Targets) scores(stage0s []tatee.Method, input tatee.Input, losses ...tatee.Loss) byTrial {
	var all []float64
	for _, stage0 := range stage0s {
		for _, loss := range losses {
			all = append(all, t.changes(stage0, input, loss)...)
		}
	}
	if t.shares {
		all = each(all, func(change float64) float64 { return 100 * indicator(change < 0) })
	}
	return dealt(all, t.clusters)
}

// Table returns the paper's table, with its numbers beside ours.
func (t *Targets) Table() Table {
	table := t.byTarget(func(row, column int, stage0 tatee.Method, input tatee.Input) Cell {
		return estimate(t.scores([]tatee.Method{stage0}, input, paperLosses[column]).estimate(mean)).beside(t.published[row][column])
	})
	if table.Title = "HC-MNIST: mean error less that of stage 0 (lower is better)"; t.shares {
		table.Title = "ACIC 2016: percentage of runs that beat stage 0 (higher is better)"
	}
	return table
}

// MedianTable returns the median change in error. On HC-MNIST the paper's means stand beside it.
func (t *Targets) MedianTable() Table {
	table := t.byTarget(func(row, column int, stage0 tatee.Method, input tatee.Input) Cell {
		cell := estimate(dealt(t.changes(stage0, input, paperLosses[column]), t.clusters).estimate(median))
		if t.shares {
			return cell
		}
		return cell.beside(t.published[row][column])
	})
	table.Title = "Median error less that of stage 0 (lower is better)"
	return table
}

func (t *Targets) byTarget(cell func(row, column int, stage0 tatee.Method, input tatee.Input) Cell) Table {
	table := Table{
		Stamp: t.Stamp, Note: "An FS loss has the gradient of its K loss, so their columns are equal. The paper's differ because its code departs from the formula.",
		Header: []string{"stage 0", "input", "DR0 K", "DR0 FS", "DR1 K", "DR1 FS", "DR", "R", "IVW"},
	}
	for _, stage0 := range stage0s {
		for _, input := range tatee.Inputs() {
			cells := each(upTo(len(paperLosses)), func(column int) Cell { return cell(len(table.Rows), column, stage0, input) })
			table.add(append([]Cell{text(stage0Names[stage0]), text(inputNames[input])}, cells...)...)
		}
	}
	return table
}

// AbsoluteTable returns the errors themselves, against the true effects.
func (t *Targets) AbsoluteTable() Table {
	table := Table{
		Title: "Median root PEHE of stage 0 and of the DR targets", Stamp: t.Stamp,
		Note: "Against the true effects, in standard deviations of the outcome. The paper gives no such numbers.", Header: []string{"stage 0", "alone"},
	}
	table.Header = append(append(table.Header, each(tatee.Inputs(), func(i tatee.Input) string { return inputNames[i] })...), string(Constant))
	for _, stage0 := range stage0s {
		of := func(value func(measure.Staged) float64) Cell {
			return estimate(dealt(each(t.trials[stage0], value), t.clusters).estimate(median))
		}
		row := []Cell{text(stage0Names[stage0]), of(func(s measure.Staged) float64 { return exact(s.Baseline) })}
		for _, input := range tatee.Inputs() {
			row = append(row, of(func(s measure.Staged) float64 { return exact(targetOf(s, input, tatee.DR)) }))
		}
		table.add(append(row, of(func(s measure.Staged) float64 { return s.Baseline.Constant }))...)
	}
	return table
}

func exact(e measure.Errors) float64 { return errorOrInf(e.Exact, e.Diverged) }
