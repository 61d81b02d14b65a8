package trees

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Problem is what to fit. Y should have a variance near 1, or be 0 and 1 if Binary.
type Problem struct {
	X      matrix.Matrix
	Y      []float32
	Binary bool
	// Arms lists the control rows and the treated rows, at most MaxRows in all.
	Arms [2][]int
	// Shared trees add to both outputs, and Own[a] trees to that of arm a alone.
	Shared int
	Own    [2]int
	// Sweeps is the number of passes over the trees. The first third are discarded.
	Sweeps int
}

// family is the trees that apply to the same arms, and the prior that they share.
type family struct {
	arms   [2]bool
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

// chain is the state of the sampler.
type chain struct {
	Problem
	binned
	rng      *rand.Rand
	rows     []int
	families []*family
	trees    []tree
	// targets less the sum of the trees are the residuals. For a binary outcome
	// the targets are latent normals (Albert and Chib).
	targets   []float64
	residuals []tally
	noise     float64 // the residuals' variance
	base      [2]float64
}

// Fit returns the posterior mean of each arm's outcome, as a probit if it is
// binary. It calls report with the residual variance after each sweep.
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
		for _, f := range c.families {
			f.leafVariance = c.drawVariance(f.squares+0.2/float64(f.trees), f.leaves+4)
			f.squares, f.leaves = 0, 0
			if 6*sweep > p.Sweeps { // by now the useful inputs have had their chance
				f.novelty = 10 / float64(len(f.inputs))
			}
		}
		if 3*sweep >= p.Sweeps-1 && (p.Sweeps-1-sweep)%every == 0 {
			for k := range c.trees {
				sum.add(&c.trees[k], 1, 0)
			}
			kept++
		}
		report(c.noise)
	}
	forest := &Forest{Base: sum.scaled(1 / float64(kept)), Rules: sum.rules(nil, 1, c.cuts, 1/float64(kept))}
	forest.Base[0] += float32(c.base[0])
	forest.Base[1] += float32(c.base[1])
	return forest, nil
}

func newChain(p Problem, rng *rand.Rand) *chain {
	c := &chain{Problem: p, rng: rng, rows: slices.Concat(p.Arms[0], p.Arms[1]), noise: 1}
	c.binned = newBinned(p.X, c.rows)
	var inputs []int32
	for j, cuts := range c.cuts {
		if len(cuts) > 0 || j == 0 {
			inputs = append(inputs, int32(j))
		}
	}
	n0, n := len(p.Arms[0]), len(c.rows)
	for _, f := range []*family{
		{arms: [2]bool{true, true}, hi: n, trees: p.Shared},
		{arms: [2]bool{true, false}, hi: n0, trees: p.Own[0]},
		{arms: [2]bool{false, true}, lo: n0, hi: n, trees: p.Own[1]},
	} {
		if f.trees > 0 {
			f.leafVariance, f.inputs, f.novelty = 0.5/float64(p.Shared+p.Own[1]), inputs, 1+100/float64(len(inputs))
			c.families = append(c.families, f)
		}
		for range f.trees {
			c.trees = append(c.trees, tree{family: f, leaf: slices.Repeat([]uint8{1}, f.hi-f.lo)})
		}
	}
	mean := 0.0
	for _, i := range c.rows {
		mean += float64(p.Y[i]) / float64(n)
	}
	if p.Binary {
		mean = distuv.UnitNormal.Quantile((mean*float64(n) + 0.5) / float64(n+1))
	}
	c.base = [2]float64{mean, mean}
	for _, i := range c.rows {
		c.targets, c.residuals = append(c.targets, float64(p.Y[i])), append(c.residuals, fixed(float64(p.Y[i])-mean)+1)
	}
	return c
}

// drawVariance draws from the scaled inverse chi-squared distribution.
func (c *chain) drawVariance(squares, count float64) float64 {
	return squares / distuv.ChiSquared{K: count, Src: c.rng}.Rand()
}

// drawNoise draws the residual variance or, for a binary outcome, the latent targets.
func (c *chain) drawNoise() {
	if !c.Binary {
		squares := 0.01
		for _, r := range c.residuals {
			squares += r.sum() * r.sum()
		}
		c.noise = c.drawVariance(squares, float64(len(c.rows)+1))
		return
	}
	for k, i := range c.rows {
		fitted, side := c.targets[k]-c.residuals[k].sum(), 2*float64(c.Y[i])-1
		chance := distuv.UnitNormal.CDF(side * fitted)
		residual := -side * distuv.UnitNormal.Quantile(min(max(chance*c.rng.Float64(), 1e-300), 1-1e-16))
		c.residuals[k] = fixed(residual) + 1
		c.targets[k] = fitted + c.residuals[k].sum()
	}
}
