package transport

import (
	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/vec"
)

// MMD computes the squared maximum mean discrepancy between the clouds, for the
// kernel K(x, y) = the sum over k from -2 to 2 of exp(-|x-y|² / (2^k s)).
//
// The zero value is ready to use, by one goroutine at a time.
type MMD struct {
	// Bandwidth is s. The default is the mean squared distance between distinct
	// points of both clouds, which the gradient treats as a constant.
	Bandwidth float64

	terms             vec.Matrix
	signed, peak, sum []float32
	mixer             mixer
}

// Divergence implements [Measure].
func (m *MMD) Divergence(p *Pair, gradient topo.Cloud, weight float64) (float64, error) {
	if _, err := p.diameter(); err != nil {
		return 0, err
	}
	all, s := span{0, p.points.Len()}, m.Bandwidth
	if s == 0 {
		s = p.meanSquaredDistance()
	}
	if clear(p.price); !(s > 1e-30) {
		return 0, nil // the points coincide
	}
	// With no offsets the peaks are zero, so the terms are the widest of the five kernels.
	m.signed, m.peak, m.sum = vec.Resize(m.signed, all.size), vec.Resize(m.peak, all.size+vec.Lanes), vec.Resize(m.sum, all.size+vec.Lanes)
	clear(m.signed)
	m.terms.Reshape(all.size, all.size)
	vec.SoftMax(m.peak, m.sum, m.terms, p.block(all, all), m.signed, float32(1/(2*s)))
	sign := func(i int) float64 {
		if i < p.split {
			return 1
		}
		return -1
	}
	for i, mass := range p.mass {
		m.signed[i] = float32(sign(i) * mass)
	}

	// Each term becomes how hard point i draws point j, and pull[j] their total.
	value, pull := 0.0, m.sum[:all.size]
	clear(pull)
	for i, mass := range m.signed {
		row, witness := m.terms.Row(i), 0.0
		for j, e := range row {
			e = max(e, 0.005) // whose 16th power is not yet denormal
			e2 := e * e
			e4 := e2 * e2
			e8 := e4 * e4
			e16 := e8 * e8
			witness += float64(m.signed[j] * (row[j] + e2 + e4 + e8 + e16))
			row[j] = mass * (row[j] + 2*e2 + 4*e4 + 8*e8 + 16*e16)
			pull[j] += row[j]
		}
		value += float64(mass) * witness
		p.price[i] = 2 * sign(i) * witness
	}
	if len(gradient.Data) > 0 {
		for j, total := range pull {
			m.terms.Row(j)[j] -= total
		}
		m.mixer.reset(p)
		m.mixer.add(all, m.terms, m.signed, all)
		m.mixer.addTo(gradient, weight/s)
	}
	return value, nil
}

func (p *Pair) meanSquaredDistance() float64 {
	n, sum := p.distances.Len(), 0.0
	for i := range n {
		for _, d := range p.distances.Row(i)[:i] {
			sum += float64(d) * float64(d)
		}
	}
	return 2 * sum / float64(n*(n-1))
}
