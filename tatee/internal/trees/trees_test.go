package trees

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// steps has two steps and an interaction.
func steps(x []float32) (y float32) {
	if x[0] > 0.3 {
		y++
	}
	if x[1] > 0 && x[2] < 0 {
		y--
	}
	if x[3] > 0 {
		y += 1.5
	}
	return y
}

func problem(rng *rand.Rand, rows int) Problem {
	p := Problem{X: matrix.New(rows, 12), Trees: 30, Weight: slices.Repeat([]float32{1}, rows), Sweeps: 200}
	for i := range rows {
		for j := range p.X.Row(i) {
			p.X.Row(i)[j] = float32(rng.NormFloat64())
		}
		p.Rows, p.Y = append(p.Rows, i), append(p.Y, steps(p.X.Row(i))+0.3*float32(rng.NormFloat64()))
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
	y := forest.Apply(x)
	for i := range x.Rows {
		squares += math.Pow(float64(y.Row(i)[0]-steps(x.Row(i))), 2) / 1000
	}
	if math.Sqrt(squares) > 0.15 || math.Abs(math.Sqrt(noise)-0.3) > 0.04 {
		t.Errorf("the error is %.3f, and the noise is put at %.3f instead of 0.3", math.Sqrt(squares), math.Sqrt(noise))
	}
}

// The residuals are kept by integer updates alone, so they check the sampler's bookkeeping and the merging both.
func TestMergedRulesEqualTheTrees(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	p := problem(rng, 1500)
	for i := range p.Weight {
		p.Weight[i] = float32(1 + i%4)
	}
	c := newChain(p, rng)
	s := &stepper{chain: c}
	for range 60 {
		c.drawNoise()
		for k := range c.trees {
			s.update(&c.trees[k])
		}
	}
	var sum merged
	c.addTo(&sum)
	got := c.forest(&sum, 1).Apply(p.X)
	for i := range p.Rows {
		if want := c.targets[i] - c.residual(i); math.Abs(float64(got.Row(i)[0])-want) > 1e-3 {
			t.Fatalf("row %d: the rules give %v, and the trees %v", i, got.Row(i)[0], want)
		}
	}
}

// Half the rows have y = 1 and weigh nine times the rest, which have y = 0.
func TestWeightsMoveTheMean(t *testing.T) {
	for _, binary := range []bool{false, true} {
		p := Problem{X: matrix.New(2000, 1), Binary: binary, Trees: 10, Sweeps: 200}
		for i := range p.X.Rows {
			p.Rows, p.Y, p.Weight = append(p.Rows, i), append(p.Y, float32(i%2)), append(p.Weight, float32(1+8*(i%2)))
		}
		forest, err := Fit(t.Context(), p, rand.New(rand.NewPCG(1, 2)), func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		mean := float64(forest.Apply(matrix.New(1, 1)).Data[0])
		if binary {
			mean = distuv.UnitNormal.CDF(mean)
		}
		if math.Abs(mean-0.9) > 0.01 {
			t.Errorf("binary %v: the mean is %.3f, want 0.9", binary, mean)
		}
	}
}
