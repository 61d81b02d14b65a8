package trees

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Problem is a weighted regression. Y should have a variance near 1, or be 0 and 1 if Binary.
type Problem struct {
	X         matrix.Matrix
	Y, Weight []float32
	Binary    bool
	// Rows lists those to learn from, at most MaxRows.
	Rows  []int
	Trees int
	// Sweeps is the number of passes over the trees. The first third are discarded.
	Sweeps int
}

// prior is what the trees share.
type prior struct {
	// leafVariance is the prior variance of a leaf's value. It is learnt from the
	// squares and the number of the leaves of each sweep.
	leafVariance, squares, leafCount float64
	// An input is proposed in proportion to its number of uses, plus novelty.
	uses    []int32
	novelty float64
	inputs  []int32
}

func (f *prior) drawInput(rng *rand.Rand) int32 {
	if k := rng.Float64() * (float64(len(f.uses)) + f.novelty*float64(len(f.inputs))); k < float64(len(f.uses)) {
		return f.uses[int(k)]
	}
	return f.inputs[rng.IntN(len(f.inputs))]
}

func (f *prior) use(input int32, more bool) {
	if more {
		f.uses = append(f.uses, input)
		return
	}
	last := len(f.uses) - 1
	f.uses[slices.Index(f.uses, input)] = f.uses[last]
	f.uses = f.uses[:last]
}

// Fit returns the posterior mean, as a probit if Y is binary, in a forest's first output.
// It calls report with the residual variance after each sweep.
func Fit(ctx context.Context, p Problem, rng *rand.Rand, report func(float64)) (*Forest, error) {
	const draws = 60
	c := newChain(p, rng)
	s := &stepper{chain: c}
	var sum merged
	kept, every := 0, max(1, 2*p.Sweeps/3/draws)
	for sweep := range p.Sweeps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.drawNoise()
		for k := range c.trees {
			s.update(&c.trees[k])
		}
		c.leafVariance = c.drawVariance(c.squares+0.2/float64(p.Trees), c.leafCount+4)
		c.squares, c.leafCount = 0, 0
		if 6*sweep > p.Sweeps { // by now the useful inputs have had their chance
			c.novelty = 10 / float64(len(c.inputs))
		}
		if 3*sweep >= p.Sweeps-1 && (p.Sweeps-1-sweep)%every == 0 {
			c.addTo(&sum)
			kept++
		}
		report(c.noise / c.rowWeight)
	}
	return c.forest(&sum, kept), nil
}

// addTo adds the present trees to a sum.
func (c *chain) addTo(sum *merged) {
	for k := range c.trees {
		sum.add(&c.trees[k], 1, 0)
	}
}

// forest returns the mean of a sum of so many draws.
func (c *chain) forest(sum *merged, draws int) *Forest {
	scale := 1 / float64(draws)
	return &Forest{Base: [2]float32{float32(scale*sum.value) + float32(c.base)}, Rules: sum.rules(nil, 1, c.cuts, scale)}
}
