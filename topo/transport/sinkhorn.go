package transport

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/vec"
)

// Sinkhorn computes the debiased Sinkhorn divergence between two clouds
// for the cost |x-y|²/2 (Feydy and others, 2019). The temperature is the square
// of a radius that starts at the largest distance and halves at each update,
// down to Blur.
//
// The zero value is ready to use, by one goroutine at a time.
type Sinkhorn struct {
	// Blur is the last radius. The default is 0.05.
	Blur float64
	// Polish is the number of further updates at the last radius. The gradient
	// treats the potentials as optimal, so it is the exact derivative of the
	// value only once they have converged. Training needs none.
	Polish int

	// potentials[0] moves each point to the other cloud, potentials[1] to its own.
	potentials, updated [2][]float32
	peak, sum, offset   []float32
	logMass             []float32
	terms               vec.Matrix
	mixer               mixer
}

// Divergence implements [Measure].
func (s *Sinkhorn) Divergence(p *Pair, gradient topo.Cloud, weight float64) (float64, error) {
	blur := cmp.Or(s.Blur, 0.05)
	if !(blur >= 1/maxDiameter && blur <= maxDiameter) {
		return 0, fmt.Errorf("the blur is %v; it must be positive and finite", blur)
	}
	radius, err := p.diameter()
	if err != nil {
		return 0, err
	}
	n := p.points.Len()
	for k := range 2 {
		s.potentials[k], s.updated[k] = vec.Resize(s.potentials[k], n), vec.Resize(s.updated[k], n)
		clear(s.potentials[k])
	}
	s.peak, s.sum = vec.Resize(s.peak, n+vec.Lanes), vec.Resize(s.sum, n+vec.Lanes)
	s.offset, s.logMass = vec.Resize(s.offset, n), vec.Resize(s.logMass, n)
	for i, mass := range p.mass {
		s.logMass[i] = float32(math.Log(max(mass, 1e-40)))
	}
	for ; radius > blur; radius /= 2 {
		s.step(p, radius*radius)
	}
	for range 1 + s.Polish {
		s.step(p, blur*blur)
	}

	differentiate := len(gradient.Data) > 0
	if differentiate {
		s.mixer.reset(p)
	}
	s.update(p, blur*blur, differentiate)
	if differentiate {
		s.mixer.addTo(gradient, weight)
	}
	value := 0.0
	for j, mass := range p.mass {
		p.price[j] = float64(s.updated[0][j]) - float64(s.updated[1][j])
		value += mass * p.price[j]
	}
	return value, nil
}

// step moves every potential halfway to its update.
func (s *Sinkhorn) step(p *Pair, temperature float64) {
	s.update(p, temperature, false)
	for k, potential := range s.potentials {
		for j, v := range s.updated[k] {
			potential[j] = (potential[j] + v) / 2
		}
	}
}

// update sets s.updated to the soft minimum of cost less potential. A point's
// gradient is its mean destination in its own cloud less that in the other.
func (s *Sinkhorn) update(p *Pair, temperature float64, differentiate bool) {
	clouds := p.clouds()
	for c, targets := range clouds {
		for k, sources := range [2]span{clouds[1-c], targets} {
			s.terms.Reshape(sources.size, targets.size)
			offset := s.offset[:sources.size]
			for i := range offset {
				offset[i] = s.potentials[k][sources.start+i] + float32(temperature)*s.logMass[sources.start+i]
			}
			vec.SoftMax(s.peak, s.sum, s.terms, p.block(sources, targets), offset, float32(1/temperature))
			for j, sum := range s.sum[:targets.size] {
				s.updated[k][targets.start+j] = -s.peak[j] - float32(temperature*math.Log(float64(sum)))
			}
			if differentiate {
				for j, sum := range s.sum[:targets.size] {
					s.sum[j] = float32(2*k-1) * float32(p.mass[targets.start+j]) / sum
				}
				s.mixer.add(targets, s.terms, s.sum, sources)
			}
		}
	}
}
