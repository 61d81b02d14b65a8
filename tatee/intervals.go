package tatee

import (
	"errors"
	"math"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/table"
)

// ErrNoIntervals is the error of [Model.PredictWithIntervals] for a model that holds no posterior draws.
var ErrNoIntervals = errors.New("this model has no interval for a row; fit one with the default method, auto, of this release")

// PredictWithIntervals is [Model.Predict], with a 95% interval for each effect. It needs a model of [Auto].
//
// An interval is for the mean effect among rows with those covariates, not for what would happen to one
// of them. About 95% of the intervals hold it, taken over rows and studies. Fewer do where an effect is extreme.
func (m *Model) PredictWithIntervals(data *table.Table) (*Prediction, error) {
	bound, err := m.bind(data)
	if err != nil {
		return nil, err
	}
	if m.draws == nil {
		return nil, ErrNoIntervals
	}
	p, err := m.predictTable(data, bound)
	if err != nil {
		return nil, err
	}
	inputs := inputsOf(bound)
	for lo := 0; lo < data.Rows(); lo += block {
		draws, err := m.draws.Apply(inputs(lo, min(lo+block, data.Rows())))
		if err != nil {
			return nil, err
		}
		for k, arm := range m.schema.Arms.Treatments() {
			t := &p.Treatments[k]
			for i := range draws.Rows {
				lower, upper := m.interval(t.Effect[lo+i], draws.Row(i), arm)
				if notFinite(upper - lower) {
					return nil, extremeRow(data, lo+i)
				}
				t.Lower, t.Upper = append(t.Lower, lower), append(t.Upper, upper)
			}
		}
	}
	if len(p.Treatments) == 1 {
		p.Lower, p.Upper = p.Treatments[0].Lower, p.Treatments[0].Upper
	}
	return p, nil
}

// interval is a predicted effect ± 1.96 times the standard deviation of the draws' effects.
func (m *Model) interval(effect float64, draws []float32, arm int) (lower, upper float64) {
	outcome, arms := m.schema.Outcome, len(m.schema.Arms.Labels)
	var sum, squares float64
	for at := 0; at < len(draws); at += arms {
		gap := outcome.Restore(draws[at+arm]) - outcome.Restore(draws[at+design.Control]) - effect
		sum, squares = sum+gap, squares+gap*gap
	}
	count := float64(len(draws) / arms)
	half, widest := 1.96*math.Sqrt(max(squares-sum*sum/count, 0)/(count-1)), outcome.WidestEffect()
	return max(effect-half, -widest), min(effect+half, widest)
}
