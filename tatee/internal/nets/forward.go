package nets

import (
	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/nn"
)

// forward builds s on x, given a node for each of its parameters. The fused
// layer is the faster, but always differentiates with respect to its input and
// its weights both; fused says whether the first and the other layers may use it.
func (s *MLP) forward(x *graph.Node, weights []*graph.Node, fuseFirst, fuseRest bool) *graph.Node {
	blockInput := x
	for k, l := range s.Layers {
		w, b := weights[2*k], weights[2*k+1]
		switch {
		case k == 0 && fuseFirst, k > 0 && fuseRest:
			x = nn.Dense(x, w, b, compute.DenseLayoutInputOutputs)
		case l.In > 2*len(l.Bias):
			// This way round, the gradient transposes the narrow output and not the wide input.
			x = graph.Add(graph.Transpose(graph.Einsum("oi,ri->or", graph.Transpose(w, 0, 1), x), 0, 1), graph.ExpandLeftToRank(b, 2))
		default:
			x = graph.Add(graph.MatMul(x, w), graph.ExpandLeftToRank(b, 2))
		}
		switch l.Activation {
		case ELU:
			x = elu(x)
		case SiLU:
			x = activation.Apply(activation.TypeSilu, x)
		}
		if s.Flow && k%2 == 1 {
			x = graph.Add(blockInput, x)
			blockInput = x
		}
	}
	return x
}

// elu is max(x, exp(min(x, 0)) - 1). Its slope is min(y, 0) + 1 at output y,
// which takes fewer passes than differentiating those steps.
func elu(x *graph.Node) *graph.Node {
	var adjoint *graph.Node
	x = graph.IdentityWithCustomGradient(x, func(_, _ *graph.Node) *graph.Node { return adjoint })
	y := graph.Max(x, graph.AddScalar(graph.Exp(graph.MinScalar(x, 0)), -1))
	return graph.IdentityWithCustomGradient(y, func(y, v *graph.Node) *graph.Node {
		adjoint = graph.Mul(v, graph.AddScalar(graph.MinScalar(y, 0), 1))
		return v
	})
}
