package trees

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// MaxRows is the most rows in a problem.
const MaxRows = mostWeight / (meanWeight + 1)

// meanWeight is the mean of the whole numbers that stand for unequal weights.
const meanWeight = 32

// chain is the state of the sampler.
//
// A row's weight multiplies its log-likelihood. Weights are scaled to add up to
// Kish's effective number of rows, so that the posterior is no surer than the data allow.
type chain struct {
	Problem
	binned
	rng *rand.Rand
	prior
	trees []tree
	// targets less base and the sum of the trees are the residuals. For a binary
	// outcome the targets are latent normals (Albert and Chib, 1993).
	targets   []float64
	residuals []tally
	base      float64
	// rowWeight is the weight of one effective row, and noise is rowWeight times the residuals' variance.
	rowWeight, noise float64
}

func newChain(p Problem, rng *rand.Rand) *chain {
	c := &chain{Problem: p, rng: rng}
	c.binned = newBinned(p.X, c.Rows)
	c.plant()

	weights := c.wholeWeights()
	var total, squares float64
	for _, w := range weights {
		total, squares = total+w.weight(), squares+w.weight()*w.weight()
	}
	c.rowWeight = squares / total
	c.noise = c.rowWeight
	for k, i := range c.Rows {
		c.base += weights[k].weight() * float64(p.Y[i]) / total
	}
	if p.Binary {
		n := total / c.rowWeight
		c.base = distuv.UnitNormal.Quantile((c.base*n + 0.5) / (n + 1))
	}
	for k, i := range c.Rows {
		c.targets = append(c.targets, float64(p.Y[i]))
		c.residuals = append(c.residuals, weights[k].plus(fixed(float64(p.Y[i])-c.base)))
	}
	return c
}

// plant sets the prior, and makes trees that are single leaves.
func (c *chain) plant() {
	for j, cuts := range c.cuts {
		if len(cuts) > 0 || j == 0 {
			c.inputs = append(c.inputs, int32(j))
		}
	}
	c.leafVariance, c.novelty = 0.5/float64(c.Trees), 1+100/float64(len(c.inputs))
	for range c.Trees {
		c.trees = append(c.trees, tree{leaf: slices.Repeat([]uint8{1}, len(c.Rows))})
	}
}

// wholeWeights returns each row's weight as an empty tally. Equal weights are 1.
// Others are rounded up or down at random, so that each is right on average.
func (c *chain) wholeWeights() []tally {
	weights := slices.Repeat([]tally{1}, len(c.Rows))
	if !slices.ContainsFunc(c.Rows, func(i int) bool { return c.Weight[i] != c.Weight[c.Rows[0]] }) {
		return weights
	}
	mean := 0.0
	for _, i := range c.Rows {
		mean += float64(c.Weight[i]) / float64(len(c.Rows))
	}
	for k, i := range c.Rows {
		weights[k] = tally(meanWeight*float64(c.Weight[i])/mean + c.rng.Float64())
	}
	return weights
}

// drawVariance draws from the scaled inverse chi-squared distribution.
func (c *chain) drawVariance(squares, count float64) float64 {
	return squares / distuv.ChiSquared{K: count, Src: c.rng}.Rand()
}

// residual returns that of the chain's row k, or 0 if it has no weight.
func (c *chain) residual(k int) float64 {
	return c.residuals[k].sum() / max(c.residuals[k].weight(), 1)
}

// drawNoise draws the residual variance or, for a binary outcome, the latent targets.
func (c *chain) drawNoise() {
	if !c.Binary {
		squares, total := 0.01*c.rowWeight, 0.0
		for k, r := range c.residuals {
			squares += r.sum() * c.residual(k)
			total += r.weight()
		}
		c.noise = c.drawVariance(squares, total/c.rowWeight+1)
		return
	}
	for k, i := range c.Rows {
		fitted, side := c.targets[k]-c.residual(k), 2*float64(c.Y[i])-1
		residual := -side * c.normalBelow(side*fitted)
		c.residuals[k] = (c.residuals[k] & mostWeight).plus(fixed(residual))
		c.targets[k] = fitted + c.residual(k)
	}
}

// normalBelow draws a standard normal, given that it is below the limit. Rejection
// is much the quicker way if it soon succeeds, and inverting the distribution never fails.
func (c *chain) normalBelow(limit float64) float64 {
	for range 4 {
		if z := c.rng.NormFloat64(); z < limit {
			return z
		}
	}
	return distuv.UnitNormal.Quantile(min(max(distuv.UnitNormal.CDF(limit)*c.rng.Float64(), 1e-300), 1-1e-16))
}
