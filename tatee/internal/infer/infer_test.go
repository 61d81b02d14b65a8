package infer

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// sample has x uniform on (0, 1), π = 0.2 + 0.4x and the effect 2x. Its nuisances are off by the given amounts.
func sample(offPropensity, offOutcome float64) Sample {
	rng := rand.New(rand.NewPCG(1, 2))
	rows := make([]Row, 200_000)
	for i := range rows {
		x := rng.Float64()
		treated := math.Floor(0.2 + 0.4*x + rng.Float64())
		rows[i] = Row{
			Treated: treated, Y: 3*x + 2*x*treated + rng.NormFloat64(),
			Mu: [2]float64{3*x + offOutcome*x, 5*x - offOutcome}, Propensity: 0.2 + 0.4*x + offPropensity, Effect: 4*x + float64(i%5), Fold: i % 5,
		}
	}
	return NewSample(rows)
}

func near(t *testing.T, what string, e Estimate, want float64) {
	t.Helper()
	if !e.HasInterval || math.Abs(e.Value-want) > 3.5*e.StandardError || e.StandardError > 0.02 || math.Abs(e.Upper-e.Value-1.96*e.StandardError) > 1e-4 {
		t.Errorf("%s is %+v, want %v", what, e, want)
	}
}

// The wanted values are integrals over x.
func TestEstimatesFindTheTruth(t *testing.T) {
	for _, s := range []Sample{sample(0, 0), sample(0.2, 0), sample(0, 2)} {
		near(t, "the ATE", s.ATE(), 1)
		near(t, "the ATT", s.ATT(), 7.0/6)
	}
	s := sample(0, 0)
	near(t, "the overlap-weighted effect", s.OverlapEffect(), 18.0/17)
	slope, p := s.Calibration(1e-9)
	if near(t, "the slope", slope, 0.5); p > 1e-9 {
		t.Errorf("p is %v", p)
	}
	gains, area := s.Qini(s.Ranking(rand.New(rand.NewPCG(1, 1))), 4)
	near(t, "the gain at one half", gains[2], 0.25)
	near(t, "the Qini area", area, 1.0/6)
	if gains[0].Value != 0 || gains[4].Value != 0 {
		t.Errorf("the curve's ends are %v and %v", gains[0], gains[4])
	}
}

func TestDegenerateSamplesStayFinite(t *testing.T) {
	s := NewSample([]Row{{Treated: 1, Y: 1}, {Treated: 1, Y: 2}, {Y: 3, Propensity: 1}, {Y: 5, Propensity: 1}})
	slope, p := s.Calibration(1e-9)
	_, extreme := s.Overlap(4)
	lone := s.Select([]int{0, 1, 2}).ATE()
	if sum := floats.Sum([]float64{s.ATE().Upper, s.ATT().Upper, s.OverlapEffect().Upper, slope.Value, lone.Value}); !(math.Abs(sum) < 1e4) || p != 1 || extreme != 4 || lone.HasInterval {
		t.Errorf("estimates add up to %v, p is %v, %d rows are extreme, and a lone control gives %+v", sum, p, extreme, lone)
	}
}
