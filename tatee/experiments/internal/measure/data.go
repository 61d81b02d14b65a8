package measure

import (
	"context"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/metrics"
)

// Benchmark names a data set of either paper.
type Benchmark string

// The benchmarks.
const (
	IHDP     Benchmark = "IHDP"
	Twins    Benchmark = "Twins"
	Jobs     Benchmark = "Jobs"
	ACIC2018 Benchmark = "ACIC 2018"
	ACIC2016 Benchmark = "ACIC 2016"
	HCMNIST  Benchmark = "HC-MNIST"
	// Loops is our own simulation, which is meant to suit the topological loss.
	Loops Benchmark = "loops"
)

// Source is the rows of a trial.
type Source struct {
	Benchmark Benchmark
	// Setting is that of ACIC 2016.
	Setting int `json:",omitzero"`
	// Simulated puts datasets.Simulate in the benchmark's place.
	Simulated bool `json:",omitzero"`
	// Rows, if positive, keeps at most that many, chosen at random.
	Rows int `json:",omitzero"`
}

// Load returns a trial's training and test rows. Before they are parted, they go
// through prepare if it is not nil. HC-MNIST comes parted, and takes no such step.
func (s Source) Load(ctx context.Context, trial int, prepare func(*datasets.Data) (*datasets.Data, error)) (train, test *datasets.Data, err error) {
	seed := uint64(trial)
	if s.Benchmark == HCMNIST && !s.Simulated {
		if train, test, err = datasets.HCMNIST(ctx, seed); err != nil {
			return nil, nil, err
		}
		return s.thin(train, seed), s.thin(test, seed), nil
	}
	d, err := s.whole(ctx, seed)
	if err == nil && prepare != nil {
		d, err = prepare(d)
	}
	if err != nil {
		return nil, nil, err
	}
	testShare := 0.2
	if s.Benchmark == ACIC2016 {
		testShare = 0.15
	}
	train, test = s.thin(d, seed).Split(testShare, seed)
	return train, test, nil
}

func (s Source) thin(d *datasets.Data, seed uint64) *datasets.Data {
	if s.Rows > 0 && s.Rows < d.Table.Rows() {
		_, d = d.Split(float64(s.Rows)/float64(d.Table.Rows()), ^seed)
	}
	return d
}

func (s Source) whole(ctx context.Context, seed uint64) (*datasets.Data, error) {
	if s.Simulated {
		place := slices.Index([]Benchmark{IHDP, Twins, Jobs, ACIC2018, ACIC2016, HCMNIST}, s.Benchmark)
		return datasets.Simulate(datasets.Simulation{Rows: s.Rows, Binary: s.Benchmark == Twins || s.Benchmark == Jobs, Seed: uint64(100*place + s.Setting)})
	}
	switch s.Benchmark {
	case IHDP:
		return datasets.IHDP(ctx, 1)
	case Twins:
		return datasets.Twins(ctx, seed)
	case Jobs:
		return jobs(ctx)
	case ACIC2018:
		return datasets.ACIC2018Masked(ctx, seed)
	case Loops:
		return loops(seed)
	case ACIC2016:
		return datasets.ACIC2016(ctx, s.Setting)
	}
	return nil, fmt.Errorf("unknown benchmark %q", s.Benchmark)
}

// jobs has no effect for a row, so every row is given the experiment's average.
func jobs(ctx context.Context) (*datasets.Data, error) {
	d, err := datasets.Jobs(ctx)
	if err != nil {
		return nil, err
	}
	t, y, err := d.Experiment().Observed()
	if err != nil {
		return nil, err
	}
	att, err := metrics.DifferenceInMeans(t, y)
	d.Tau = slices.Repeat([]float64{att}, d.Table.Rows())
	return d, err
}

// noisy returns the step that standardises data and adds a trial's noise, if there is any.
func noisy(noise datasets.Noise, trial int) func(*datasets.Data) (*datasets.Data, error) {
	if noise == (datasets.Noise{}) {
		return (*datasets.Data).Standardised
	}
	// Each cell has draws of its own, or one extreme value would recur across the diamond.
	seed := uint64(trial)<<32 | uint64(1000*noise.Alpha)<<16 | uint64(1000*(noise.Beta+1))
	return func(d *datasets.Data) (*datasets.Data, error) { return d.WithNoise(noise, seed) }
}
