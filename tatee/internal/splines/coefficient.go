package splines

import (
	"math"
	"math/rand/v2"
)

// belief is the posterior of a coefficient with a normal prior about 0.
type belief struct {
	mean, variance float64
	// shrinkage is its variance over the prior's.
	shrinkage float64
}

// newBelief takes the sums Σ w v r and Σ w v² for a column v, and the variances of the prior and the noise.
func newBelief(score, information, priorVariance, noise float64) belief {
	shrinkage := noise / (noise + information*priorVariance)
	return belief{shrinkage * priorVariance * score / noise, shrinkage * priorVariance, shrinkage}
}

// logBayesFactor is the evidence for the coefficient, against its being 0.
func (p belief) logBayesFactor() float64 {
	return (p.mean*p.mean/p.variance + math.Log(p.shrinkage)) / 2
}

func (p belief) draw(rng *rand.Rand) float64 {
	return p.mean + math.Sqrt(p.variance)*rng.NormFloat64()
}
