package experiments

import (
	"context"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// Balancing holds the error of an invertible CFR against the weight of its balance loss.
type Balancing struct {
	Stamp   Stamp
	Weights []float64
	// Curves has a row without an instrument and one with, and a column for each number of training rows.
	Curves [][]BalanceCurve

	trials map[balanceLabel][]measure.Staged
}

// BalanceCurve holds median root PEHE at each weight, in standard deviations of the outcome.
type BalanceCurve struct {
	Instrument bool
	Rows       int
	// Plain is stage 0 alone, and Orthogonal has a DR target on its representation.
	Plain, Orthogonal []tatee.Estimate
	Constant          float64
}

// ORBalancing returns the error against balancing strength and sample size, without and with an instrument.
func (s *Study) ORBalancing(ctx context.Context) (_ *Balancing, err error) {
	p := s.balancePlan()
	b := &Balancing{Weights: balanceWeights}
	if b.trials, err = p.results(ctx, s); err != nil {
		return nil, err
	}
	b.Stamp = p.stamp
	for _, instrument := range balanceInstruments {
		b.Curves = append(b.Curves, each(balanceRows, func(rows int) BalanceCurve {
			c := BalanceCurve{Instrument: instrument != datasets.NoInstrument, Rows: rows}
			for _, weight := range balanceWeights {
				at := balanceLabel{instrument, rows, weight}
				c.Plain, c.Orthogonal = append(c.Plain, medianOf(b.plain(at))), append(c.Orthogonal, medianOf(b.orthogonal(at)))
			}
			c.Constant = median(each(b.trials[balanceLabel{instrument, rows, 0}], func(s measure.Staged) float64 { return s.Baseline.Constant }))
			return c
		}))
	}
	return b, nil
}

func (b *Balancing) plain(at balanceLabel) []float64 {
	return each(b.trials[at], func(s measure.Staged) float64 { return exact(s.Baseline) })
}

func (b *Balancing) orthogonal(at balanceLabel) []float64 {
	return each(b.trials[at], func(s measure.Staged) float64 { return exact(s.Targets[0]) })
}

// saved returns the share of stage 0's error that balancing saves.
func (b *Balancing) saved(at balanceLabel) tatee.Estimate {
	return medianOf(pairs(b.plain(at), b.plain(balanceLabel{at.instrument, at.rows, 0}), saving))
}

// Table returns the paired gain from each weight.
func (b *Balancing) Table() Table {
	t := Table{
		Title: "The share of stage 0's error that balancing saves", Stamp: b.Stamp,
		Note:   "Medians over paired trials; a negative share is a loss. Errors are root PEHE. The paper gives no numbers.",
		Header: []string{"instrument", "rows", "error unbalanced", string(Constant), "weight 0.01", "weight 0.1", "weight 1", "weight 10"},
	}
	for k, curves := range b.Curves {
		for _, c := range curves {
			t.add(append([]Cell{text([]string{"no", "yes"}[k]), number(c.Rows), number(c.Plain[0].Value), number(c.Constant)},
				each(b.Weights[1:], func(w float64) Cell { return estimate(b.saved(balanceLabel{balanceInstruments[k], c.Rows, w})) })...)...)
		}
	}
	return t
}
