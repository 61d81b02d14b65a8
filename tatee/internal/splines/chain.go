package splines

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// chain is the state of the sampler. For a row of output a, its model is
//
//	target = intercept(a) + Σ over families of loading(a) × Σ over terms of coefficient × Π factors + noise
//
// A row's weight multiplies its log-likelihood. Weights are scaled to add up to
// Kish's effective number of rows, so that the posterior is no surer than the data allow.
type chain struct {
	Problem
	rng *rand.Rand
	state

	// These describe the sample, and the slices after spans have an entry for each of its rows.
	rows                       []int
	spans                      []span
	weight, target, residual   []float32
	baseline                   []float32 // the sum of the first family's terms
	surveyWeight, steadyLogits []float32 // for a binary Y: see [chain.linearise]

	scratch
	// clusterTotals is room for a sum over each cluster.
	clusterTotals []float64
}

// load makes the given rows the sample. The terms stay as they are.
func (c *chain) load(rows []int, spans []span) {
	n := len(rows)
	c.rows, c.spans, c.scratch = rows, spans, newScratch(n)
	for j := range c.inputs {
		c.inputs[j].load(rows)
	}
	c.weight, c.target, c.residual, c.baseline = make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)
	var sum, squares float64
	for _, i := range rows {
		w := float64(c.Weight[i])
		sum, squares = sum+w, squares+w*w
	}
	squares /= cmp.Or(c.Efficiency, 1)
	for output, s := range spans {
		for k := s.lo; k < s.hi; k++ {
			c.weight[k] = float32(float64(c.Weight[rows[k]]) * sum / squares)
			if !c.Binary {
				c.target[k] = c.Y[rows[k]]
			}
			c.residual[k] = c.target[k] - float32(c.intercepts[output]+s.offset)
		}
	}
	for _, f := range c.families {
		c.tracking(f, func() {
			for _, t := range f.terms {
				last := len(t.factors) - 1
				c.gather(f.loading, t.factors[:last])
				c.change(t.factors[last].input, term{}, t, last)
			}
		})
	}
	if c.Binary {
		c.surveyWeight, c.steadyLogits = slices.Clone(c.weight), make([]float32, n)
		for k, r := range c.residual {
			c.steadyLogits[k] = -r
		}
		c.linearise()
	}
}

// drawNoise draws the residual variance, which is 1 for a linearised Y.
func (c *chain) drawNoise() {
	squares, total := 1e-4, 1.0
	for k, r := range c.residual {
		squares += float64(c.weight[k] * r * r)
		total += float64(c.weight[k])
	}
	c.noise = 1 / drawGamma(c.rng, total/2, squares/2)
}

// accepts is true with the given log-odds.
func (c *chain) accepts(logOdds float64) bool { return c.rng.Float64()*(1+math.Exp(-logOdds)) < 1 }
