package splines

import (
	"math"
	"slices"
)

// Where one arm has nearly all the rows, a term of the baseline and a term of the effect look alike.
// Births and deaths would seldom turn one into the other, since either fits far better than neither.

// transfer offers some of the terms a place in any family, with every intercept integrated out.
func (c *chain) transfer() {
	const share = 0.25
	var offered []term
	var origins []*family
	for _, f := range c.families {
		f.terms = slices.DeleteFunc(f.terms, func(t term) bool {
			chosen := !t.fixed && c.rng.Float64() < share
			if chosen {
				offered, origins = append(offered, t), append(origins, f)
			}
			return chosen
		})
	}
	// totals has each output's Σ w r and Σ w. shifts has the changes in the intercepts, which the residuals have yet to take.
	totals, shifts := c.totals(), make([]float64, len(c.spans))
	for output, total := range totals {
		shifts[output] = total.score / total.square
	}
	for k, t := range offered {
		c.rehome(t, origins[k], totals, shifts)
	}
	c.shiftIntercepts(shifts)
}

// rehome draws a term's family and coefficient from their posterior, and adds it to that family.
func (c *chain) rehome(t term, from *family, totals []cell, shifts []float64) {
	c.gather(slices.Repeat([]float64{1}, len(c.spans)), t.factors)
	// For the term centred within each output, these are its mean, Σ w v², and Σ w v r with the term put back.
	means, squares, scores := make([]float64, len(c.spans)), make([]float64, len(c.spans)), make([]float64, len(c.spans))
	for output := range c.supports {
		sums := c.supports[output].sums(c.weight, c.residual)
		means[output] = sums.cross / totals[output].square
		squares[output] = max(sums.square-means[output]*sums.cross, 0)
		scores[output] = sums.score - shifts[output]*sums.cross + t.coefficient*from.loading[output]*squares[output]
	}

	// The term's prior variance keeps its ratio to its family's. The largest log-chance, after Gumbel noise, is a draw.
	to, best, chosen := from, math.Inf(-1), belief{}
	for _, f := range c.families {
		var score, information float64
		for output, loading := range f.loading {
			score, information = score+loading*scores[output], information+loading*loading*squares[output]
		}
		g := newBelief(score, information, t.variance*f.scale2/from.scale2, c.noise*f.inflationOf(t))
		if key := g.logBayesFactor() + math.Log(f.rate/c.rng.ExpFloat64()); key > best {
			to, best, chosen = f, key, g
		}
	}
	coefficient := chosen.draw(c.rng)
	for output := range c.supports {
		s, change := &c.supports[output], coefficient*to.loading[output]-t.coefficient*from.loading[output]
		s.addScaled(c.residual, -change)
		shifts[output] -= change * means[output]
		if baseline := c.families[0]; to == baseline || from == baseline {
			s.addScaled(c.baseline, coefficient*indicator(to == baseline)-t.coefficient*indicator(from == baseline))
		}
	}
	t.coefficient, t.variance = coefficient, t.variance*to.scale2/from.scale2
	to.terms = append(to.terms, t)
}
