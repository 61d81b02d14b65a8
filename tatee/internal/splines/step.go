package splines

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// posterior is that of a coefficient with a normal prior about 0.
type posterior struct {
	mean, variance float64
	// shrinkage is its variance over the prior's.
	shrinkage float64
}

// newPosterior takes the sums Σ w v r and Σ w v² for a column v, and the variances of the prior and the noise.
func newPosterior(score, information, priorVariance, noise float64) posterior {
	shrinkage := noise / (noise + information*priorVariance)
	return posterior{shrinkage * priorVariance * score / noise, shrinkage * priorVariance, shrinkage}
}

// logBayesFactor is the evidence for the coefficient, against its being 0.
func (p posterior) logBayesFactor() float64 {
	return (p.mean*p.mean/p.variance + math.Log(p.shrinkage)) / 2
}

func (p posterior) draw(rng *rand.Rand) float64 {
	return p.mean + math.Sqrt(p.variance)*rng.NormFloat64()
}

// pass updates the terms of one family. It integrates the family's intercept out of every
// update, by centring each term. Otherwise a step or a hinge could move only as fast as the intercept.
type pass struct {
	*chain
	family *family
	// weight is Σ w ℓ². shift is the change in the intercept, which the residuals have yet to take.
	weight, shift float64
	// birthOdds is the prior odds that a proposed term is in the model.
	birthOdds float64
}

// mostTerms bounds a family, and so the time of a sweep.
const mostTerms = 300

// update offers each of a family's terms a new shape, cut or death, and then proposes new ones.
func (c *chain) update(f *family) {
	p, births := pass{chain: c, family: f}, f.births()
	p.birthOdds = deathOffered * f.rate / float64(births) // so that, with no evidence, rate terms are alive
	for output, total := range c.totals() {
		p.shift += f.loading[output] * total.score
		p.weight += f.loading[output] * f.loading[output] * total.square
	}
	p.shift /= p.weight

	c.tracking(f, func() {
		for k := range f.terms {
			f.terms[k] = p.revise(f.terms[k])
		}
		f.terms = slices.DeleteFunc(f.terms, func(t term) bool { return t.factors == nil })
		for range min(births, mostTerms-len(f.terms)) {
			if t := p.birth(); t.factors != nil {
				f.terms = append(f.terms, t)
			}
		}
	})

	p.shift += math.Sqrt(c.noise*f.inflation[len(c.inputs)]/p.weight) * c.rng.NormFloat64()
	c.shiftIntercepts(floats.ScaleTo(make([]float64, len(f.loading)), p.shift, f.loading))
	f.drawPrior(c.rng)
}

// birth proposes a term, and returns it or else an empty one.
func (p *pass) birth() term {
	parent, input := p.propose(p.family)
	t := term{factors: append(slices.Clip(parent), factor{input: input}), variance: p.family.drawVariance(p.rng, 0, 0)}
	stride := p.stride(input)
	return p.redraw(t, len(parent), lattice{p.rng.IntN(stride), stride, math.MaxInt}, true)
}

// deathOffered is the chance that a sweep offers to drop a term.
const deathOffered = 0.5

// revise redraws the factor with which a term was born, and may drop the term. Or else
// it redraws any factor, among cuts near and far, or among all those nearby.
func (p *pass) revise(t term) term {
	optional, place := p.rng.Float64() < deathOffered && !t.fixed, len(t.factors)-1
	if !optional {
		place = p.rng.IntN(len(t.factors))
	}
	g := t.factors[place]
	stride, bin := p.stride(g.input), int(g.bin)
	if g.shape == Line {
		bin = p.rng.IntN(stride)
	} else if !optional && stride > 1 && p.rng.IntN(3) > 0 {
		const window = 12
		first := bin - p.rng.IntN(window)
		return p.redraw(t, place, lattice{max(first, 0), 1, first + window}, false)
	}
	return p.redraw(t, place, lattice{bin % stride, stride, math.MaxInt}, optional)
}

// stride spaces the cuts that an update tries, so that they cost no more than the pass over the rows.
func (p *pass) stride(input int32) int {
	return 1 + len(p.inputs[input].cuts)/max(len(p.rows)/200, 12)
}

// redraw draws the factor at one place of a term and the coefficient, from their posterior given all else.
// If the term is optional, it may return an empty one instead.
func (p *pass) redraw(t term, place int, cuts lattice, optional bool) term {
	input := t.factors[place].input
	var others [mostFactors]factor
	p.gather(p.family.loading, append(append(others[:0], t.factors[:place]...), t.factors[place+1:]...))
	cells := p.tally(input)
	oldMean := p.putBack(cells, t, place)

	if t.fixed {
		cuts.end = 0
	}
	chosen, logBayesFactor := p.choose(cells, input, cuts, t, p.noise*p.family.inflationOf(t))

	var drawn term
	if !math.IsInf(logBayesFactor, -1) && (!optional || p.accepts(logBayesFactor+math.Log(p.birthOdds))) {
		drawn = t
		drawn.factors, drawn.coefficient = slices.Clone(t.factors), chosen.draw(p.rng)
		drawn.factors[place] = factor{input, chosen.shape, chosen.bin}
	}
	if t.coefficient != 0 || drawn.coefficient != 0 {
		p.change(input, t, drawn, place)
		p.shift += t.coefficient*oldMean - drawn.coefficient*chosen.centre
	}
	return drawn
}

// putBack makes the cells' scores those of the residuals without the term, and returns the term's mean.
func (p *pass) putBack(cells []cell, t term, place int) (mean float64) {
	var values table
	if t.coefficient != 0 {
		p.tabulate(&values, t.factors[place])
	}
	for bin, c := range cells {
		mean += float64(values[bin]) * c.cross
	}
	mean /= p.weight
	for bin, c := range cells {
		cells[bin].score += t.coefficient*(float64(values[bin])*c.square-mean*c.cross) - p.shift*c.cross
	}
	return mean
}
