package splines

import (
	"context"
	"math/rand/v2"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Problem is a weighted regression with several outputs, of which each row shows one. The
// first is the control's. The inputs should be standardised, and Y too unless it is Binary.
type Problem struct {
	X         matrix.Matrix
	Y, Weight []float32
	Binary    bool
	// Rows lists the rows that show each output.
	Rows [][]int
	// Confounders, if any, are further inputs, after those of X. The baseline has a line in each, and no other term reads them.
	Confounders matrix.Matrix
	// Cluster, if not nil, numbers the sets of rows that are independent of each other, from 0.
	Cluster []int
	// Efficiency, unless it is 0, multiplies Kish's effective number of rows. It is for weights that are partly precisions.
	Efficiency float64
	Effort
	// After, if not nil, is a fit to other rows of the same problem. The chain starts where that one ended.
	After *Posterior
}

// Posterior is the result of one chain.
type Posterior struct {
	// Draws are functions that give the outputs, as log-odds if Y is binary.
	Draws []*Sum
	end   state
}

// Fit runs a chain. It calls report with the residual variance, Steps times in all, at an even pace.
func Fit(ctx context.Context, p Problem, rng *rand.Rand, report func(noise float64)) (*Posterior, error) {
	var draws []*Sum
	strata, size := newPool(p, rng), 0
	for _, rows := range p.Rows {
		size += len(rows)
	}
	stages := p.stages(size)
	last := len(stages) - 1
	rows, spans := strata.take(stages[last].rows, len(p.Rows))
	c := &chain{Problem: p, rng: rng}
	if p.After != nil {
		c.state = p.After.end.clone()
	} else {
		c.state = newState(p, rows, spans)
	}
	if p.Cluster != nil {
		c.clusterTotals = make([]float64, len(p.Cluster))
	}
	for k, s := range stages {
		if k < last {
			c.load(strata.take(s.rows, len(p.Rows)))
		} else {
			c.load(rows, spans)
		}
		for sweep := range s.sweeps {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if k == last && sweep == s.sweeps/5 && p.After == nil {
				c.addConfounders()
			}
			c.sweep(sweep, s)
			if s.keeps(sweep) {
				draws = append(draws, c.draw())
			}
			for range s.pace {
				report(c.noise)
			}
		}
	}
	return &Posterior{draws, c.clone()}, nil
}

// weightShares returns each output's share of a sample's weight.
func weightShares(p Problem, rows []int, spans []span) []float64 {
	shares, total := make([]float64, len(spans)), 0.0
	for output, s := range spans {
		for _, i := range rows[s.lo:s.hi] {
			shares[output] += float64(p.Weight[i])
		}
		total += shares[output]
	}
	for output := range shares {
		shares[output] /= total
	}
	return shares
}

// sweep updates every part of the chain once, but for those that need it less often.
func (c *chain) sweep(number int, s stage) {
	switch {
	case !c.Binary:
		c.drawNoise()
	case number%2 == 0:
		c.linearise()
	}
	if !c.Binary && number%32 == 16 { // by then, extremes that the covariates explain have been fitted
		c.allowForTails()
	}
	c.learnShapes()
	if number%32 == 0 || number == 8 {
		for _, f := range c.families {
			c.inflate(f)
		}
	}
	if len(c.families) > 1 && number%s.baselineEvery == 0 {
		c.transfer()
	}
	for k, f := range c.families {
		if k > 0 || number%s.baselineEvery == 0 || len(c.families) == 1 {
			c.update(f)
		}
	}
	if len(c.families) > 1 {
		c.drawGains()
	}
}

// draw returns the chain's present function.
func (c *chain) draw() *Sum {
	s := &Sum{}
	for _, intercept := range c.intercepts {
		s.Intercepts = append(s.Intercepts, float32(intercept))
	}
	for _, f := range c.families {
		for _, t := range f.terms {
			var exported Term
			for _, g := range t.factors {
				exported.Factors = append(exported.Factors, c.exported(g))
				t.coefficient *= g.shape.height()
			}
			for _, loading := range f.loading {
				exported.Coefficients = append(exported.Coefficients, float32(loading*t.coefficient))
			}
			s.Terms = append(s.Terms, exported)
		}
	}
	return s
}
