package splines

import (
	"math"
	"slices"
)

// births is the number of new terms that a sweep proposes. It sets how fast the chain moves, and not where to.
// A dozen suit a dozen inputs. A family that is expected to be empty gets fewer, and a large one more.
func (f *family) births() int {
	const dozen = 12
	forInputs, forRate := max(1, math.Sqrt(float64(len(f.inputs))/dozen)), min(1, 0.3+f.rate/4)
	return int(dozen*forInputs*forRate) + len(f.terms)/2
}

// propose draws a new term's other factors, and the input of its last. This draw is the terms' prior. What is in
// use, in any family, is the likelier: what moves an outcome is the first suspect for what moves an effect.
//
// The prior's dependence on the other terms is ignored when those are updated. So the chain only approximates a posterior.
func (c *chain) propose(f *family) (parent []factor, input int32) {
	const (
		copyChance  = 0.15 // of taking the inputs of a whole term
		aloneChance = 0.5  // otherwise, of having no other factors
		freshChance = 0.4  // and of drawing among all inputs, whether or not they are in use
	)
	if model := c.anyTerm(f); len(model) > 0 && c.rng.Float64() < copyChance {
		last := len(model) - 1
		return model[:last], model[last].input
	}
	if model := c.anyTerm(f); len(model) > 0 && c.rng.Float64() > aloneChance {
		parent = c.someOf(model)
	}
	if model := c.anyTerm(f); len(model) > 0 && c.rng.Float64() > freshChance {
		return parent, model[c.rng.IntN(len(model))].input
	}
	return parent, f.inputs[c.rng.IntN(len(f.inputs))]
}

// anyTerm returns the factors of a random term that the family may use, or nil. Its own terms count thrice.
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
		factors := other.terms[k].factors
		if f != c.families[0] && c.readsConfounder(factors) {
			return nil
		}
		return factors
	}
	return f.terms[k/extra].factors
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

func (c *chain) readsConfounder(factors []factor) bool {
	return slices.ContainsFunc(factors, func(g factor) bool { return int(g.input) >= c.X.Cols })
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
