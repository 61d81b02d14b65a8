package trees

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// steps has a shared step, an interaction, and an effect that is a step in another input.
func steps(x []float32, arm int) (y float32) {
	if x[0] > 0.3 {
		y++
	}
	if x[1] > 0 && x[2] < 0 {
		y--
	}
	if arm == 1 && x[3] > 0 {
		y += 1.5
	}
	return y
}

func problem(rng *rand.Rand, rows int) Problem {
	p := Problem{X: matrix.New(rows, 12), Shared: 30, Own: [2]int{5, 10}, Sweeps: 200}
	for i := range rows {
		for j := range p.X.Row(i) {
			p.X.Row(i)[j] = float32(rng.NormFloat64())
		}
		arm := rng.IntN(2)
		p.Arms[arm], p.Y = append(p.Arms[arm], i), append(p.Y, steps(p.X.Row(i), arm)+0.3*float32(rng.NormFloat64()))
	}
	return p
}

func TestFitFindsStepsAndTheNoise(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var noise float64
	forest, err := Fit(t.Context(), problem(rng, 3000), rng, func(v float64) { noise = v })
	if err != nil || forest.Check(12) != nil || forest.Check(1) == nil {
		t.Fatal("the forest is not valid for just its own inputs: ", err)
	}
	x, squares := problem(rng, 1000).X, 0.0
	for k, got := range forest.Apply(x).Data {
		squares += math.Pow(float64(got-steps(x.Row(k/2), k%2)), 2) / 2000
	}
	if math.Sqrt(squares) > 0.15 || math.Abs(math.Sqrt(noise)-0.3) > 0.04 {
		t.Errorf("the error is %.3f, and the noise is put at %.3f instead of 0.3", math.Sqrt(squares), math.Sqrt(noise))
	}
}

// The residuals are kept by integer updates alone, so they check the sampler's bookkeeping and the merging both.
func TestMergedRulesEqualTheTrees(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	p := problem(rng, 1500)
	c := newChain(p, rng)
	s := &stepper{chain: c}
	for range 60 {
		c.drawNoise()
		for k := range c.trees {
			s.update(&c.trees[k])
		}
	}
	var sum merged
	for k := range c.trees {
		sum.add(&c.trees[k], 1, 0)
	}
	got := (&Forest{Base: sum.scaled(1), Rules: sum.rules(nil, 1, c.cuts, 1)}).Apply(p.X)
	for k, i := range c.rows {
		arm := min(k/len(p.Arms[0]), 1)
		if want := c.targets[k] - c.residuals[k].sum() - c.base[arm]; math.Abs(float64(got.Row(i)[arm])-want) > 1e-3 || c.residuals[k].count() != 1 {
			t.Fatalf("row %d: the rules give %v, and the trees %v", i, got.Row(i)[arm], want)
		}
	}
}
