package plotting

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

func TestTicksAreRoundNumbers(t *testing.T) {
	var got []string
	for _, tick := range roundTicks(-0.35, 0.75) {
		got = append(got, tick.Label)
	}
	if want := []string{"-0.2", "0", "0.2", "0.4", "0.6"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTickLabelsAreTrueAtEveryScale(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		lo := random.NormFloat64() * math.Pow10(random.IntN(620)-325)
		s := span{lo, lo + math.Abs(lo)*math.Pow10(random.IntN(22)-19)*random.Float64()}.opened()
		ticks := roundTicks(s.lo, s.hi)
		if len(ticks) < 2 {
			t.Fatalf("%v has ticks %v", s, ticks)
		}
		for _, tick := range ticks {
			read, err := strconv.ParseFloat(tick.Label, 64)
			if err != nil || math.Abs(read-tick.Value) > 1e-6*(s.hi-s.lo) {
				t.Fatalf("%v labels %v as %q", s, tick.Value, tick.Label)
			}
		}
	}
}

func TestStepLabelsDoNotOverlap(t *testing.T) {
	const width = 140 // points across the axis of a loss panel
	for steps := 10; steps < 1e9; steps += steps / 10 {
		axis := Losses(nil, steps).Panels[0][0].X
		labelled := slices.DeleteFunc(axis.Tick.Marker.Ticks(axis.Min, axis.Max), plot.Tick.IsMinor)
		if len(labelled) < 2 {
			t.Fatalf("%d steps: the labels are %v", steps, labelled)
		}
		for i, right := range labelled[1:] {
			left := labelled[i]
			apart := vg.Length(width * (axis.Norm(right.Value) - axis.Norm(left.Value)))
			if apart <= (axis.Tick.Label.Width(left.Label)+axis.Tick.Label.Width(right.Label))/2 {
				t.Fatalf("%d steps: %s runs into %s", steps, left.Label, right.Label)
			}
		}
	}
}
