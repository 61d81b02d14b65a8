package measure

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/loss"
)

// Overhead times the topological loss over one epoch of simulated data.
type Overhead struct{ Rows, Covariates, Trial int }

// Measure returns the seconds that L_topo and its gradient take over an epoch's
// batches, distances included, on the paper's encoder before it is trained. A
// trained one may have collapsed, which would flatter the time.
func (o Overhead) Measure(ctx context.Context) (float64, error) {
	const batch, trainOn = 256, 200
	d, err := datasets.Simulate(datasets.Simulation{Rows: o.Rows, Covariates: o.Covariates, Seed: uint64(o.Trial)})
	if err != nil {
		return 0, err
	}
	few := Source{Rows: trainOn}.thin(d, 0)
	model, err := tatee.Fit(ctx, few.Table, ready(after(0, tatee.Config{Method: tatee.TARNet, Preset: tatee.Paper}), o.Trial))
	if err != nil {
		return 0, err
	}
	control, treated, err := model.Representations(d.Table)
	if err != nil {
		return 0, err
	}
	evaluator, err := loss.New(loss.Settings{Topo: 1})
	controls, rng := batch*control.Len()/o.Rows, rand.New(rand.NewPCG(uint64(o.Trial), 0))
	var spent time.Duration
	z := topo.Cloud{Dim: control.Dim}
	// The step before the epoch is not timed: it sizes the buffers.
	for step := -1; step*batch < o.Rows && err == nil; step++ {
		z.Data = draw(rng, draw(rng, z.Data[:0], control, controls), treated, batch-controls)
		start := time.Now()
		if _, _, err = evaluator.Between(ctx, z, controls); step >= 0 {
			spent += time.Since(start)
		}
	}
	return spent.Seconds(), err
}

// draw appends n different points of c to dst.
func draw(rng *rand.Rand, dst []float64, c topo.Cloud, n int) []float64 {
	for _, i := range rng.Perm(c.Len())[:n] {
		dst = append(dst, c.Point(i)...)
	}
	return dst
}

// after returns cfg stopped at an epoch. A preset's rate is constant, so that is
// the state that a longer fit passes through. Epoch 0 takes steps of no length.
func after(epoch int, cfg tatee.Config) tatee.Config {
	if cfg.Epochs = epoch; epoch == 0 {
		cfg.Epochs, cfg.Rate = 1, 1e-300
	}
	return cfg
}
