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

// sparse returns what to minimise for a mean loss under the recipe's group
// lasso on the inputs of first. The loss is put on the scale of the noise, so
// that one weight suits clean and noisy outcomes alike.
func (r Recipe) sparse(b *nets.Batch, mean *graph.Node, d Data, first *nets.Stack) *graph.Node {
	if r.Sparsity == 0 {
		return mean
	}
	if d.Binary {
		p := d.meanOutcome()
		mean = graph.MulScalar(mean, 1/math.Sqrt(max(p*(1-p), 1e-4)))
	} else {
		mean = graph.Sqrt(graph.AddScalar(mean, 1e-8))
	}
	norms := graph.Sqrt(graph.AddScalar(graph.ReduceSum(graph.Square(b.Weights(first, 0)), 1), 1e-8))
	return graph.Add(mean, graph.MulScalar(graph.ReduceAllSum(norms), r.Sparsity/math.Sqrt(float64(d.rows()))))
}

func (d Data) meanOutcome() float64 {
	sum := 0.0
	for _, arm := range d.Arms {
		for _, i := range arm {
			sum += float64(d.Y[i])
		}
	}
	return sum / float64(d.rows())
}
