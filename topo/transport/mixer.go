package transport

import (
	"math"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/vec"
)

// mixer accumulates a gradient that is, for each point, a weighted sum of all
// points with weights that add up to zero. Such a sum does not change when the
// cloud moves, so it is taken in float32 about a point in the bulk of the cloud.
type mixer struct {
	centred, sum vec.Matrix
}

func (m *mixer) reset(p *Pair) {
	n := p.points.Len()
	m.centred.Reshape(n, p.points.Dim)
	m.sum.Reshape(n, p.points.Dim)
	clear(m.sum.Data)
	centre := p.points.Point(p.typicalPoint())
	for i := range n {
		row := m.centred.Row(i)
		for k, x := range p.points.Point(i) {
			row[k] = float32(x - centre[k])
		}
	}
}

// typicalPoint returns, of a few points spread through the list, the one with
// the least total distance to the others. It is hardly ever an outlier.
func (p *Pair) typicalPoint() int {
	n := p.points.Len()
	best, least := 0, math.Inf(1)
	for i := 0; i < n; i += n/8 + 1 {
		total := 0.0
		for _, d := range p.distances.Row(i) {
			total += float64(d)
		}
		if total < least {
			best, least = i, total
		}
	}
	return best
}

// add adds scale[j] * weights[i][j] * (point i of sources) to the gradient at point j of targets.
func (m *mixer) add(targets span, weights vec.Matrix, scale []float32, sources span) {
	vec.AddProduct(m.sum.Block(targets.start, 0, targets.size, m.sum.Cols), weights, scale,
		m.centred.Block(sources.start, 0, sources.size, m.sum.Cols))
}

// addTo adds weight times the accumulated gradient to dst.
func (m *mixer) addTo(dst topo.Cloud, weight float64) {
	for i := range m.sum.Rows {
		out := dst.Point(i)
		for k, g := range m.sum.Row(i) {
			out[k] += weight * float64(g)
		}
	}
}
