package splines

import (
	"slices"
)

const (
	gainDeviation = 0.1
	// mostGain keeps the baseline's loading positive in every arm.
	mostGain = 0.45
)

// drawGains lets each treatment's effect have a part in proportion to the baseline, as when a treatment
// removes a share of each row's risk. A gain is 0 or else normal, with even odds beforehand.
func (c *chain) drawGains() {
	var total, mean float64
	for k, w := range c.weight {
		total, mean = total+float64(w), mean+float64(w*c.baseline[k])
	}
	mean /= total
	for arm := 1; arm < len(c.spans); arm++ {
		var score, information float64
		for output, s := range c.spans {
			contrast := indicator(output == arm) - c.shares[arm]
			for k := s.lo; k < s.hi; k++ {
				v := contrast * (float64(c.baseline[k]) - mean)
				score += float64(c.weight[k]*c.residual[k]) * v
				information += float64(c.weight[k]) * v * v
			}
		}
		noise := c.noise * slices.Max(c.families[1].inflation)
		g := newBelief(score+c.gains[arm]*information, information, gainDeviation*gainDeviation, noise)
		gain := 0.0
		if c.accepts(g.logBayesFactor()) {
			gain = min(max(g.draw(c.rng), -mostGain), mostGain)
		}
		for output, s := range c.spans {
			change := (gain - c.gains[arm]) * (indicator(output == arm) - c.shares[arm])
			c.families[0].loading[output] += change
			c.intercepts[output] -= change * mean
			for k := s.lo; k < s.hi; k++ {
				c.residual[k] -= float32(change * (float64(c.baseline[k]) - mean))
			}
		}
		c.gains[arm] = gain
	}
}

// tracking does work on a family's terms, and keeps the baseline's values up to date.
func (c *chain) tracking(f *family, work func()) {
	if f != c.families[0] || len(c.spans) == 1 {
		work()
		return
	}
	addResiduals := func(sign float64) {
		for output, s := range c.spans {
			scale := float32(sign / f.loading[output])
			for k := s.lo; k < s.hi; k++ {
				c.baseline[k] += scale * c.residual[k]
			}
		}
	}
	addResiduals(1)
	work()
	addResiduals(-1)
}
