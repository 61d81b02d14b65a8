package transport

import (
	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/flow"
)

// Exact computes the least cost of moving one cloud onto the other, for the cost
// |x-y|². It takes no square root, and its gradient holds the plan fixed.
//
// The zero value is ready to use, by one goroutine at a time.
type Exact struct{ solver flow.Solver }

// Divergence implements [Measure].
func (e *Exact) Divergence(p *Pair, gradient topo.Cloud, weight float64) (float64, error) {
	clouds := p.clouds()
	sources, sinks := clouds[0], clouds[1]
	if sources.size < sinks.size { // the search is quicker with fewer sinks
		sources, sinks = sinks, sources
	}
	cost := p.block(sources, sinks)
	e.solver.Solve(p.mass[sources.start:sources.end()], p.mass[sinks.start:sinks.end()], func(dst []float64, i int) {
		for j, d := range cost.Row(i) {
			dst[j] = float64(d) * float64(d)
		}
	})
	copy(p.price[sources.start:], e.solver.SourcePrice)
	copy(p.price[sinks.start:], e.solver.SinkPrice)
	value := 0.0
	for j, arrivals := range e.solver.Plan {
		for _, arrival := range arrivals {
			d := float64(cost.Row(arrival.Source)[j])
			value += arrival.Mass * d * d
			if len(gradient.Data) == 0 {
				continue
			}
			from, to := sources.start+arrival.Source, sinks.start+j
			y, gx, gy := p.points.Point(to), gradient.Point(from), gradient.Point(to)
			for k, x := range p.points.Point(from) {
				g := 2 * weight * arrival.Mass * (x - y[k])
				gx[k] += g
				gy[k] -= g
			}
		}
	}
	return value, nil
}
