package datasets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee/table"
)

// DefaultNoiseScale is the scale of a [Noise] that gives none.
const DefaultNoiseScale = 0.1

// Noise is an α-stable distribution with location 0, in the parameterisation
// known as S1. With c the scale, its characteristic function is
//
//	exp(−|ct|^α (1 − iβ sgn(t) tan(πα/2)))    if α ≠ 1
//	exp(−|ct| (1 + iβ sgn(t) (2/π) log|t|))   if α = 1
//
// α = 2 is the normal distribution of variance 2c², and α = 1, β = 0 is Cauchy's.
type Noise struct {
	Alpha float64 // In (0, 2]; the smaller, the heavier the tails.
	Beta  float64 // The skew, in [−1, 1].
	Scale float64 // Zero means [DefaultNoiseScale].
}

// NoiseCells returns the 25 distributions of the TATEE paper, ordered by α and
// then β: α from 1 to 2 and |β| ≤ 2 − α, both in steps of 0.25.
func NoiseCells() []Noise {
	var cells []Noise
	for alpha := 4; alpha <= 8; alpha++ { // In quarters.
		for beta := alpha - 8; beta <= 8-alpha; beta++ {
			cells = append(cells, Noise{Alpha: float64(alpha) / 4, Beta: float64(beta) / 4})
		}
	}
	return cells
}

// Sample returns independent draws. Equal seeds give equal draws.
func (n Noise) Sample(count int, seed uint64) ([]float64, error) {
	stable, err := n.distribution(seed)
	if err != nil {
		return nil, err
	}
	if count < 0 {
		return nil, fmt.Errorf("a sample cannot have %d draws", count)
	}
	draws := make([]float64, count)
	for i := range draws {
		draws[i] = stable.Rand()
	}
	return draws, nil
}

func (n Noise) distribution(seed uint64) (stable distuv.AlphaStable, err error) {
	switch {
	case !(n.Alpha > 0 && n.Alpha <= 2):
		return stable, fmt.Errorf("the noise's alpha must be above 0 and at most 2, not %v", n.Alpha)
	case !(math.Abs(n.Beta) <= 1):
		return stable, fmt.Errorf("the noise's beta must be between -1 and 1, not %v", n.Beta)
	case !(n.Scale >= 0) || math.IsInf(n.Scale, 0):
		return stable, fmt.Errorf("the noise's scale must be positive and finite, not %v", n.Scale)
	}
	return distuv.AlphaStable{
		Alpha: n.Alpha, Beta: n.Beta, C: cmp.Or(n.Scale, DefaultNoiseScale), Src: newRand(seed, noiseStream),
	}, nil
}

// WithNoise returns the data [Data.Standardised], with an independent draw of
// noise added to each cell of every numeric covariate. Labels, the treatment,
// the outcome and the truth are unchanged. Add noise before splitting, so that
// both parts have one scale and different draws.
func (d *Data) WithNoise(n Noise, seed uint64) (*Data, error) {
	stable, err := n.distribution(seed)
	if err != nil {
		return nil, err
	}
	return d.mapCovariates(func(x []float64) {
		standardise(x)
		for i := range x {
			x[i] += stable.Rand()
		}
	})
}

// Standardised returns the data with mean 0 and standard deviation 1 in each
// continuous covariate, that is, each numeric one with more than two values. It
// is the clean counterpart of [Data.WithNoise].
func (d *Data) Standardised() (*Data, error) { return d.mapCovariates(standardise) }

// standardise rescales x if it has more than two values. Missing cells stay missing.
func standardise(x []float64) {
	present := slices.DeleteFunc(slices.Clone(x), math.IsNaN)
	if len(present) == 0 {
		return
	}
	low, high := slices.Min(present), slices.Max(present)
	if !slices.ContainsFunc(present, func(v float64) bool { return low < v && v < high }) {
		return
	}
	mean, sd := stat.PopMeanStdDev(present, nil)
	for i, v := range x {
		x[i] = stat.StdScore(v, mean, sd)
	}
}

// mapCovariates returns the data with a changed copy of each numeric covariate.
func (d *Data) mapCovariates(change func(x []float64)) (*Data, error) {
	columns := d.Table.Columns()
	for j, c := range columns {
		if c.Name() == Treatment || c.Name() == Outcome || c.Kind() == table.Text {
			continue
		}
		x, err := c.Floats()
		if err != nil {
			return nil, err
		}
		if row := slices.IndexFunc(x, func(v float64) bool { return math.IsInf(v, 0) }); row >= 0 {
			return nil, fmt.Errorf("%s, column %q: a covariate cannot be %v", c.Where(row), c.Name(), x[row])
		}
		x = slices.Clone(x)
		change(x)
		columns[j] = table.Numbers(c.Name(), x)
	}
	changed, err := table.New(columns...)
	if err != nil {
		return nil, err
	}
	result := *d
	result.Table = changed
	return &result, nil
}
