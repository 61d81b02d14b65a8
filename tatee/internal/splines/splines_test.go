package splines

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

func normals(rng *rand.Rand, rows, cols int) matrix.Matrix {
	x := matrix.New(rows, cols)
	for k := range x.Data {
		x.Data[k] = float32(rng.NormFloat64())
	}
	return x
}

func randomSum(rng *rand.Rand) *Sum {
	s := &Sum{Intercepts: normals(rng, 1, 3).Data}
	for range 200 {
		t := Term{Coefficients: normals(rng, 1, 3).Data}
		for range 1 + rng.IntN(mostFactors) {
			t.Factors = append(t.Factors, Factor{rng.Int32N(2) * 2, Shape(rng.IntN(shapes)), float32(rng.IntN(11)-4) / 4})
		}
		s.Terms = append(s.Terms, t)
	}
	return s
}

func TestMeanAndApplyFollowTheirDefinitions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	draws := []*Sum{randomSum(rng), randomSum(rng)}
	for _, rows := range []int{0, 1, 17, block + 3} {
		x := normals(rng, rows, 3)
		for i := 0; i < rows; i += 5 {
			x.Row(i)[0] = 1 // on a cut
		}
		got := Mean(draws).Apply(x)
		for k, v := range got.Data {
			row, output, want := x.Row(k/3), k%3, float32(0)
			for _, draw := range draws {
				want += draw.Intercepts[output] / 2
				for _, term := range draw.Terms {
					product := term.Coefficients[output] / 2
					for _, f := range term.Factors {
						product *= f.at(row[f.Input])
					}
					want += product
				}
			}
			if math.Abs(float64(v-want)) > 1e-4 {
				t.Fatalf("value %d of %d rows is %v, not %v", k, rows, v, want)
			}
		}
	}
}

func TestCheckRefusesWhatApplyCannotTake(t *testing.T) {
	one := []float32{1}
	for name, term := range map[string]Term{
		"input":        {[]Factor{{Input: 2}}, one},
		"shape":        {[]Factor{{Shape: shapes}}, one},
		"no factors":   {nil, one},
		"many factors": {make([]Factor, mostFactors+1), one},
		"coefficients": {[]Factor{{}}, nil},
	} {
		if (&Sum{Intercepts: one, Terms: []Term{term}}).Check(2) == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if err := randomSum(rand.New(rand.NewPCG(1, 1))).Check(3); err != nil {
		t.Error(err)
	}
}

// problem has five normal inputs, and deals its rows to the outputs in turn. Y is mean plus noise or, if binary, has the log-odds mean.
func problem(rng *rand.Rand, rows, outputs int, binary bool, mean func(x []float32, output int) float64) Problem {
	p := Problem{X: normals(rng, rows, 5), Weight: slices.Repeat([]float32{1}, rows), Binary: binary, Rows: make([][]int, outputs)}
	for i := range rows {
		y := mean(p.X.Row(i), i%outputs)
		if binary {
			y = indicator(rng.Float64()*(1+math.Exp(-y)) < 1)
		} else {
			y += 0.5 * rng.NormFloat64()
		}
		p.Y, p.Rows[i%outputs] = append(p.Y, float32(y)), append(p.Rows[i%outputs], i)
	}
	p.Effort = Effort{Sweeps: 150, Draws: 30, MostRows: rows}
	return p
}

// surface has a line, a hinge and a box. The last output's effect is a step, and the others' is constant.
func surface(x []float32, output int) float64 {
	y := 0.5*float64(x[0]) + max(float64(x[1]), 0) + indicator(x[2] > 0 && x[3] < 0.5) + 0.3*float64(output)
	return y + indicator(output == 2 && x[4] > 0.3)
}

// The updates keep residuals, shifts and the baseline by increments. They must add up to the function that is drawn.
func TestResidualsAreThoseOfTheDraw(t *testing.T) {
	for _, binary := range []bool{false, true} {
		rng := rand.New(rand.NewPCG(2, 2))
		p := problem(rng, 900, 3, binary, func(x []float32, output int) float64 { return surface(x, output) * (1 + 0.3*float64(output)) })
		for k, v := range p.X.Data {
			p.X.Data[k] = float32(math.Round(2*float64(v))) / 2 // so that a bin holds one value
		}
		rows, spans := newPool(p, rng).take(900, 3)
		c := &chain{Problem: p, rng: rng, state: newState(p, rows, spans)}
		c.load(rows, spans)
		for sweep := range 60 {
			c.sweep(sweep, stage{baselineEvery: 1})
		}
		fitted := c.draw().Apply(p.X)
		for k, i := range rows {
			if got, want := c.target[k]-c.residual[k], fitted.Row(i)[i%3]; math.Abs(float64(got-want)) > 2e-3 {
				t.Fatalf("binary %v: row %d has the fit %v, and the draw gives %v", binary, i, got, want)
			}
		}
	}
}

func fitted(t *testing.T, p Problem, rng *rand.Rand) *Sum {
	steps := 0
	posterior, err := Fit(t.Context(), p, rng, func(float64) { steps++ })
	if err != nil {
		t.Fatal(err)
	}
	draws := posterior.Draws
	if want := p.Steps(p.X.Rows); steps != want || len(draws) == 0 || len(draws) > p.Draws {
		t.Fatalf("%d steps of %d, and %d draws", steps, want, len(draws))
	}
	return Mean(draws)
}

func TestEffectsVaryOnlyWhereTheyShould(t *testing.T) {
	for rows, most := range map[int][2]float64{3000: {0.07, 0.14}, 30_000: {0.025, 0.06}} { // the second takes several stages
		rng := rand.New(rand.NewPCG(3, 3))
		s, x := fitted(t, problem(rng, rows, 3, false, surface), rng), normals(rng, 2000, 5)
		y := s.Apply(x)
		for k, bound := range most {
			squares := 0.0
			for i := range x.Rows {
				squares += math.Pow(float64(y.Row(i)[k+1]-y.Row(i)[0])-(surface(x.Row(i), k+1)-surface(x.Row(i), 0)), 2)
			}
			if miss := math.Sqrt(squares / float64(x.Rows)); !(miss < bound) {
				t.Errorf("%d rows: the effect of output %d is off by %.3f", rows, k+1, miss)
			}
		}
	}
}

func TestSamplingTheCommonOutcomeKeepsTheRate(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	p := problem(rng, 60_000, 2, true, func(x []float32, output int) float64 { return -4.5 + float64(output) + 0.5*float64(x[0]) })
	p.MostRows = 5000
	logOdds := fitted(t, p, rng).Apply(matrix.New(1, 5)).Data
	if math.Abs(float64(logOdds[0])+4.5) > 0.2 || math.Abs(float64(logOdds[1])+3.5) > 0.2 {
		t.Errorf("the log-odds at 0 are %v, not -4.5 and -3.5", logOdds)
	}
}

// Forty clusters share their inputs, their output and their noise. Taken as independent, their rows would show large differences.
func TestClustersAreNotLearntByHeart(t *testing.T) {
	const clusters, size = 40, 50
	var spreads [2]float64
	for k, declared := range []bool{false, true} {
		rng := rand.New(rand.NewPCG(5, 5))
		p := problem(rng, clusters*size, 2, false, func([]float32, int) float64 { return 0 })
		shifts, cluster := normals(rng, 1, clusters).Data, make([]int, clusters*size)
		for i := range cluster {
			cluster[i] = i % clusters
			copy(p.X.Row(i), p.X.Row(cluster[i]))
			p.Y[i] += 0.5 * shifts[cluster[i]]
		}
		if declared {
			p.Cluster = cluster
		}
		x := normals(rng, 500, 5)
		y := fitted(t, p, rng).Apply(x)
		for i := range x.Rows {
			spreads[k] += math.Pow(float64(y.Row(i)[1]-y.Row(i)[0]), 2) / float64(x.Rows)
		}
	}
	if !(spreads[1] < 0.08 && spreads[0] > 3*spreads[1]) {
		t.Errorf("the mean squared effect is %.3f without the clusters, and %.3f with them", spreads[0], spreads[1])
	}
}

// One row in a hundred spends, and some of those a great deal. No input bears on that.
func TestAFewLargeOutcomesMakeNoPeaks(t *testing.T) {
	for seed := range uint64(4) {
		rng := rand.New(rand.NewPCG(seed, 6))
		p := problem(rng, 8000, 2, false, func([]float32, int) float64 { return 0 })
		for i := range p.Y {
			p.Y[i] = float32(4 * indicator(rng.IntN(100) == 0) * math.Exp(rng.NormFloat64()))
		}
		y, peak := fitted(t, p, rng).Apply(p.X), 0.0
		for i := range y.Rows {
			peak = max(peak, math.Abs(float64(y.Row(i)[1]-y.Row(i)[0])))
		}
		if !(peak < 0.3) {
			t.Errorf("seed %d: a row has the effect %.2f, where the outcome's deviation is 1", seed, peak)
		}
	}
}
