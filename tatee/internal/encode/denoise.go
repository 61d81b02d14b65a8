package encode

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Curve is a piecewise linear function, constant beyond its ends.
type Curve struct{ X, Y []float64 }

func (c *Curve) valid() bool { return len(c.X) > 0 && len(c.X) == len(c.Y) }

func (c *Curve) at(x float64) float64 {
	k, _ := slices.BinarySearch(c.X, x)
	if k == 0 || k == len(c.X) {
		return c.Y[max(k-1, 0)]
	}
	return c.Y[k-1] + (c.Y[k]-c.Y[k-1])*(x-c.X[k-1])/(c.X[k]-c.X[k-1])
}

// mayBeNoisy reports whether a sorted column could be a signal plus heavy-tailed
// noise: it has values far outside its central 90%, and few ties, which noise would break.
func mayBeNoisy(sorted []float64) bool {
	n := len(sorted)
	low, high := sorted[n/20], sorted[n-1-n/20]
	for k := n / 5; k < n; k++ {
		if sorted[k] == sorted[k-n/5] {
			return false
		}
	}
	return n >= 100 && max(low-sorted[0], sorted[n-1]-high) > high-low
}

const (
	signalComponents = 3
	noiseScales      = 9
	scaleRatio       = 2.5
)

// mixture models a value as a signal plus noise. The signal is a mixture of
// normals, which can narrow to points. The noise is a mixture of centred normals
// whose widths grow, and whose chances fall, geometrically: a power-law tail.
type mixture struct {
	share, mean, variance [signalComponents]float64
	noise                 float64 // the variance of the narrowest noise
	decay                 float64 // the chance of each width, over that of the one before
}

// denoise fits the mixture to a sorted column, and returns the expected signal
// given a value. It maps a wild value back toward the column's centre, and a
// blurred code to the nearest code.
func denoise(sorted []float64) *Curve {
	n := len(sorted)
	centre, centralRange := sorted[n/2], sorted[n-1-n/20]-sorted[n/20]
	// Runs of neighbours stand as one weighted point, with short runs in the tails.
	var points, weights []float64
	for lo := 0; lo < n; {
		hi := lo + 1 + min(lo/5, (n-1-lo)/6, n/60)
		x := min(max((sorted[(lo+hi-1)/2]-centre)/centralRange, -100), 100)
		if last := len(points) - 1; last >= 0 && x == points[last] {
			weights[last] += float64(hi - lo)
		} else {
			points, weights = append(points, x), append(weights, float64(hi-lo))
		}
		lo = hi
	}
	m := mixture{noise: 0.001, decay: 0.4}
	for k, at := range [signalComponents]int{n / 14, n / 2, n - 1 - n/14} {
		m.share[k], m.mean[k], m.variance[k] = 1.0/signalComponents, (sorted[at]-centre)/centralRange, 0.005
	}
	signal := make([]float64, len(points))
	for range 100 {
		m = m.improve(points, weights, signal)
	}
	for _, values := range [][]float64{points, signal} {
		floats.Scale(centralRange, values)
		floats.AddConst(centre, values)
	}
	return &Curve{points, signal}
}

// improve takes one step of expectation-maximisation, and fills signal with each point's expected signal.
func (m mixture) improve(points, weights, signal []float64) mixture {
	type component struct{ height, sharpness, gain, width float64 }
	var components [signalComponents][noiseScales]component
	for k := range signalComponents {
		chance, width := m.share[k], 1.0
		for j := range noiseScales {
			variance := m.variance[k] + m.noise*width
			components[k][j] = component{chance / math.Sqrt(variance), -0.5 / variance, m.variance[k] / variance, width}
			chance, width = chance*m.decay, width*scaleRatio*scaleRatio
		}
	}
	// The E step needs only these sums for each component, over w, w d and w d², where d = x − its mean.
	var sums [signalComponents][noiseScales]struct{ weight, first, second float64 }
	for i, x := range points {
		var density [signalComponents][noiseScales]float64
		var sum, expected float64
		for k := range signalComponents {
			d := x - m.mean[k]
			for j := range noiseScales {
				// The widest is always counted, so that the sum is positive. Beside it, one of under e⁻³⁰ is nothing.
				if c := &components[k][j]; c.sharpness*d*d > -30 || j == noiseScales-1 {
					density[k][j] = c.height * math.Exp(max(c.sharpness*d*d, -300))
					sum, expected = sum+density[k][j], expected+density[k][j]*(m.mean[k]+c.gain*d)
				}
			}
		}
		signal[i] = expected / sum
		for k := range signalComponents {
			d, unit := x-m.mean[k], weights[i]/sum
			for j := range noiseScales {
				own, w := &sums[k][j], unit*density[k][j]
				own.weight, own.first, own.second = own.weight+w, own.first+w*d, own.second+w*d*d
			}
		}
	}
	// Given a component, the signal is normal about mean + gain d, and the noise is the rest of d.
	var next mixture
	var total, steps float64
	for k, mean := range m.mean {
		for j, c := range components[k] {
			own, posteriorVariance := sums[k][j], (1-c.gain)*m.variance[k]
			next.share[k] += own.weight
			next.mean[k] += mean*own.weight + c.gain*own.first
			next.variance[k] += (mean*mean+posteriorVariance)*own.weight + 2*mean*c.gain*own.first + c.gain*c.gain*own.second
			next.noise += ((1-c.gain)*(1-c.gain)*own.second + posteriorVariance*own.weight) / c.width
			total, steps = total+own.weight, steps+own.weight*float64(j)
		}
	}
	for k, count := range next.share {
		count += 1e-9
		next.share[k], next.mean[k] = count/total, next.mean[k]/count
		next.variance[k] = max(next.variance[k]/count-next.mean[k]*next.mean[k], 1e-8)
	}
	// The bounds on decay are tail indices of about 2 and 0.75.
	next.noise, next.decay = max(next.noise/total, 1e-6), min(max(steps/(steps+total), 0.15), 0.5)
	return next
}
