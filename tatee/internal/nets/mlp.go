// Package nets holds the networks and the one loop that trains them. An
// estimator is a [Task]: some networks, and a loss built from them.
package nets

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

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

// MLP is layers applied in turn. With none it is the identity.
type MLP struct {
	Layers []Layer
	// Flow makes each pair of layers f a block x + f(x). See NewFlow.
	Flow bool
}

// NewMLP returns layers from each width to the next, with weights drawn as in
// PyTorch. The last layer has the activation last, and the others hidden.
func NewMLP(rng *rand.Rand, hidden, last Activation, widths ...int) *MLP {
	s := new(MLP)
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
func (s *MLP) Width(in int) int {
	if len(s.Layers) == 0 {
		return in
	}
	return len(s.Layers[len(s.Layers)-1].Bias)
}

// Check returns an error unless s takes inputs of width in and has finite weights.
func (s *MLP) Check(in int) error {
	if s == nil {
		return errors.New("a network is missing")
	}
	for k, l := range s.Layers {
		if s.Flow && (len(s.Layers)%2 == 1 || k%2 == 1 && len(l.Bias) != s.Layers[0].In) {
			return errors.New("a flow's blocks do not keep its width")
		}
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
	// bounded says that it is a matrix of a flow, whose spectral norm is limited.
	bounded bool
}

// parameters lists the weights, then the bias, of each layer of each network.
func parameters(networks ...*MLP) (all []parameter) {
	for _, s := range networks {
		for _, l := range s.Layers {
			all = append(all, parameter{l.Weights, []int{l.In, len(l.Bias)}, s.Flow}, parameter{l.Bias, []int{len(l.Bias)}, false})
		}
	}
	return all
}
