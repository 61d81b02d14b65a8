package learn

import (
	"math"
	"testing"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

func TestDragonNetPredictsWithItsEpsilon(t *testing.T) {
	scalar := func(weight float32) *nets.MLP {
		return &nets.MLP{Layers: []nets.Layer{{In: 1, Weights: []float32{weight}, Bias: []float32{0}}}}
	}
	epsilon := scalar(0)
	f := targeted(formula.Affine([]float32{1, 3}, 0, 0), scalar(1), epsilon)
	epsilon.Layers[0].Weights[0] = 0.1 // as training sets it, after the formula is made
	got, err := f.Apply(matrix.Matrix{Data: []float32{float32(math.Log(3))}, Rows: 1, Cols: 1})
	if err != nil {
		t.Fatal(err)
	}
	g := (0.75 + propensityMargin) / (1 + 2*propensityMargin)
	for arm, want := range []float64{1 - 0.1/(1-g), 3 + 0.1/g} {
		if math.Abs(float64(got.Data[arm])-want) > 1e-5 {
			t.Errorf("arm %d is predicted %v, want %v", arm, got.Data[arm], want)
		}
	}
}
