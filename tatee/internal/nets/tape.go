package nets

import (
	"slices"

	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"
)

// tape is what a forward pass leaves for the backward pass. GoMLX differentiates only
// within one execution, and a tape lets the next one do so without repeating the pass.
type tape struct {
	// inputs has each layer's input, and slopes the slope of each activation that is not linear.
	inputs, slopes []*graph.Node
}

// record is forward, with a tape.
func (s *MLP) record(x *graph.Node, weights []*graph.Node) (y *graph.Node, t tape) {
	for k, l := range s.Layers {
		t.inputs = append(t.inputs, x)
		x = affine(x, weights[2*k], weights[2*k+1], true)
		if l.Activation != Linear {
			var slope *graph.Node
			x, slope = l.Activation.withSlope(x)
			t.slopes = append(t.slopes, slope)
		}
		if s.Flow && k%2 == 1 {
			x = graph.Add(t.inputs[k-1], x)
		}
	}
	return x, t
}

func (a Activation) withSlope(x *graph.Node) (y, slope *graph.Node) {
	if y = a.apply(x); a == ELU {
		return y, eluSlope(y)
	}
	return y, autodiff.Gradient(graph.ReduceAllSum(y), x)[0]
}

// backward returns the gradient with respect to each of the weights, given that with respect
// to the output. For a layer y = f(x w + b), and δ = ∂L/∂y ⊙ f′,
//
//	∂L/∂w = xᵀδ,  ∂L/∂b = the sum of δ's rows,  ∂L/∂x = δ wᵀ
func (s *MLP) backward(adjoint *graph.Node, weights []*graph.Node, t tape) []*graph.Node {
	gradients := make([]*graph.Node, len(weights))
	var ofBlock *graph.Node // the adjoint of a flow's block, which also bypasses it
	for k, l := range slices.Backward(s.Layers) {
		if k%2 == 1 {
			ofBlock = adjoint
		}
		if last := len(t.slopes) - 1; l.Activation != Linear {
			adjoint, t.slopes = graph.Mul(adjoint, t.slopes[last]), t.slopes[:last]
		}
		gradients[2*k], gradients[2*k+1] = graph.MatMul(graph.Transpose(t.inputs[k], 0, 1), adjoint), graph.ReduceSum(adjoint, 0)
		adjoint = graph.Einsum("ro,io->ri", adjoint, weights[2*k])
		if s.Flow && k%2 == 0 {
			adjoint = graph.Add(adjoint, ofBlock)
		}
	}
	return gradients
}
