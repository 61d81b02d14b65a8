package datasets

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// Random streams, so that one seed gives unrelated draws for different jobs.
const (
	splitStream = iota + 1
	simulationStream
	counterfactualStream
	syntheticStream
	twinsStream
	maskStream
	mnistStream
	noiseStream
	seasonsStream
)

func newRand(seed, stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }

func bernoulli(rng *rand.Rand, p float64) float64 { return indicator(rng.Float64() < p) }

func indicator(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// sample returns, in order, size different numbers below n.
func sample(rng *rand.Rand, n, size int) []int {
	chosen := rng.Perm(n)[:size]
	slices.Sort(chosen)
	return chosen
}

// newSimulated returns data with room for Mu0, Mu1 and Propensity.
func newSimulated(name string, rows int) *Data {
	return &Data{Name: name, Mu0: make([]float64, rows), Mu1: make([]float64, rows), Propensity: make([]float64, rows)}
}

// drawOutcomes sets Y0 and Y1 to their means plus independent standard normal noise.
func (d *Data) drawOutcomes(rng *rand.Rand) {
	d.Y0, d.Y1 = slices.Clone(d.Mu0), slices.Clone(d.Mu1)
	for i := range d.Y0 {
		d.Y0[i] += rng.NormFloat64()
		d.Y1[i] += rng.NormFloat64()
	}
}

// assign draws the treatment from Propensity, and sets the table to what is then observed.
func (d *Data) assign(rng *rand.Rand, covariates []table.Column) (*Data, error) {
	t := make([]float64, len(d.Propensity))
	for i, p := range d.Propensity {
		t[i] = bernoulli(rng, p)
	}
	return d.withTable(t, choose(t, d.Y0, d.Y1), covariates)
}
