package nets

import (
	"math"

	"github.com/gomlx/gomlx/core/graph"
)

// Adam's constants, as in PyTorch.
const (
	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-8
)

// coefficients are the numbers through which an update depends on the schedule.
type coefficients[T any] struct {
	rate, floor T // Adam's step size and epsilon, with its bias corrections
	decay       T // the share of a weight that is added to its gradient
	keep        T // or, if decay is decoupled, the share of it that is left
	blend       T // the share of a new weight in the moving average
}

const coefficientCount = 5

func (p *coefficients[T]) all() [coefficientCount]*T {
	return [...]*T{&p.rate, &p.floor, &p.decay, &p.keep, &p.blend}
}

// coefficients returns the numbers for a step, counted from 0. The moments are kept
// without their factors 1-beta, which fold into these, and that saves passes
// over the weights.
func (s Schedule) coefficients(step int) coefficients[float64] {
	r, t := s.Rate, float64(step+1)
	if s.Cosine {
		r *= (1 + math.Cos(math.Pi*float64(step)/float64(s.Steps))) / 2
	}
	first := (1 - beta1) / (1 - math.Pow(beta1, t))
	second := math.Sqrt((1 - beta2) / (1 - math.Pow(beta2, t)))
	return coefficients[float64]{r * first / second, epsilon / second, s.Decay, 1 - r*s.Decay, 1 - min(0.995, (1+t)/(10+t))}
}

// adam builds the update of one parameter w with moments m and v.
func (s Schedule) adam(w, m, v, gradient *graph.Node, p coefficients[*graph.Node]) (newW, newM, newV *graph.Node) {
	// Far below epsilon, this moves nothing. It keeps the moments of idle
	// weights out of the denormal range, where some processors crawl.
	const denormalGuard = 1e-18
	if s.Decoupled {
		w = graph.Mul(w, p.keep)
	} else if s.Decay != 0 {
		gradient = graph.Add(gradient, graph.Mul(w, p.decay))
	}
	gradient = graph.AddScalar(gradient, denormalGuard)
	m = graph.Add(graph.MulScalar(m, beta1), gradient)
	v = graph.Add(graph.MulScalar(v, beta2), graph.Mul(gradient, gradient))
	return graph.Sub(w, graph.Div(graph.Mul(m, p.rate), graph.Add(graph.Sqrt(v), p.floor))), m, v
}
