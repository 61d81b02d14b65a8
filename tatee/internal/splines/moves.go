package splines

import (
	"math"
	"slices"
)

// The moves by which terms are born, change and die. Each is one or more calls of [pass.redraw].

// breed proposes the sweep's new terms.
func (p *pass) breed() {
	p.gather(p.family.loading, nil)
	for range p.births.singles {
		p.birth(nil, p.proposeInput(p.family))
	}
	for range p.births.products / inputsPerParent {
		parent, input := p.proposeProduct(p.family)
		if parent == nil {
			continue
		}
		p.gather(p.family.loading, parent)
		for range inputsPerParent {
			p.birth(parent, input)
			input = p.proposeInput(p.family)
		}
	}
}

// birth proposes a term, whose parent's supports have been gathered.
func (p *pass) birth(parent []factor, input int32) {
	f := p.family
	if len(f.terms) >= mostTerms {
		return
	}
	t := term{factors: append(slices.Clip(parent), factor{input: input}), variance: f.drawVariance(p.rng, 0, 0)}
	if t = p.redraw(t, len(parent), p.latticeThrough(t.factors[len(parent)]), true); t.factors != nil {
		f.terms = append(f.terms, t)
	}
}

// priorOdds are those that a proposed term is in the model. They make births and deaths
// balance, where there is no evidence, when the family has as many terms as its rate.
func (p *pass) priorOdds(t term) float64 {
	if len(t.factors) == 1 {
		return deathOffered * p.family.rate * (1 - productChance) / float64(p.births.singles)
	}
	return deathOffered * p.family.rate * productChance / float64(p.births.products)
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
	p.gatherOthers(t, place)
	g := t.factors[place]
	cuts := p.latticeThrough(g)
	if !optional && g.shape != Line && cuts.stride > 1 && p.rng.IntN(3) > 0 {
		const window = 12
		first := int(g.bin) - p.rng.IntN(window)
		cuts = lattice{first: max(first, 0), stride: 1, end: first + window}
	}
	return p.redraw(t, place, cuts, optional)
}

// resize offers a term one more factor, or one fewer. Without it, a product would have to be
// born beside its parent, which would stay. The two moves balance where there is no evidence.
func (p *pass) resize(t term) term {
	const offered = 0.4 // the chance of each move
	// ratios has the prior chance of a term of one more factor, over that of a term of so many.
	ratios := [mostFactors]float64{1: 0.6, 2: 0.4}
	switch size, u := len(t.factors), p.rng.Float64(); {
	case u < offered && size > 1:
		place := p.rng.IntN(size)
		p.gatherOthers(t, place)
		cuts := p.latticeThrough(t.factors[place])
		cuts.absence = inputsPerParent / ratios[size-1]
		return p.redraw(t, place, cuts, false).trimmed()
	case u > 1-offered && size < mostFactors:
		p.gather(p.family.loading, t.factors)
		for try := 0; try < inputsPerParent && len(t.factors) == size; try++ {
			t.factors = append(slices.Clip(t.factors), factor{input: p.proposeInput(p.family), shape: absent})
			cuts := p.latticeThrough(t.factors[size])
			cuts.absence = inputsPerParent / ratios[size]
			t = p.redraw(t, size, cuts, false).trimmed()
		}
	}
	return t
}

// trimmed returns the term without an absent factor.
func (t term) trimmed() term {
	t.factors = slices.DeleteFunc(t.factors, func(g factor) bool { return g.shape == absent })
	return t
}

// gatherOthers finds the supports of a term's factors, but for the one at a place.
func (p *pass) gatherOthers(t term, place int) {
	var others [mostFactors]factor
	p.gather(p.family.loading, append(append(others[:0], t.factors[:place]...), t.factors[place+1:]...))
}

// latticeThrough returns cuts over a factor's whole input, with its own among them if it has one.
// They are so far apart that trying them costs no more than the pass over the rows.
func (p *pass) latticeThrough(g factor) lattice {
	stride := 1 + len(p.inputs[g.input].cuts)/max(len(p.rows)/200, 12)
	if g.shape == Line || g.shape == absent {
		return lattice{first: p.rng.IntN(stride), stride: stride, end: math.MaxInt}
	}
	return lattice{first: int(g.bin) % stride, stride: stride, end: math.MaxInt}
}
