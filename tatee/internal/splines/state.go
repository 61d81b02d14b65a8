package splines

import (
	"math"
	"slices"
)

// state is the part of a chain that outlives its sample.
type state struct {
	inputs     []input // those of X, and then the Confounders
	families   []*family
	intercepts []float64
	noise      float64
	// leastRows is the fewest rows on each side of a cut.
	leastRows float64
	// shapePrior is the chance of each shape. It is learnt, so that a smooth surface gets few steps.
	shapePrior [shapes]float64
	// gains say, for each treatment, how much more than the baseline its outcome moves with the baseline.
	gains, shares []float64
}

// newState returns that of a chain with no terms, whose largest sample will have the given rows.
func newState(p Problem, sample []int, spans []span) state {
	shares := weightShares(p, sample, spans)
	s := state{families: newFamilies(shares, p.Binary), shares: shares, noise: 1, leastRows: usualLeastRows}
	s.intercepts, s.gains = make([]float64, len(p.Rows)), make([]float64, len(p.Rows))
	for j := range p.X.Cols {
		s.inputs = append(s.inputs, newInput(p.X, j, sample))
	}
	for j := range p.Confounders.Cols {
		s.inputs = append(s.inputs, newInput(p.Confounders, j, sample))
	}
	for _, f := range s.families {
		for j, in := range s.inputs[:p.X.Cols] {
			if len(in.cuts) > 0 || j == 0 {
				f.inputs = append(f.inputs, int32(j))
			}
		}
	}
	for output, rows := range p.Rows {
		var sum, total float64
		for _, i := range rows {
			sum, total = sum+float64(p.Weight[i]*p.Y[i]), total+float64(p.Weight[i])
		}
		s.intercepts[output] = sum / total
		if n := float64(len(rows)); p.Binary {
			s.intercepts[output] = math.Log((n*sum/total + 0.5) / (n*(1-sum/total) + 0.5))
		}
	}
	return s
}

// addConfounders gives the baseline its line in each. They come late, since a propensity
// may be a good likeness of the baseline, and a chain that began with it would be slow to find a better one.
func (c *chain) addConfounders() {
	baseline := c.families[0]
	for j := c.X.Cols; j < len(c.inputs); j++ {
		baseline.terms = append(baseline.terms, term{factors: []factor{{input: int32(j)}}, variance: 1, fixed: true})
	}
}

// clone returns a copy that can change apart, and holds nothing of a sample.
func (s state) clone() state {
	s.inputs, s.families = slices.Clone(s.inputs), slices.Clone(s.families)
	s.intercepts, s.gains = slices.Clone(s.intercepts), slices.Clone(s.gains)
	for j := range s.inputs {
		s.inputs[j].bin = nil
	}
	for k, f := range s.families {
		own := *f
		own.loading, own.terms = slices.Clone(f.loading), slices.Clone(f.terms)
		s.families[k] = &own
	}
	return s
}
