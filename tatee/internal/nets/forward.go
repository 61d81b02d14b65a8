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
		w, b := padded(weights[2*k], weights[2*k+1], x.Shape().Dim(1), s.paddedWidth(k))
		x = affine(x, w, b, k == 0 && fuseFirst || k > 0 && fuseRest)
		x = l.Activation.apply(x)
		if s.Flow && k%2 == 1 {
			x = graph.Add(blockInput, x)
			blockInput = x
		}
	}
	return x
}

// paddedWidth returns the width at which layer k is computed. In products of middling size, the Go
// backend takes a last part of under 16 columns one by one. So a width of 112 is faster than one of 100.
func (s *MLP) paddedWidth(k int) int {
	width := len(s.Layers[k].Bias)
	if s.Flow || k == len(s.Layers)-1 || width < 64 || width > 128 {
		return width
	}
	return (width + 15) / 16 * 16
}

// padded gives a layer the given widths, by adding units whose weights are zero. They change no result.
func padded(w, b *graph.Node, in, out int) (_, _ *graph.Node) {
	rows, columns := graph.PadAxis{End: in - w.Shape().Dim(0)}, graph.PadAxis{End: out - w.Shape().Dim(1)}
	if rows.End == 0 && columns.End == 0 {
		return w, b
	}
	zero := graph.ScalarZero(w.Graph(), w.DType())
	return graph.Pad(w, zero, rows, columns), graph.Pad(b, zero, columns)
}

// affine builds x w + b.
func affine(x, w, b *graph.Node, fused bool) *graph.Node {
	switch {
	case fused:
		return nn.Dense(x, w, b, compute.DenseLayoutInputOutputs)
	case w.Shape().Dim(0) > 2*w.Shape().Dim(1):
		// This way round, the gradient transposes the narrow output and not the wide input.
		return graph.Add(graph.Transpose(graph.Einsum("oi,ri->or", graph.Transpose(w, 0, 1), x), 0, 1), graph.ExpandLeftToRank(b, 2))
	}
	return graph.Add(graph.MatMul(x, w), graph.ExpandLeftToRank(b, 2))
}

func (a Activation) apply(x *graph.Node) *graph.Node {
	switch a {
	case ELU:
		// Giving the slope outright takes fewer passes than differentiating the steps.
		var adjoint *graph.Node
		y := elu(graph.IdentityWithCustomGradient(x, func(_, _ *graph.Node) *graph.Node { return adjoint }))
		return graph.IdentityWithCustomGradient(y, func(y, v *graph.Node) *graph.Node {
			adjoint = graph.Mul(v, eluSlope(y))
			return v
		})
	case SiLU:
		return activation.Apply(activation.TypeSilu, x)
	}
	return x
}

// elu returns x if it is positive and exp(x) − 1 if not.
// The Go backend's SELU is far faster than its exponential. Over its two constants it is
// exp(x) − 1 for a negative x, which is above x, and x / α for a positive one, which is below.
func elu(x *graph.Node) *graph.Node {
	selu := activation.Apply(activation.TypeSelu, x)
	return graph.Max(x, graph.MulScalar(selu, 1/(activation.SeluScale*activation.SeluAlpha)))
}

// eluSlope returns the slope of ELU where its value is y.
func eluSlope(y *graph.Node) *graph.Node { return graph.OnePlus(graph.MinScalar(y, 0)) }
