package experiments

import (
	"context"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// Bounds holds the quantities of Theorem 3.1 under symmetric noise. The paper
// leaves its constants open. Ours are p = 2, as in its loss, and k = C = K_f = 1.
type Bounds struct {
	Stamp Stamp
	// Tails runs from the lightest to the heaviest.
	Tails []Tail
}

// Tail holds medians over the trials of one α.
type Tail struct {
	Alpha float64
	Noise NoiseSize
	// Threshold is Λ. Stretch is a lower bound on the trained encoder's Lipschitz constant.
	Threshold, Stretch tatee.Estimate

	trials []measure.Shift
}

// NoiseSize is the mean and the greatest length of the rows of a matrix of noise.
type NoiseSize struct{ Mean, Max float64 }

// PointBound is the paper's M, its bound on how far noise moves the
// representation of an encoder with the given Lipschitz constant.
func (n NoiseSize) PointBound(lipschitz float64) float64 { return lipschitz * n.Mean }

// DiagramBound is the paper's K_topo, its bound on how far the diagram moves.
func (n NoiseSize) DiagramBound(lipschitz float64) float64 { return math.Sqrt(lipschitz * n.Max) }

// Threshold is the paper's Λ, the Lipschitz constant at which the bounds are equal.
// The theorem has DiagramBound the smaller below it. In fact that is so above it.
func (n NoiseSize) Threshold() float64 { return n.Max / (n.Mean * n.Mean) }

func noiseOf(s measure.Shift) NoiseSize { return NoiseSize{s.MeanNoise, s.MaxNoise} }

// Theorem returns the bounds of Theorem 3.1, for IHDP and the paper's TATEE.
func (s *Study) Theorem(ctx context.Context) (*Bounds, error) {
	p := s.boundPlan(ctx)
	shifts, err := p.results(ctx, s)
	if err != nil {
		return nil, err
	}
	return &Bounds{p.stamp, each(s.alphas(), func(alpha float64) Tail {
		t := Tail{Alpha: alpha, trials: shifts[alpha]}
		t.Noise.Mean = median(each(t.trials, func(s measure.Shift) float64 { return s.MeanNoise }))
		t.Noise.Max = median(each(t.trials, func(s measure.Shift) float64 { return s.MaxNoise }))
		t.Threshold, t.Stretch = medianOf(t.thresholds()), t.trained(func(s measure.Shift) float64 { return s.Stretch })
		return t
	})}, nil
}

func (t Tail) thresholds() []float64 {
	return each(t.trials, func(s measure.Shift) float64 { return noiseOf(s).Threshold() })
}

// trained returns the median of a quantity of the trained encoders.
func (t Tail) trained(quantity func(measure.Shift) float64) tatee.Estimate {
	return medianOf(each(t.trials, func(s measure.Shift) float64 { return errorOrInf(quantity(s), s.Diverged) }))
}

// At returns the tail of one of the values of α.
func (b *Bounds) At(alpha float64) Tail {
	return b.Tails[slices.IndexFunc(b.Tails, func(t Tail) bool { return t.Alpha == alpha })]
}

// Table returns a row for each α.
func (b *Bounds) Table() Table {
	t := Table{
		Title: "The quantities of Theorem 3.1", Stamp: b.Stamp,
		Note:   "Medians. The bounds are at the measured stretch, which is at most the Lipschitz constant. The paper gives no numbers.",
		Header: []string{"α", "threshold Λ", "stretch", "bound on points", "points moved", "bound on diagram", "diagram moved"},
	}
	for _, tail := range b.Tails {
		of := func(quantity func(measure.Shift) float64) Cell { return number(tail.trained(quantity).Value) }
		t.add(number(tail.Alpha), estimate(tail.Threshold), estimate(tail.Stretch),
			of(func(s measure.Shift) float64 { return noiseOf(s).PointBound(s.Stretch) }), of(func(s measure.Shift) float64 { return s.Points }),
			of(func(s measure.Shift) float64 { return noiseOf(s).DiagramBound(s.Stretch) }), of(func(s measure.Shift) float64 { return s.Loops }))
	}
	return t
}
