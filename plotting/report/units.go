package report

import (
	"fmt"
	"math"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
)

// units writes amounts of the outcome as they stand in a sentence. A probability is in percent, and its changes in points.
type units struct {
	p       wording.Precision
	percent bool
}

// unitsOf returns those of an outcome, at the precision that an effect on it deserves.
func unitsOf(s tatee.Summary, effect tatee.Estimate) units {
	u := units{percent: s.Probability}
	u.p = wording.PrecisionOf(u.scaled(effect))
	return u
}

func (u units) scaled(e tatee.Estimate) tatee.Estimate {
	if u.percent {
		return times(100, e)
	}
	return e
}

func times(factor float64, e tatee.Estimate) tatee.Estimate {
	e.Value, e.StandardError, e.Lower, e.Upper = factor*e.Value, factor*e.StandardError, factor*e.Lower, factor*e.Upper
	return e
}

// level writes a mean outcome.
func (u units) level(v float64) string {
	if u.percent {
		return u.p.Number(100*v) + "%"
	}
	return u.p.Number(v)
}

// change writes a difference between outcomes.
func (u units) change(v float64) string {
	if u.percent {
		return u.p.Number(100*v) + " points"
	}
	return u.p.Number(v)
}

// cost writes a number that the user gave, in full.
func (u units) cost(v float64) string {
	if u.percent {
		return fmt.Sprintf("%.10g points", 100*v)
	}
	return fmt.Sprintf("%.10g", v)
}

// estimate writes an effect with its sign and its interval, as in "6.0 (5.6 to 6.4)".
func (u units) estimate(e tatee.Estimate) string {
	if !e.HasInterval {
		return "cannot be estimated"
	}
	return fmt.Sprintf("%s (%s)", u.change(e.Value), u.p.Interval(u.scaled(e)))
}

// size returns an estimate without its sign, for a sentence whose verb gives that.
func size(e tatee.Estimate) tatee.Estimate {
	if math.Signbit(e.Value) {
		return tatee.LowerIsBetter.Benefit(e)
	}
	return e
}

// withInterval writes an estimate as it stands in a sentence.
func withInterval(e tatee.Estimate, p wording.Precision) string {
	return fmt.Sprintf("%s (%s: %s)", p.Number(e.Value), wording.IntervalOf(e), p.Interval(e))
}
