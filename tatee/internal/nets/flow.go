package nets

import (
	"math"
	"math/rand/v2"

	"github.com/gomlx/gomlx/core/graph"
	"gonum.org/v1/gonum/mat"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// spectralBound limits each layer of a flow. A block's f is then a contraction,
// even with SiLU's slope of up to 1.1, so x + f(x) can be inverted.
const spectralBound = 0.9

// NewFlow returns an invertible network: blocks of x + f(x), where f has one hidden layer.
func NewFlow(rng *rand.Rand, act Activation, width, hidden, blocks int) *MLP {
	s := &MLP{Flow: true}
	for range blocks {
		s.Layers = append(s.Layers, NewMLP(rng, act, Linear, width, hidden, width).Layers...)
	}
	return s
}

// project builds the scaling of w down to the bound. probe is a column that
// tracks the top singular vector, by one power iteration each step.
func project(w, probe *graph.Node) (bounded, newProbe *graph.Node) {
	length := func(v *graph.Node) *graph.Node {
		return graph.Sqrt(graph.AddScalar(graph.ReduceAllSum(graph.Square(v)), 1e-30))
	}
	image := graph.MatMul(w, probe)
	// The small share of the old probe keeps it alive if w passes through zero.
	probe = graph.Add(graph.ReduceSum(graph.Mul(w, graph.Div(image, length(image))), 0), graph.MulScalar(graph.Reshape(probe, -1), 1e-6))
	norm := length(probe)
	return graph.Div(w, graph.MaxScalar(graph.DivScalar(norm, spectralBound), 1)), graph.Reshape(graph.Div(probe, norm), -1, 1)
}

// bound scales p down to the bound exactly, since power iteration errs low.
func (p parameter) bound() {
	m := mat.NewDense(p.dims[0], p.dims[1], nil)
	for k, v := range p.values {
		m.RawMatrix().Data[k] = float64(v)
	}
	var svd mat.SVD
	norm := mat.Norm(m, 2) // Frobenius, which is never less
	if svd.Factorize(m, mat.SVDNone) {
		norm = svd.Values(nil)[0]
	}
	for k := range p.values {
		p.values[k] /= float32(max(1, norm/spectralBound))
	}
}

// Invert returns the rows that the flow s maps to z, undoing each block by the
// iteration x = z - f(x).
func (s *MLP) Invert(z matrix.Matrix) (matrix.Matrix, error) {
	for k := len(s.Layers) - 2; k >= 0; k -= 2 {
		f, x := &MLP{Layers: s.Layers[k : k+2]}, z.Clone()
		for round, change := 0, 1.0; round < 200 && change > 2e-7; round++ {
			shift, err := f.Apply(x)
			if err != nil {
				return matrix.Matrix{}, err
			}
			change = 0
			for i, v := range z.Data {
				change = max(change, math.Abs(float64(v-shift.Data[i]-x.Data[i]))/(1+math.Abs(float64(v))))
				x.Data[i] = v - shift.Data[i]
			}
		}
		z = x
	}
	return z, nil
}
