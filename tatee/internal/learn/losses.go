package learn

import (
	"math"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// rowLoss is the squared error of each prediction or, for a binary outcome, the
// cross-entropy of each log-odds.
func rowLoss(prediction, y *graph.Node, binary bool) *graph.Node {
	if !binary {
		return graph.Square(graph.Sub(prediction, y))
	}
	// The slope of Abs at 0 is arbitrary, so the gradient is given outright.
	var adjoint *graph.Node
	logit := graph.IdentityWithCustomGradient(prediction, func(logit, _ *graph.Node) *graph.Node {
		return graph.Mul(adjoint, graph.Sub(graph.Logistic(logit), y))
	})
	softplus := graph.Add(graph.MaxScalar(logit, 0), graph.Log(graph.OnePlus(graph.Exp(graph.Neg(graph.Abs(logit))))))
	return graph.IdentityWithCustomGradient(graph.Sub(softplus, graph.Mul(y, logit)), func(_, v *graph.Node) *graph.Node {
		adjoint = v
		return v
	})
}

// objective returns what to minimise for a mean loss. Under a group lasso the
// loss is put on the scale of the noise, so that one weight suits clean and
// noisy outcomes alike.
func (r Recipe) objective(b *nets.Batch, mean *graph.Node, data Regression, readers ...*nets.MLP) *graph.Node {
	switch {
	case r.Sparsity == 0:
		return mean
	case data.Binary:
		p := data.meanY()
		mean = graph.Mul(mean, b.Setting(1/math.Sqrt(max(p*(1-p), 1e-4))))
	default:
		mean = graph.Sqrt(graph.AddScalar(mean, 1e-8))
	}
	return r.addLasso(b, mean, data, readers...)
}

// addLasso adds the group lasso. A group is the weights that leave one input of
// the data, in the first layers of readers.
func (r Recipe) addLasso(b *nets.Batch, objective *graph.Node, data Regression, readers ...*nets.MLP) *graph.Node {
	if r.Sparsity == 0 {
		return objective
	}
	squares := graph.Scalar(objective.Graph(), objective.DType(), 1e-8)
	for _, s := range readers {
		sums := graph.ReduceSum(graph.Square(b.Weights(s, 0)), 1)
		if s.Layers[0].In > data.X.Cols {
			sums = graph.Slice(sums, graph.AxisRange(0, data.X.Cols))
		}
		squares = graph.Add(squares, sums)
	}
	rows, _ := data.effective()
	return graph.Add(objective, graph.Mul(graph.ReduceAllSum(graph.Sqrt(squares)), b.Setting(r.Sparsity/math.Sqrt(rows))))
}

// clip returns the recipe's rule for small estimated propensities.
func (r Recipe) clip(d design.Design) infer.Clip {
	d.Propensity = nil // the rule is for estimated ones
	if r.DropRare {
		return infer.Clip{Bound: 0.05, Drop: true}
	}
	return infer.Clip{Bound: d.PropensityBound()}
}

// inverseNode is [infer.Clip.Inverse] in a graph.
func inverseNode(b *nets.Batch, c infer.Clip, p *graph.Node) *graph.Node {
	bound := b.Setting(c.Bound)
	weight := graph.Reciprocal(graph.Max(p, bound))
	if c.Drop {
		weight = graph.Mul(weight, graph.NonNegativeIndicator(graph.Sub(p, bound)))
	}
	return weight
}

func crossEntropy(b *nets.Batch, logit, label *graph.Node) *graph.Node {
	return b.Mean(rowLoss(logit, label, true))
}

// beside puts columns side by side.
func beside(columns ...*graph.Node) *graph.Node { return graph.Concatenate(columns, 1) }

func column(x *graph.Node, k int) *graph.Node {
	return graph.Slice(x, graph.AxisRange(), graph.AxisElem(k))
}

// choose returns a where treated is 0, and b where it is 1.
func choose(treated, a, b *graph.Node) *graph.Node {
	return graph.Add(a, graph.Mul(treated, graph.Sub(b, a)))
}
