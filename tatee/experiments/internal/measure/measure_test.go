package measure

import (
	"math"
	"reflect"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/topo"
)

var small = Source{Benchmark: IHDP, Simulated: true, Rows: 200}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestATrialHasOneSplitWhateverTheNoise(t *testing.T) {
	load := func(noise datasets.Noise, trial int) *datasets.Data {
		_, test, err := small.Load(t.Context(), trial, noisy(noise, trial))
		check(t, err)
		return test
	}
	clean, cell := load(datasets.Noise{}, 3), datasets.Noise{Alpha: 1.5}
	if dirty := load(cell, 3); !reflect.DeepEqual(dirty.Effect(), clean.Effect()) || reflect.DeepEqual(dirty.Table, clean.Table) || !reflect.DeepEqual(dirty, load(cell, 3)) {
		t.Error("noise must change the covariates alone, and the same way each time")
	}
	if reflect.DeepEqual(load(datasets.Noise{}, 4).Effect(), clean.Effect()) {
		t.Error("two trials have the same split")
	}
}

func TestDivergenceIsAResult(t *testing.T) {
	s, err := Fit{Source: small, Config: tatee.Config{Method: tatee.TARNet, Preset: tatee.Paper, Epochs: 5, Rate: 1e30}}.Measure(t.Context())
	if err != nil || !s.Diverged || s.Constant <= 0 {
		t.Errorf("got %+v, %v", s, err)
	}
}

// The tables fit only the K forms, and show them under the FS forms too.
func TestFSLossesGiveTheModelsOfTheKLosses(t *testing.T) {
	s, err := Targets{Source: small, Config: tatee.Config{Preset: tatee.ORPaper, Epochs: 5}, Targets: []tatee.Target{
		{Loss: tatee.DR0K}, {Loss: tatee.DR0FS}, {Loss: tatee.DR1K}, {Loss: tatee.DR1FS},
	}}.Measure(t.Context())
	check(t, err)
	if e := s.Targets; e[0] != e[1] || e[2] != e[3] || e[0] == e[2] {
		t.Errorf("the errors are %+v", e)
	}
}

// Figure 4 shows separate fits as the epochs of one.
func TestAShortFitIsTheStartOfALongOne(t *testing.T) {
	data, err := Shapes{}.data()
	check(t, err)
	losses := func(epochs int) (all []tatee.Losses) {
		cfg := tatee.Config{Preset: tatee.Paper, Encoder: []int{8, 2}, Head: []int{4}, Progress: func(p tatee.Progress) { all = append(all, p.Loss) }}
		_, err := tatee.Fit(t.Context(), data, ready(after(epochs, cfg), 0))
		check(t, err)
		return all
	}
	if short, long := losses(2), losses(4); len(short) != 4 || !reflect.DeepEqual(short, long[:4]) {
		t.Errorf("the losses are %v and %v", short, long)
	}
	var untrained [2][]Snapshot
	for k, method := range []tatee.Method{tatee.TARNet, tatee.TATEE} {
		untrained[k], err = Shapes{Config: tatee.Config{Method: method, Preset: tatee.Paper, Encoder: []int{8, 2}}, Epochs: []int{0}, Keep: true}.Measure(t.Context())
		check(t, err)
	}
	if !reflect.DeepEqual(untrained[0], untrained[1]) {
		t.Error("epoch 0 depends on the loss")
	}
}

func TestGapsOfAShiftedSquare(t *testing.T) {
	square, shifted := topo.Cloud{Data: []float64{0, 0, 1, 0, 1, 1, 0, 1}, Dim: 2}, topo.Cloud{Data: []float64{3, 4, 4, 4, 4, 5, 3, 5}, Dim: 2}
	if points, loops, err := gaps(t.Context(), square, shifted); err != nil || math.Abs(points-5) > 1e-6 || loops > 1e-6 {
		t.Errorf("got %v, %v, %v; want 5 and 0", points, loops, err)
	}
}

func TestJobsTakesTheExperimentsEffectForEveryRow(t *testing.T) {
	d, err := jobs(t.Context())
	datasetstest.Require(t, err)
	// 230 of the 297 treated and 296 of the 425 controls had earnings.
	if got, want := d.Effect()[0], 230.0/297-296.0/425; math.Abs(got-want) > 1e-12 {
		t.Errorf("the effect is %v, want %v", got, want)
	}
}
