package datasets

import (
	"fmt"
	"math"
)

// Instrument says which covariate of [Synthetic] acts on the treatment alone.
type Instrument int

// The variants of [Synthetic].
const (
	NoInstrument Instrument = iota // Both covariates are confounders.
	InstrumentX1                   // The outcome ignores x1, and the effect is 1.
	InstrumentX2                   // The outcome ignores x2.
)

// SyntheticSettings describes the data that [Synthetic] draws. Zero fields take defaults.
type SyntheticSettings struct {
	Rows       int // The default is 1000.
	Instrument Instrument
	Seed       uint64 // Equal seeds give equal data.
}

// Synthetic draws the two-covariate data of the OR-learners paper. With
// x1 ~ U(−2, 2), x2 ~ N(0, 1) and P(t = 1) = σ(0.75 x1 − x2 + 0.5), the outcome
// under treatment a is standard normal noise plus
//
//	(2a − 1) x1 + a − 2 sin(2 x1 + x2) − 2 x2 (1 + 0.5 x1)
//
// An instrument is replaced by 0 in that formula.
func Synthetic(s SyntheticSettings) (*Data, error) {
	rows, err := simulatedRows(s.Rows)
	if err != nil {
		return nil, err
	}
	name := "synthetic"
	switch s.Instrument {
	case NoInstrument:
	case InstrumentX1, InstrumentX2:
		name = fmt.Sprintf("synthetic-instrument-x%d", s.Instrument)
	default:
		return nil, fmt.Errorf("the instrument must be NoInstrument, InstrumentX1 or InstrumentX2, not %d", s.Instrument)
	}
	rng, d, x := newRand(s.Seed, syntheticStream), newSimulated(name, rows), newColumns(2, rows)
	for i := range rows {
		x[0][i], x[1][i] = 4*rng.Float64()-2, rng.NormFloat64()
		d.Propensity[i] = logistic(0.75*x[0][i] - x[1][i] + 0.5)
		x1, x2 := x[0][i]*indicator(s.Instrument != InstrumentX1), x[1][i]*indicator(s.Instrument != InstrumentX2)
		baseline := -2*math.Sin(2*x1+x2) - 2*x2*(1+0.5*x1)
		d.Mu0[i], d.Mu1[i] = baseline-x1, baseline+x1+1
	}
	d.drawOutcomes(rng)
	return d.assign(rng, numbered(x))
}
