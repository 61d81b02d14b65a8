package experiments

import "fmt"

// Profile is a choice of sizes for every experiment.
type Profile string

// The profiles. docs/reproduction.md lists their sizes.
const (
	// Quick only shows that everything runs. It takes simulators for absent benchmarks.
	Quick Profile = "quick"
	// Standard has every data set and noise cell. TATEE and CFR have the paper's 30 trials in each, and the other methods 10.
	Standard Profile = "standard"
	// Paper has the papers' numbers of trials and epochs.
	Paper Profile = "paper"
)

// sizes are what a profile sets. A zero limit is no limit.
type sizes struct {
	// trials are those of TATEE against CFR in each noise cell, and of Figure 4, Table 1 and the theorem.
	trials int
	// otherTrials are those of the ranking of eight methods in each noise cell, and of our own methods at each α.
	otherTrials int
	// With everyPair our own methods have all of those in every cell, and not spread over an α's cells.
	everyPair bool
	fewCells  bool
	// repeats are the trials on the OR-learners paper's synthetic data, and timings those of Figure 3.
	repeats, timings int

	acicSettings, acicSplits int
	mnistRuns, mnistEpochs   int
	// pixelEpochs are those of a target on HC-MNIST's pixels, whose training is unstable for about its first 20.
	pixelEpochs int
	// mostRows limits a benchmark's rows, and mostEpochs its fits' epochs.
	mostRows, mostEpochs int
}

func (p Profile) sizes() (sizes, error) {
	switch p {
	case Quick:
		return sizes{trials: 2, otherTrials: 2, fewCells: true, repeats: 2, timings: 2, acicSettings: 2, acicSplits: 1, mnistRuns: 2, mnistEpochs: 1, pixelEpochs: 1, mostRows: 500, mostEpochs: 4}, nil
	case Standard:
		return sizes{trials: 30, otherTrials: 10, repeats: 10, timings: 20, acicSettings: 77, acicSplits: 1, mnistRuns: 5, mnistEpochs: 10, pixelEpochs: 40}, nil
	case Paper:
		return sizes{trials: 30, otherTrials: 30, everyPair: true, repeats: 30, timings: 20, acicSettings: 77, acicSplits: 5, mnistRuns: 10, mnistEpochs: 200, pixelEpochs: 200}, nil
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
