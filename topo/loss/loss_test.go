package loss_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/topotest"
	"github.com/tatee-go/tatee/topo/loss"
)

func evaluator(tb testing.TB, s loss.Settings) *loss.Evaluator {
	tb.Helper()
	e, err := loss.New(s)
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

func between(tb testing.TB, s loss.Settings, z topo.Cloud, split int) (float64, []float64) {
	tb.Helper()
	v, gradient, err := evaluator(tb, s).Between(tb.Context(), z, split)
	if err != nil {
		tb.Fatal(err)
	}
	return v.Total, gradient.Data
}

func TestAgreesWithPyTorch(t *testing.T) {
	type term struct {
		Value  float64
		GradZ0 [][]float64 `json:"grad_z0"`
		GradZ1 [][]float64 `json:"grad_z1"`
	}
	want := topotest.Golden[struct {
		Z0, Z1        [][]float64
		Balance, Topo term
	}](t, "../testdata/losses.json")
	for _, shift := range []float64{0, 1e6} {
		z := topotest.Cloud(slices.Concat(want.Z0, want.Z1)...)
		floats.AddConst(shift, z.Data)
		for s, want := range map[loss.Settings]term{{Balance: 1}: want.Balance, {Topo: 1}: want.Topo} {
			value, gradient := between(t, s, z, len(want.GradZ0))
			topotest.Close(t, "value", []float64{value}, []float64{want.Value}, 1e-5)
			topotest.Close(t, "gradient", gradient, topotest.Cloud(slices.Concat(want.GradZ0, want.GradZ1)...).Data, 1e-4)
		}
	}
}

func TestGradientAgreesWithCentralDifferences(t *testing.T) {
	z := topotest.Draw(30, 3, rand.New(rand.NewPCG(1, 2)).NormFloat64)
	for _, s := range []loss.Settings{
		{Balance: 2, Blur: 0.7, Polish: 100},
		{Topo: 3, Min: 0, Max: 4, Blur: 0.3, Polish: 100},
		{Topo: 3, Form: loss.Diagram},
	} {
		_, got := between(t, s, z, 17)
		want := topotest.Differences(func(x []float64) float64 {
			value, _ := between(t, s, topo.Cloud{Data: x, Dim: z.Dim}, 17)
			return value
		}, z.Data, 5e-4)
		if floats.Norm(want, 2) == 0 {
			t.Fatalf("%+v: the cloud has no gradient to check", s)
		}
		topotest.Close(t, fmt.Sprintf("%+v", s), got, want, 1e-2)
	}
}

func TestDegenerateClouds(t *testing.T) {
	ring := topotest.Circle(rand.New(rand.NewPCG(1, 2)), 20, 1, 0.05)
	line := topotest.Cloud([]float64{0, 0}, []float64{1, 0}, []float64{2, 0})
	join := func(clouds ...[]float64) topo.Cloud { return topo.Cloud{Data: slices.Concat(clouds...), Dim: 2} }
	for _, form := range []loss.Form{loss.Landscape, loss.Diagram} {
		both, alone := loss.Settings{Balance: 1, Topo: 1, Form: form}, loss.Settings{Topo: 1, Form: form}
		if value, gradient := between(t, both, join([]float64{3, 4, 3, 4}), 1); value != 0 || floats.Norm(gradient, 1) != 0 {
			t.Errorf("%s: a point against itself gives %v with gradient %v", form, value, gradient)
		}
		if value, gradient := between(t, alone, join(line.Data, line.Data), 2); value != 0 || floats.Norm(gradient, 1) != 0 {
			t.Errorf("%s: two empty diagrams give %v with gradient %v", form, value, gradient)
		}
		want, _ := between(t, alone, join(ring.Data, line.Data), 20)
		repeated := join(ring.Data, ring.Data, line.Data)
		if got, _ := between(t, alone, repeated, 40); got != want || want <= 0 {
			t.Errorf("%s: repeating the points turns %v into %v", form, want, got)
		}
		repeated.Data[0] = 1e12
		if value, gradient := between(t, both, repeated, 40); !(math.Abs(value+floats.Norm(gradient, 1)) < math.Inf(1)) {
			t.Errorf("%s: repeated points and an outlier give %v with gradient %v", form, value, gradient)
		}
	}
}

func TestBadSettingsAndClouds(t *testing.T) {
	for _, s := range []loss.Settings{{Balance: math.NaN()}, {Form: "barcode"}, {Samples: 1}, {Levels: -1}} {
		if _, err := loss.New(s); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
	e := evaluator(t, loss.Settings{Balance: 1})
	for split, data := range [][]float64{{1, 2}, {0, 1e30}, {1, 2}} {
		if _, _, err := e.Between(t.Context(), topo.Cloud{Data: data, Dim: 1}, split); err == nil {
			t.Errorf("%v split after %d was accepted", data, split)
		}
	}
}

func TestSteadyStateDoesNotAllocate(t *testing.T) {
	z := topotest.Draw(100, 8, rand.New(rand.NewPCG(1, 2)).NormFloat64)
	e, ctx := evaluator(t, loss.Settings{Balance: 1, Topo: 1}), t.Context()
	if n := testing.AllocsPerRun(3, func() { _, _, _ = e.Between(ctx, z, 70) }); n != 0 {
		t.Errorf("%v allocations a call", n)
	}
}

func BenchmarkBetween(b *testing.B) {
	z := topotest.Draw(256, 200, rand.New(rand.NewPCG(1, 2)).NormFloat64)
	for _, s := range []loss.Settings{{Balance: 1}, {Topo: 1}, {Topo: 1, Form: loss.Diagram}} {
		b.Run(fmt.Sprintf("balance=%v,topo=%v%s", s.Balance, s.Topo, s.Form), func(b *testing.B) {
			e := evaluator(b, s)
			for b.Loop() {
				if _, _, err := e.Between(b.Context(), z, 208); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func ExampleEvaluator_Toward() {
	e, err := loss.New(loss.Settings{Topo: 1, Form: loss.Diagram})
	if err != nil {
		log.Fatal(err)
	}
	square := topo.Cloud{Data: []float64{0, 0, 1, 0, 1, 1, 0, 1}, Dim: 2}
	value, _, err := e.Toward(context.Background(), square, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("the square's loop is %.3f from the diagonal\n", value.Topo)
	// Output: the square's loop is 0.293 from the diagonal
}

func TestShuffledDealsTheSameGradientToOtherPointsOfTheSameCloud(t *testing.T) {
	const split = 40
	rng, z := rand.New(rand.NewPCG(1, 2)), topo.Cloud{Data: make([]float64, 2*90), Dim: 2}
	for k := range z.Data {
		z.Data[k] = rng.NormFloat64()
	}
	want, trueGradient := between(t, loss.Settings{Topo: 2}, z, split)
	got, shuffled := between(t, loss.Settings{Topo: 2, Form: loss.Shuffled}, z, split)
	if got != want || want == 0 || slices.Equal(shuffled, trueGradient) {
		t.Errorf("the loss is %v, want %v, with the gradient moved", got, want)
	}
	rows := func(gradient []float64) [][]float64 {
		return slices.SortedFunc(slices.Chunk(gradient, 2), slices.Compare)
	}
	for _, arm := range [][2]int{{0, 2 * split}, {2 * split, len(z.Data)}} {
		if !slices.EqualFunc(rows(shuffled[arm[0]:arm[1]]), rows(trueGradient[arm[0]:arm[1]]), slices.Equal) {
			t.Errorf("values %v do not hold the true gradient's rows", arm)
		}
	}
}
