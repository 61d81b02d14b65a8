package learn

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/splines"
)

// asTreated is a candidate under an instrument. It takes the shape of the effect from
// a comparison of the rows by their treatment, and only its level from the instrument (Kallus, Puli and Shalit, 2018):
//
//	τ(x) = τ as treated(x) + c
//
// The treatment varies far more than the instrument moves it, so that shape is precise. It is right if hidden
// confounding biases every row alike. If not, the instrument's own loss on held-out rows gives it little weight.
type asTreated struct{ splines.Effort }

// canCompareAsTreated reports whether d is under an instrument, and its rows in use differ enough in their treatment.
func canCompareAsTreated(d design.Design) bool {
	return d.AsTreated != nil && !lacksAnArm(d.AsTreated.On(d.Rows))
}

// lacksAnArm reports whether some arm has too few of the rows in use to learn from.
func lacksAnArm(d design.Design) bool {
	return slices.ContainsFunc(d.ByArm(), func(rows []int) bool { return len(rows) < design.LeastPerArm || d.Clusters(rows) < 2 })
}

func (m asTreated) job(d design.Design) job {
	m.Seen = 0 // its chain starts afresh
	posterior := &causalSplines{Effort: m.Effort, inputs: formula.Chain()}
	chain := posterior.jobs(d.AsTreated.On(d.Rows), nil)[0]
	return job{chain.steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		if _, err := chain.fit(ctx, w); err != nil {
			return nil, err
		}
		// A target of these arms has the mean ±τ/2.
		halves := formula.Chain(posterior.mean(), formula.Affine([]float32{0, 0}, 0.5, -0.5, -0.5, 0.5))
		predicted, err := halves.Rows(d.X, d.Rows)
		if err != nil {
			return nil, err
		}
		var sum, total float64
		for k, i := range d.Rows {
			sign := float64(2*d.Arm[i] - 1)
			sum, total = sum+d.Weight[i]*sign*float64(d.Target[i]-predicted.Row(k)[d.Arm[i]]), total+d.Weight[i]
		}
		halfLevel := float32(sum / total)
		return formula.Sum([]float32{1, 1}, halves, formula.Constant(-halfLevel, halfLevel)), nil
	}}
}
