package splines

import (
	"math"
)

// linearise turns a binary Y into a weighted regression, as iteratively reweighted least squares does:
//
//	target = η + (Y − p) / v, with the weight v = p (1 − p),  where p = logistic(η)
//
// η is a moving average of the chain's log-odds, so this is Laplace's approximation about the
// posterior mean. It mixes far faster than latent variables do when events are rare.
func (c *chain) linearise() {
	const share, mostMove, leastVariance = 0.3, 1, 1e-3
	for k, i := range c.rows {
		logit := c.target[k] - c.residual[k]
		c.steadyLogits[k] += min(max(share*(logit-c.steadyLogits[k]), -mostMove), mostMove)
		p := float32(1 / (1 + math.Exp(-float64(c.steadyLogits[k]))))
		v := max(p*(1-p), leastVariance)
		c.target[k], c.weight[k] = c.steadyLogits[k]+(c.Y[i]-p)/v, c.surveyWeight[k]*v
		c.residual[k] = c.target[k] - logit
	}
}
