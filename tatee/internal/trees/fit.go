package trees

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Problem is a weighted regression with several outputs, of which each row shows one.
// Y should have a variance near 1, or be 0 and 1 if Binary.
type Problem struct {
	X         matrix.Matrix
	Y, Weight []float32
	Binary    bool
	// Rows lists the rows that show each output, at most MaxRows in all.
	Rows [][]int
	// Shared trees add to every output, and Own[k] trees to output k alone.
	Shared int
	Own    []int
	// Sweeps is the number of passes over the trees. The first third are discarded.
	Sweeps int
}

// everyOutput stands for the output of the shared trees.
const everyOutput = -1

// family is the trees that apply to the same outputs, and the prior that they share.
type family struct {
	output int
	lo, hi int // its rows
	trees  int
	// leafVariance is the prior variance of a leaf's value. It is learnt from the
	// squares and the number of the leaves of each sweep.
	leafVariance, squares, leaves float64
	// An input is proposed in proportion to its number of uses, plus novelty.
	uses    []int32
	novelty float64
	inputs  []int32
}

func (f *family) drawInput(rng *rand.Rand) int32 {
	if k := rng.Float64() * (float64(len(f.uses)) + f.novelty*float64(len(f.inputs))); k < float64(len(f.uses)) {
		return f.uses[int(k)]
	}
	return f.inputs[rng.IntN(len(f.inputs))]
}

func (f *family) use(input int32, more bool) {
	if more {
		f.uses = append(f.uses, input)
		return
	}
	last := len(f.uses) - 1
	f.uses[slices.Index(f.uses, input)] = f.uses[last]
	f.uses = f.uses[:last]
}

// Fit returns the posterior mean of the outputs, as probits if they are binary. Each
// forest gives the next two outputs. It calls report with the residual variance after each sweep.
func Fit(ctx context.Context, p Problem, rng *rand.Rand, report func(float64)) ([]*Forest, error) {
	const draws = 60
	c := newChain(p, rng)
	s := &stepper{chain: c}
	sums := make([]merged, (len(p.Rows)+1)/2)
	kept, every := 0, max(1, 2*p.Sweeps/3/draws)
	for sweep := range p.Sweeps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.drawNoise()
		for k := range c.trees {
			s.update(&c.trees[k])
		}
		for _, f := range c.families {
			f.leafVariance = c.drawVariance(f.squares+0.2/float64(f.trees), f.leaves+4)
			f.squares, f.leaves = 0, 0
			if 6*sweep > p.Sweeps { // by now the useful inputs have had their chance
				f.novelty = 10 / float64(len(f.inputs))
			}
		}
		if 3*sweep >= p.Sweeps-1 && (p.Sweeps-1-sweep)%every == 0 {
			c.addTo(sums)
			kept++
		}
		report(c.noise / c.rowWeight)
	}
	return c.forests(sums, kept), nil
}

// addTo adds the present trees to the sum for each pair of outputs.
func (c *chain) addTo(sums []merged) {
	for k := range c.trees {
		t := &c.trees[k]
		for pair := range sums {
			shared := t.family.output == everyOutput
			applies := [2]bool{shared || t.family.output == 2*pair, shared || t.family.output == 2*pair+1}
			if applies[0] || applies[1] {
				sums[pair].add(t, applies, 1, 0)
			}
		}
	}
}

// forests returns the means of sums of so many draws.
func (c *chain) forests(sums []merged, draws int) (forests []*Forest) {
	for _, sum := range sums {
		forest := &Forest{Base: sum.scaled(1 / float64(draws)), Rules: sum.rules(nil, 1, c.cuts, 1/float64(draws))}
		forest.Base[0] += float32(c.base)
		forest.Base[1] += float32(c.base)
		forests = append(forests, forest)
	}
	return forests
}
