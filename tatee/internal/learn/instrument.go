package learn

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
)

// Instrument scores the effects of d's two arms on the outcome, and on the treatment that was taken. restore turns a target into an outcome.
//
// With Z the arm, D the treatment, and δ(x) the effect of Z on D, the best regressor is δ(x) (Z − π(x)). The rest of
// D is confounded. It is taken out of the outcome at the average effect τ̄, which leaves it no part in the errors of δ:
//
//	outcome = Y − E(Y | x) − τ̄ (D − E(D | x) − regressor)
func (m Auto) Instrument(ctx context.Context, run *Run, d design.Design, taken []float64, restore func(float32) float64) (*Slopes, error) {
	score := func(d design.Design, restore func(float32) float64) (*infer.Scores, error) {
		n, err := m.CrossFit(ctx, run, d)
		if err != nil {
			return nil, err
		}
		return n.Scores(d, d.Y, restore).WithinStrata(), nil
	}
	onOutcome, err := score(d, restore)
	if err != nil {
		return nil, err
	}
	onTaken, err := score(withOutcome(d, taken))
	if err != nil {
		return nil, err
	}

	s := &Slopes{Partial: onOutcome, variance: make([]float64, len(taken)), asTreated: make([]infer.Slope, len(taken))}
	slopes := make([]infer.Slope, len(taken))
	for i := range slopes {
		r := onOutcome.Row(i)
		slopes[i] = infer.Slope{Top: r.Effect(1), Bottom: onTaken.Row(i).Effect(1), Riesz: r.InverseWeight(1) - r.InverseWeight(control)}
	}
	compliance, average := infer.OverAll(1).Of(onTaken).Value, 0.0
	if compliance != 0 {
		average = infer.OverAll(1).Of(onOutcome).Value / compliance
	}
	// The instrument moves every row the same way, if at all. The floor keeps a row that it hardly moves from a wild score.
	sign, least := math.Copysign(1, compliance), max(0.2*math.Abs(compliance), 1e-3*stat.PopStdDev(taken, d.Weight))
	for i := range slopes {
		y, t := onOutcome.Row(i), onTaken.Row(i)
		arm, outcome := y.Partialled(1)
		_, treatment := t.Partialled(1)
		moved, chance := sign*max(sign*(t.Mu[1]-t.Mu[control]), least), min(max(y.PairPropensity(1), 0.01), 0.99)
		s.asTreated[i] = infer.Slope{Outcome: outcome, Regressor: treatment}
		slopes[i].Regressor = moved * arm
		slopes[i].Outcome = outcome - average*(treatment-slopes[i].Regressor)
		s.variance[i] = moved * moved * chance * (1 - chance)
	}
	s.Partial.Slopes, s.Partial.Instrumented = slopes, true
	return s, nil
}

// withOutcome returns the design of another outcome, and the function that restores its target.
func withOutcome(d design.Design, y []float64) (design.Design, func(float32) float64) {
	d.Y, d.Binary = y, !slices.ContainsFunc(y, func(v float64) bool { return v != 0 && v != 1 })
	target, restore := standardised(y, d.Weight)
	if d.Target = target; !d.Binary {
		return d, func(v float32) float64 { return restore(float64(v)) }
	}
	for i, v := range y {
		d.Target[i] = float32(v)
	}
	return d, func(v float32) float64 { return float64(v) }
}
