package nets

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gomlx/gomlx/core/graph"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/engine"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/topo/loss"
)

func upTo(lo, hi int) (rows []int) {
	for i := lo; i < hi; i++ {
		rows = append(rows, i)
	}
	return rows
}

// smallTask is TATEE on 36 random rows, all in one batch.
func smallTask(act Activation, s loss.Settings) *Task {
	rng := rand.New(rand.NewPCG(1, 2))
	x, y := matrix.New(36, 5), make([]float32, 36)
	for _, values := range [][]float32{x.Data, y} {
		for k := range values {
			values[k] = 3 * float32(rng.NormFloat64())
		}
	}
	encoder := NewMLP(rng, act, act, 5, 6, 6)
	heads := []*MLP{NewMLP(rng, act, Linear, 6, 4, 1), NewMLP(rng, act, Linear, 6, 4, 1)}
	return &Task{
		MLPs: append([]*MLP{encoder}, heads...), X: x, Columns: [][]float32{y}, Strata: [][]int{upTo(0, 20), upTo(20, 36)},
		Encoded: true,
		Loss: func(b *Batch, e Encoded) (_, _ *graph.Node) {
			arm := func(a int) *graph.Node {
				return graph.ReduceAllMean(graph.Square(graph.Sub(b.Apply(heads[a], b.Stratum(e.Z, a)), b.Stratum(b.Columns[0], a))))
			}
			mean := graph.MulScalar(graph.Add(arm(0), arm(1)), 0.05)
			return mean, mean
		},
		Penalty: s, Schedule: Schedule{Steps: 1, Batch: 36},
	}
}

// After one step Adam's first moment is the gradient, so this checks the
// training graph itself: custom activations, injected penalty and all.
func TestEncoderGradientAgreesWithCentralDifferences(t *testing.T) {
	for act, form := range map[Activation]loss.Form{ELU: loss.Landscape, SiLU: loss.Diagram} {
		s := loss.Settings{Balance: 1, Topo: 3, Form: form, Max: 4, Blur: 0.5, Polish: 100}
		task := smallTask(act, s)
		weights := task.MLPs[0].Layers[0].Weights
		gradient := make([]float32, len(weights))
		total := func(values []float64) (sum float64) {
			for k, v := range values {
				weights[k] = float32(v)
			}
			if err := engine.With(engine.Go, func(b *engine.Backend) error {
				trainer, err := newTrainer(b, task, rand.New(rand.NewPCG(1, 1)))
				if err != nil {
					return err
				}
				defer trainer.free()
				block, err := trainer.runBlock(t.Context(), 0)
				l := block[0]
				if l.Topo == 0 {
					t.Fatal("the batch has no loops to check")
				}
				sum = l.Outcome + s.Balance*l.Balance + s.Topo*l.Topo
				engine.Get(gradient, trainer.state.first[0])
				return err
			}); err != nil {
				t.Fatal(err)
			}
			return sum
		}
		start := widen(weights)
		want := fd.Gradient(nil, total, start, &fd.Settings{Formula: fd.Central, Step: 2e-4})
		total(start)
		if gap := floats.Distance(widen(gradient), want, 2) / floats.Norm(want, 2); !(gap < 0.02) {
			t.Errorf("%s: the gradient is off by %.3g of its norm", form, gap)
		}
	}
}

func widen(values []float32) (wide []float64) {
	for _, v := range values {
		wide = append(wide, float64(v))
	}
	return wide
}

func TestAdamFollowsItsDefinition(t *testing.T) {
	const rate, decay, steps = 0.1, 0.5, 20
	for _, s := range []Schedule{{}, {Decoupled: true, Cosine: true}, {Average: true}} {
		s.Steps, s.Batch, s.Rate, s.Decay = steps, 2, rate, decay
		line := &MLP{Layers: []Layer{{In: 1, Weights: []float32{2}, Bias: []float32{0}}}}
		task := &Task{
			MLPs: []*MLP{line}, X: matrix.New(2, 1), Columns: [][]float32{{0, 0}}, Strata: [][]int{{0}, {1}}, Schedule: s,
			Loss: func(b *Batch, _ Encoded) (_, _ *graph.Node) {
				l := graph.ReduceAllSum(graph.Square(graph.AddScalar(b.Weights(line, 0), -1)))
				return l, l
			},
		}
		if err := Train(t.Context(), engine.Go, task, rand.New(rand.NewPCG(1, 1)), func(Losses) {}); err != nil {
			t.Fatal(err)
		}
		w, m, v, average := 2.0, 0.0, 0.0, 2.0
		for step := 1.0; step <= steps; step++ {
			g, r := 2*(w-1), rate
			if s.Cosine {
				r *= (1 + math.Cos(math.Pi*(step-1)/steps)) / 2
			}
			if s.Decoupled {
				w -= r * decay * w
			} else {
				g += decay * w
			}
			m, v = 0.9*m+0.1*g, 0.999*v+0.001*g*g
			w -= r * m / (1 - math.Pow(0.9, step)) / (math.Sqrt(v/(1-math.Pow(0.999, step))) + 1e-8)
			average += (1 - (1+step)/(10+step)) * (w - average)
		}
		if s.Average {
			w = average
		}
		if got := float64(line.Layers[0].Weights[0]); math.Abs(got-w) > 1e-5 {
			t.Errorf("%+v: got %v, want %v", s, got, w)
		}
	}
}

func TestBatches(t *testing.T) {
	for _, c := range []struct {
		controls, treated, batch int
		want                     [2]int
	}{
		{608, 139, 256, [2]int{208, 48}},
		{197, 3, 16, [2]int{14, 2}},
		{3, 197, 16, [2]int{2, 14}},
		{10, 1, 8, [2]int{7, 1}},
		{10, 6, 256, [2]int{10, 6}},
		{0, 50, 16, [2]int{0, 16}},
		{50, 0, 16, [2]int{16, 0}},
	} {
		b := newBatcher(rand.New(rand.NewPCG(1, 1)), [][]int{upTo(0, c.controls), upTo(c.controls, c.controls+c.treated)}, c.batch)
		seen := map[int]bool{}
		for range 300 {
			rows := b.next()
			if [2]int(b.sizes) != c.want || len(slices.Compact(slices.Sorted(slices.Values(rows)))) != c.want[0]+c.want[1] {
				t.Fatalf("%+v: drew %v", c, rows)
			}
			for k, i := range rows {
				if seen[i] = true; (k < c.want[0]) != (i < c.controls) {
					t.Fatalf("%+v: row %d is in the wrong arm", c, i)
				}
			}
		}
		if len(seen) != c.controls+c.treated {
			t.Errorf("%+v: only %d rows were ever drawn", c, len(seen))
		}
	}
}

func TestApplyFollowsItsDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	s := NewMLP(rng, ELU, SiLU, 3, 7, 2)
	for _, rows := range []int{0, 1, 5, 33, 600} {
		x := matrix.New(rows, 3)
		for k := range x.Data {
			x.Data[k] = float32(rng.NormFloat64())
		}
		got, err := s.Apply(x)
		if err != nil || got.Rows != rows {
			t.Fatalf("%d rows gave %d, and error %v", rows, got.Rows, err)
		}
		for i := range rows {
			want := widen(x.Row(i))
			for _, l := range s.Layers {
				out := widen(l.Bias)
				for j, v := range want {
					floats.AddScaled(out, v, widen(l.Weights[j*len(out):][:len(out)]))
				}
				for j, v := range out {
					if l.Activation == SiLU {
						out[j] = v / (1 + math.Exp(-v))
					} else if v < 0 {
						out[j] = math.Expm1(v)
					}
				}
				want = out
			}
			if !floats.EqualApprox(widen(got.Row(i)), want, 1e-5) {
				t.Fatalf("row %d of %d: got %v, want %v", i, rows, got.Row(i), want)
			}
		}
	}
}

func TestELUHoldsOverItsWholeRange(t *testing.T) {
	x := matrix.New(64, 1)
	for k := range 32 {
		x.Data[k] = float32(math.Pow(4, float64(k-12)))
		x.Data[32+k] = -x.Data[k]
	}
	got, err := (&MLP{Layers: []Layer{{In: 1, Weights: []float32{1}, Bias: []float32{0}, Activation: ELU}}}).Apply(x)
	if err != nil {
		t.Fatal(err)
	}
	for k, v := range widen(x.Data) {
		if want := max(v, math.Expm1(min(v, 0))); !(math.Abs(float64(got.Data[k])-want) < 3e-7) || v < -20 && got.Data[k] != -1 { // or a dead unit would have a slope
			t.Errorf("ELU of %v is %v, not %v", v, got.Data[k], want)
		}
	}
}
