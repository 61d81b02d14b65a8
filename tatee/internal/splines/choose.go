package splines

import "math"

// lattice is the cuts above the bins first, first + stride and so on, before end.
type lattice struct {
	first, stride, end int
	// absence, if positive, is the prior odds that there is no factor at all.
	absence float64
}

// choice is a shape and a cut that a factor could take.
type choice struct {
	shape Shape
	bin   uint8
	belief
	// centre is the term's mean, for a coefficient of 1.
	centre float64
	// The chance of the choice is in proportion to chance × exp(gain).
	chance, gain float64
}

// moments are the sums of some cells, plain and times the bins' means x. They give the sums for a line or a hinge.
type moments struct {
	cell
	scoreX, crossX, squareX, squareXX float64
}

func (m *moments) add(c *cell, x float64) {
	m.cell.add(c)
	m.scoreX, m.crossX = m.scoreX+c.score*x, m.crossX+c.cross*x
	m.squareX, m.squareXX = m.squareX+c.square*x, m.squareXX+c.square*x*x
}

func (m *moments) less(o *moments) moments {
	return moments{
		cell{m.score - o.score, m.cross - o.cross, m.square - o.square, m.rows - o.rows},
		m.scoreX - o.scoreX, m.crossX - o.crossX, m.squareX - o.squareX, m.squareXX - o.squareXX,
	}
}

// sloped returns the sums for the factor sign × (x − cut).
func (m *moments) sloped(sign, cut float64) cell {
	return cell{
		score: sign * (m.scoreX - cut*m.score), cross: sign * (m.crossX - cut*m.cross),
		square: m.squareXX - 2*cut*m.squareX + cut*cut*m.square,
	}
}

// choose draws a shape and a cut for one factor of a term. It also returns the log of the
// Bayes factor for the term, averaged over them all, which is −∞ if there are none.
func (p *pass) choose(cells []cell, input int32, cuts lattice, t term, noise float64) (choice, float64) {
	in, choices, best := &p.inputs[input], p.choices[:0], 0.0
	offer := func(shape Shape, bin int, sums cell, chance float64) {
		height := shape.height()
		information := height * height * max(sums.square-sums.cross*sums.cross/p.weight, 0)
		g := newBelief(height*sums.score, information, t.variance, noise)
		gain := g.mean * height * sums.score / (2 * noise)
		if gain > best {
			best = gain
		}
		choices = append(choices, choice{shape, uint8(bin), g, height * sums.cross / p.weight, chance, gain})
	}

	var all, low moments
	for bin := range cells {
		all.add(&cells[bin], float64(in.means[bin]))
	}
	if cuts.absence > 0 {
		offer(absent, 0, all.cell, cuts.absence)
	}
	twoValued := len(in.cuts) == 1
	if t.fixed || !twoValued && cuts.end == math.MaxInt && all.rows >= p.leastRows {
		offer(Line, 0, all.sloped(1, 0), p.shapePrior[Line])
	}
	each := float64(cuts.stride) / float64(len(in.cuts))
	for bin, next := 0, cuts.first; next < min(len(in.cuts), cuts.end); next += cuts.stride {
		for ; bin <= next; bin++ {
			low.add(&cells[bin], float64(in.means[bin]))
		}
		high := all.less(&low)
		switch {
		case low.rows < p.leastRows || high.rows < p.leastRows:
		case twoValued:
			offer(Above, next, high.cell, 0.5)
			offer(Below, next, low.cell, 0.5)
		default:
			offer(Above, next, high.cell, each*p.shapePrior[Above])
			offer(Below, next, low.cell, each*p.shapePrior[Below])
			offer(Rise, next, high.sloped(1, float64(in.cuts[next])), each*p.shapePrior[Rise])
			offer(Fall, next, low.sloped(-1, float64(in.cuts[next])), each*p.shapePrior[Fall])
		}
	}
	if p.choices = choices; len(choices) == 0 {
		return choice{}, math.Inf(-1)
	}

	total := 0.0
	for k := range choices {
		c := &choices[k]
		if gap := c.gain - best; gap > -20 {
			total += c.chance * math.Sqrt(c.shrinkage) * math.Exp(gap)
		}
		c.chance = total // from here on, cumulative
	}
	k, target := 0, total*(1-p.rng.Float64())
	for choices[k].chance < target {
		k++
	}
	return choices[k], best + math.Log(total)
}
