// Package nets holds the networks and the one loop that trains them. An
// estimator is a [Task]: some stacks of layers, and a loss built from them.
package nets

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// Matrix is a row-major matrix.
type Matrix struct {
	Data       []float32
	Rows, Cols int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix { return Matrix{make([]float32, rows*cols), rows, cols} }

// Row returns row i, without copying it.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Cols:][:m.Cols] }

// Slice returns rows lo to hi-1, without copying them.
func (m Matrix) Slice(lo, hi int) Matrix {
	return Matrix{m.Data[lo*m.Cols : hi*m.Cols], hi - lo, m.Cols}
}

// Select returns a copy of the given rows.
func (m Matrix) Select(rows []int) Matrix {
	out := NewMatrix(len(rows), m.Cols)
	for k, i := range rows {
		copy(out.Row(k), m.Row(i))
	}
	return out
}

// Activation is what follows a layer's affine map. Model files store these numbers.
type Activation uint8

// The activations.
const (
	Linear Activation = iota
	ELU
	SiLU
	activations
)

// Layer computes Activation(x*Weights + Bias), for Weights of In rows and len(Bias) columns.
type Layer struct {
	In         int
	Weights    []float32
	Bias       []float32
	Activation Activation
}

// Stack is layers applied in turn. With none it is the identity.
type Stack struct {
	Layers []Layer
}

// NewStack returns layers from each width to the next, with weights drawn as in
// PyTorch. The last layer has the activation last, and the others hidden.
func NewStack(rng *rand.Rand, hidden, last Activation, widths ...int) *Stack {
	s := new(Stack)
	for k, out := range widths[1:] {
		in := widths[k]
		values := make([]float32, (in+1)*out)
		for i := range values {
			values[i] = (2*rng.Float32() - 1) / float32(math.Sqrt(float64(in)))
		}
		s.Layers = append(s.Layers, Layer{in, values[out:], values[:out:out], hidden})
	}
	if len(s.Layers) > 0 {
		s.Layers[len(s.Layers)-1].Activation = last
	}
	return s
}

// Width returns the width of the output for an input of width in.
func (s *Stack) Width(in int) int {
	if len(s.Layers) == 0 {
		return in
	}
	return len(s.Layers[len(s.Layers)-1].Bias)
}

// Check returns an error unless s takes inputs of width in and has finite weights.
func (s *Stack) Check(in int) error {
	if s == nil {
		return errors.New("a network is missing")
	}
	for _, l := range s.Layers {
		if l.In != in || len(l.Bias) == 0 || len(l.Weights) != in*len(l.Bias) || l.Activation >= activations {
			return errors.New("a network's layers do not fit together")
		}
		if !finite(l.Weights) || !finite(l.Bias) {
			return errors.New("a network has weights that are not finite")
		}
		in = len(l.Bias)
	}
	return nil
}

func finite(values []float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return v-v != 0 })
}

// parameter is one array of weights.
type parameter struct {
	values []float32
	dims   []int
}

// parameters lists the weights, then the bias, of each layer of each stack.
func parameters(stacks ...*Stack) (all []parameter) {
	for _, s := range stacks {
		for _, l := range s.Layers {
			all = append(all, parameter{l.Weights, []int{l.In, len(l.Bias)}}, parameter{l.Bias, []int{len(l.Bias)}})
		}
	}
	return all
}
