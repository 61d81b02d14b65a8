package learn

import (
	"math"

	"github.com/gomlx/gomlx/core/graph"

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
func (r Recipe) objective(b *nets.Batch, mean *graph.Node, d Data, readers ...*nets.MLP) *graph.Node {
	switch {
	case r.Sparsity == 0:
		return mean
	case d.Binary:
		p := d.meanOutcome()
		mean = graph.MulScalar(mean, 1/math.Sqrt(max(p*(1-p), 1e-4)))
	default:
		mean = graph.Sqrt(graph.AddScalar(mean, 1e-8))
	}
	return r.addLasso(b, mean, d, readers...)
}

// addLasso adds the group lasso. A group is the weights that leave one input of
// d, in the first layers of readers.
func (r Recipe) addLasso(b *nets.Batch, objective *graph.Node, d Data, readers ...*nets.MLP) *graph.Node {
	if r.Sparsity == 0 {
		return objective
	}
	squares := graph.Scalar(objective.Graph(), objective.DType(), 1e-8)
	for _, s := range readers {
		sums := graph.ReduceSum(graph.Square(b.Weights(s, 0)), 1)
		if s.Layers[0].In > d.X.Cols {
			sums = graph.Slice(sums, graph.AxisRange(0, d.X.Cols))
		}
		squares = graph.Add(squares, sums)
	}
	return graph.Add(objective, graph.MulScalar(graph.ReduceAllSum(graph.Sqrt(squares)), r.Sparsity/math.Sqrt(float64(d.size()))))
}

// LeastPropensity bounds inverse-propensity weights.
const LeastPropensity = 0.05

// inverse returns the weight of a row whose own arm has propensity p.
func (r Recipe) inverse(p float64) float64 {
	switch {
	case !r.DropRare:
		return 1 / max(p, LeastPropensity)
	case p < LeastPropensity:
		return 0
	}
	return 1 / (p + 1e-9)
}

// inverseNode is inverse in a graph.
func (r Recipe) inverseNode(p *graph.Node) *graph.Node {
	weight := graph.Reciprocal(graph.MaxScalar(p, LeastPropensity))
	if r.DropRare {
		weight = graph.Mul(weight, graph.NonNegativeIndicator(graph.AddScalar(p, -LeastPropensity)))
	}
	return weight
}

// own returns the propensity of a row's own arm, from that of treatment.
func own(treated, propensity float32) float64 {
	return float64(treated*propensity + (1-treated)*(1-propensity))
}

func crossEntropy(logit, label *graph.Node) *graph.Node {
	return graph.ReduceAllMean(rowLoss(logit, label, true))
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
