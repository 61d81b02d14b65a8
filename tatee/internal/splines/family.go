package splines

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// term is a coefficient times a product of factors.
type term struct {
	factors     []factor
	coefficient float64
	// variance is the coefficient's prior variance.
	variance float64
	// fixed says that the term is always in the model, and keeps its shape.
	fixed bool
}

// family is the terms that enter the outputs alike, and the prior that they share.
//
//	the number of terms  ~ Poisson(rate),       rate   ~ Gamma(prior.terms, prior.resistance)
//	a coefficient        ~ scale × Student's t, scale² ~ exponential, with the mean prior.scale²
type family struct {
	// loading multiplies the family's terms, in each output.
	loading []float64
	terms   []term
	prior
	rate, scale2 float64
	// inputs lists those that a term may use.
	inputs []int32
	// inflation multiplies the noise for a term in each input and, last, for the intercept. See [chain.inflate].
	inflation []float64
}

// prior is a family's. Until the data say more, it expects terms / resistance terms, of about the given scale.
type prior struct{ terms, resistance, scale float64 }

// tailFreedom is the degrees of freedom of a coefficient's prior.
const tailFreedom = 4

// The priors, for a standardised outcome: about 20 terms in the baseline, 2 in an effect, and seldom one for a treatment alone.
var (
	baselinePrior = prior{terms: 2, resistance: 0.1, scale: 0.3}
	effectPrior   = prior{terms: 1, resistance: 0.5, scale: 0.15}
	alonePrior    = prior{terms: 0.3, resistance: 0.5, scale: 0.15}
)

// newFamilies returns the baseline, and then the families of the effects. shares are the outputs', and output 0 is the control's.
//
// An effect's terms are centred on the arms, 1{A = a} − share(a), so that they leave the mean outcome to
// the baseline. A few more apply to one treatment alone, for outcomes that are simplest under the control.
func newFamilies(shares []float64, binary bool) (families []*family) {
	add := func(p prior, loading func(output int) float64) {
		if binary { // log-odds vary about twice as much as a standardised outcome
			p.scale *= 2
		}
		f := &family{prior: p, rate: p.terms / p.resistance, scale2: p.scale * p.scale}
		for output := range shares {
			f.loading = append(f.loading, loading(output))
		}
		families = append(families, f)
	}
	add(baselinePrior, func(int) float64 { return 1 })
	effect := effectPrior
	if len(shares) > 2 { // half of it is what all the treatments have in common
		effect.terms /= 2
		add(effect, func(output int) float64 { return shares[0] - indicator(output == 0) })
	}
	for arm := 1; arm < len(shares); arm++ {
		add(effect, func(output int) float64 { return indicator(output == arm) - shares[arm] })
		add(alonePrior, func(output int) float64 { return indicator(output == arm) })
	}
	return families
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func drawGamma(rng *rand.Rand, shape, rate float64) float64 {
	return distuv.Gamma{Alpha: shape, Beta: rate, Src: rng}.Rand()
}

// drawVariance draws a coefficient's prior variance, given the sum of squares of so many coefficients: none or one.
func (f *family) drawVariance(rng *rand.Rand, squares, count float64) float64 {
	return 1 / drawGamma(rng, (tailFreedom+count)/2, (tailFreedom*f.scale2+squares)/2)
}

// drawPrior draws the family's rate and scale, and its terms' variances.
func (f *family) drawPrior(rng *rand.Rand) {
	var precisions, count float64
	for k := range f.terms {
		t := &f.terms[k]
		if !t.fixed {
			t.variance = f.drawVariance(rng, t.coefficient*t.coefficient, 1)
			precisions, count = precisions+1/t.variance, count+1
		}
	}
	f.rate = drawGamma(rng, f.prior.terms+count, f.resistance+1)
	f.scale2 = drawGamma(rng, 1+count*tailFreedom/2, 1/(f.scale*f.scale)+precisions*tailFreedom/2)
}
