package experiments

import "fmt"

// Profile is a choice of sizes for every experiment.
type Profile string

// The profiles. docs/reproduction.md lists their sizes.
const (
	// Quick only shows that everything runs. It takes simulators for absent benchmarks.
	Quick Profile = "quick"
	// Standard has every data set and noise cell, at 5 trials.
	Standard Profile = "standard"
	// Paper has the papers' numbers of trials and epochs.
	Paper Profile = "paper"
)

// sizes are what a profile sets. A zero limit is no limit.
type sizes struct {
	// trials are those of each method in each noise cell. With everyPair our own
	// methods have them all too, and not only one in each cell.
	trials    int
	everyPair bool
	fewCells  bool
	// repeats are the trials of the cheap experiments.
	repeats, timings int

	acicSettings, acicSplits int
	mnistRuns, mnistEpochs   int
	// mostRows limits a benchmark's rows, and mostEpochs its fits' epochs.
	mostRows, mostEpochs int
}

func (p Profile) sizes() (sizes, error) {
	switch p {
	case Quick:
		return sizes{trials: 2, fewCells: true, repeats: 2, timings: 2, acicSettings: 2, acicSplits: 1, mnistRuns: 2, mnistEpochs: 1, mostRows: 500, mostEpochs: 4}, nil
	case Standard:
		return sizes{trials: 5, repeats: 10, timings: 20, acicSettings: 77, acicSplits: 1, mnistRuns: 5, mnistEpochs: 10}, nil
	case Paper:
		return sizes{trials: 30, everyPair: true, repeats: 30, timings: 20, acicSettings: 77, acicSplits: 5, mnistRuns: 10, mnistEpochs: 200}, nil
	}
	return sizes{}, fmt.Errorf("unknown profile %q; use %s, %s or %s", p, Quick, Standard, Paper)
}

// epochs returns the given epochs, or the profile's limit if that is lower.
func (z sizes) epochs(published int) int {
	if z.mostEpochs > 0 {
		return min(published, z.mostEpochs)
	}
	return published
}

// shrink is about what the limits leave of a fit's time.
func (z sizes) shrink() float64 {
	if z.mostRows > 0 {
		return 0.04
	}
	return 1
}
