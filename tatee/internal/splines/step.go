package splines

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// pass updates the terms of one family. It integrates the family's intercept out of every
// update, by centring each term. Otherwise a step or a hinge could move only as fast as the intercept.
type pass struct {
	*chain
	family *family
	// weight is Σ w ℓ². shift is the change in the intercept, which the residuals have yet to take.
	weight, shift float64
	births        births
}

// mostTerms bounds a family, and so the time of a sweep.
const mostTerms = 300

// update offers each of a family's terms a new shape, cut or death, and then proposes new ones.
func (c *chain) update(f *family) {
	p := pass{chain: c, family: f, births: f.births()}
	for output, total := range c.totals() {
		p.shift += f.loading[output] * total.score
		p.weight += f.loading[output] * f.loading[output] * total.square
	}
	p.shift /= p.weight

	c.tracking(f, func() {
		for k := range f.terms {
			if f.terms[k] = p.revise(f.terms[k]); f.terms[k].factors != nil && !f.terms[k].fixed {
				f.terms[k] = p.resize(f.terms[k])
			}
		}
		f.terms = slices.DeleteFunc(f.terms, func(t term) bool { return t.factors == nil })
		p.breed()
	})

	p.shift += math.Sqrt(c.noise*f.inflation[len(c.inputs)]/p.weight) * c.rng.NormFloat64()
	c.shiftIntercepts(floats.ScaleTo(make([]float64, len(f.loading)), p.shift, f.loading))
	f.drawPrior(c.rng)
}

// redraw draws the factor at one place of a term and the coefficient, from their posterior given all else.
// The supports are those of the other factors. If the term is optional, it may return an empty one instead.
func (p *pass) redraw(t term, place int, cuts lattice, optional bool) term {
	input := t.factors[place].input
	cells := p.tally(input)
	oldMean := p.putBack(cells, t, place)

	if t.fixed {
		cuts.end = 0
	}
	chosen, logBayesFactor := p.choose(cells, input, cuts, t, p.noise*p.family.inflationOf(t))

	var drawn term
	if !math.IsInf(logBayesFactor, -1) && (!optional || p.accepts(logBayesFactor+math.Log(p.priorOdds(t)))) {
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
