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

// adamScalars returns the two numbers through which an update depends on the
// step, counted from 0. The moments are kept without their factors 1-beta, which
// fold into these with the bias corrections, and that saves passes over the weights.
func (s Schedule) adamScalars(step int) (rate, floor float32) {
	r, t := s.Rate, float64(step+1)
	if s.Cosine {
		r *= (1 + math.Cos(math.Pi*float64(step)/float64(s.Steps))) / 2
	}
	first := (1 - beta1) / (1 - math.Pow(beta1, t))
	second := math.Sqrt((1 - beta2) / (1 - math.Pow(beta2, t)))
	return float32(r * first / second), float32(epsilon / second)
}

// adam builds the update of one parameter w with moments m and v.
func (s Schedule) adam(w, m, v, gradient, rate, floor *graph.Node) (newW, newM, newV *graph.Node) {
	// Far below epsilon, this moves nothing. It keeps the moments of idle
	// weights out of the denormal range, where some processors crawl.
	const hum = 1e-18
	if s.Decay != 0 {
		gradient = graph.Add(gradient, graph.MulScalar(w, s.Decay))
	}
	gradient = graph.AddScalar(gradient, hum)
	m = graph.Add(graph.MulScalar(m, beta1), gradient)
	v = graph.Add(graph.MulScalar(v, beta2), graph.Mul(gradient, gradient))
	return graph.Sub(w, graph.Div(graph.Mul(m, rate), graph.Add(graph.Sqrt(v), floor))), m, v
}
