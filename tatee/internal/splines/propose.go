package splines

import (
	"math"
	"slices"
)

// The draws in this file are the terms' prior. What is in use, in any family, is the likelier: what moves an outcome
// is the first suspect for what moves an effect. That dependence on the other terms is ignored when those
// are updated, so the chain only approximates a posterior.

// productChance is the prior chance that a term has several factors.
const productChance = 0.45

// inputsPerParent is the number of products that are proposed on the same other factors, whose rows are then found only once.
const inputsPerParent = 4

// births is the number of terms that a sweep proposes, with one factor and with several.
// It sets how fast the chain moves, and not where to.
type births struct{ singles, products int }

// births returns a dozen, for a dozen inputs. A family that is expected to be empty gets fewer, and each term brings more products.
func (f *family) births() births {
	const dozen = 12
	half := dozen / 2 * max(1, math.Sqrt(float64(len(f.inputs))/dozen)) * min(1, 0.3+f.rate/4)
	parents := math.Ceil((half + float64(len(f.terms))/2) / inputsPerParent)
	return births{singles: int(math.Ceil(half)) + len(f.terms)/8, products: inputsPerParent * int(parents)}
}

// proposeInput draws the input of a new term's last factor.
func (c *chain) proposeInput(f *family) int32 {
	const freshChance = 0.4 // of drawing among all inputs, whether or not they are in use
	if model := c.anyTerm(f); len(model) > 0 && c.rng.Float64() > freshChance {
		return model[c.rng.IntN(len(model))].input
	}
	return f.inputs[c.rng.IntN(len(f.inputs))]
}

// proposeProduct draws the other factors of some new products, which are nil if there are none to draw from, and the first one's input.
func (c *chain) proposeProduct(f *family) (parent []factor, input int32) {
	const copyChance = 0.3 // of taking all the inputs of a product
	model := c.anyTerm(f)
	switch last := len(model) - 1; {
	case last < 0:
		return nil, 0
	case last > 0 && c.rng.Float64() < copyChance:
		return model[:last], model[last].input
	}
	return c.someOf(model), c.proposeInput(f)
}

// anyTerm returns the factors of a random term, or nil. The family's own terms count thrice.
func (c *chain) anyTerm(f *family) []factor {
	const extra = 2
	count := extra * len(f.terms)
	for _, other := range c.families {
		count += len(other.terms)
	}
	if count == 0 {
		return nil
	}
	k := c.rng.IntN(count)
	for _, other := range c.families {
		if k >= len(other.terms) {
			k -= len(other.terms)
			continue
		}
		return other.terms[k].free()
	}
	return f.terms[k/extra].free()
}

// someOf returns some of the factors, with room for one more. A step may be turned to its other side.
func (c *chain) someOf(factors []factor) []factor {
	some := slices.Clone(factors)
	c.rng.Shuffle(len(some), func(i, j int) { some[i], some[j] = some[j], some[i] })
	some = some[:1+c.rng.IntN(min(len(some), mostFactors-1))]
	if first := &some[0]; (first.shape == Above || first.shape == Below) && c.rng.IntN(2) == 0 {
		first.shape = Above + Below - first.shape
	}
	return some
}

// free returns the term's factors, unless it is fixed.
func (t term) free() []factor {
	if t.fixed {
		return nil
	}
	return t.factors
}

// learnShapes sets the chance of each shape by how often it is in use.
func (c *chain) learnShapes() {
	lines, steps, hinges := 3.0, 3.0, 3.0
	for _, f := range c.families {
		for _, t := range f.terms {
			for _, g := range t.factors {
				switch {
				case t.fixed || len(c.inputs[g.input].cuts) < 2: // it had no choice
				case g.shape == Line:
					lines++
				case g.shape == Above || g.shape == Below:
					steps++
				default:
					hinges++
				}
			}
		}
	}
	total := lines + steps + hinges
	c.shapePrior = [shapes]float64{lines / total, steps / 2 / total, steps / 2 / total, hinges / 2 / total, hinges / 2 / total}
}
