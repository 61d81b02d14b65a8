package measure

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/topo"
)

// Stability is a Fit whose encoder is given its training rows with and without their noise.
type Stability Fit

// Shift holds the quantities of Theorem 3.1.
type Shift struct {
	Diverged bool `json:",omitzero"`
	// MeanNoise and MaxNoise are over the lengths of the rows of noise.
	MeanNoise, MaxNoise float64
	// Stretch is the most that the encoder lengthens a row's noise. Its Lipschitz constant is at least that.
	Stretch float64
	// Points and Loops are the 2-Wasserstein distances between the clean and the
	// noisy representations, and between their H1 diagrams.
	Points, Loops float64
}

// Measure runs the trial.
func (s Stability) Measure(ctx context.Context) (shift Shift, err error) {
	var data [2]*datasets.Data
	var inputs, outputs [2]topo.Cloud
	for k, noise := range []datasets.Noise{{}, s.Noise} {
		if data[k], _, err = s.Source.Load(ctx, s.Trial, noisy(noise, s.Trial)); err != nil {
			return shift, err
		}
		if inputs[k], err = covariates(data[k]); err != nil {
			return shift, err
		}
	}
	lengths := moves(inputs)
	shift.MeanNoise, shift.MaxNoise = stat.Mean(lengths, nil), floats.Max(lengths)
	model, err := tatee.Fit(ctx, data[1].Table, ready(s.Config, s.Trial))
	if shift.Diverged = errors.Is(err, tatee.ErrDiverged); shift.Diverged {
		return shift, nil
	}
	for k := 0; k < len(data) && err == nil; k++ {
		outputs[k], err = represent(model, data[k].Table)
	}
	if err != nil {
		return shift, err
	}
	stretches := moves(outputs)
	floats.Div(stretches, lengths)
	shift.Stretch = floats.Max(stretches)
	shift.Points, shift.Loops, err = gaps(ctx, outputs[0], outputs[1])
	return shift, err
}
