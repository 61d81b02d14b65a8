package splines

import (
	"math"

	"github.com/tatee-go/tatee/tatee/internal/bins"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// input is a column as the sampler sees it: each value stands at the mean of its bin.
type input struct {
	from   matrix.Matrix
	column int
	cuts   bins.Cuts
	means  []float32
	// bin has that of each row in the sample, and counts has the number of those rows in each bin.
	bin    []uint8
	counts []float64
}

// load bins the rows of a sample.
func (in *input) load(rows []int) {
	in.bin, in.counts = in.cuts.Column(in.from, in.column, rows), make([]float64, len(in.means))
	for _, bin := range in.bin {
		in.counts[bin]++
	}
}

// centred returns the bins' means, less that of the sample.
func (in *input) centred() (centred table) {
	mean := 0.0
	for bin, x := range in.means {
		mean += float64(x) * in.counts[bin] / float64(len(in.bin))
	}
	for bin, x := range in.means {
		centred[bin] = x - float32(mean)
	}
	return centred
}

func newInput(x matrix.Matrix, column int, rows []int) input {
	// Narrow bins in a long tail keep a line from looking like stairs there.
	const forTails = 32
	sorted := bins.Sample(x, column, rows, 16384)
	widest := (sorted[len(sorted)-1] - sorted[0]) / forTails
	in := input{from: x, column: column, cuts: bins.Even(sorted, min(max(len(rows)/24, 16), bins.Most-forTails-1), widest)}
	in.means = make([]float32, len(in.cuts)+1)
	counts := make([]float32, len(in.means))
	for _, v := range sorted {
		bin := in.cuts.Of(v)
		counts[bin]++
		in.means[bin] += (v - in.means[bin]) / counts[bin]
	}
	return in
}

// factor is a [Factor] whose cut is the one above a bin.
type factor struct {
	input int32
	shape Shape
	bin   uint8
}

// absent is the shape of a factor that is 1 everywhere. A term has one only within an update.
const absent Shape = shapes

// height scales a shape. At the median of a standard normal input, each then has a mean square of 1.
func (s Shape) height() float64 {
	if s == Line || s == absent {
		return 1
	}
	return math.Sqrt2
}

// table has a factor's value in each bin.
type table [bins.Most]float32

func (c *chain) exported(f factor) Factor {
	if f.shape == Line {
		return Factor{Input: f.input}
	}
	return Factor{f.input, f.shape, c.inputs[f.input].cuts[f.bin]}
}

// tabulate fills a table with a factor's values, times its height.
func (c *chain) tabulate(dst *table, f factor) {
	if f.shape == absent {
		for bin := range c.inputs[f.input].means {
			dst[bin] = 1
		}
		return
	}
	exact, height := c.exported(f), float32(f.shape.height())
	for bin, x := range c.inputs[f.input].means {
		dst[bin] = height * exact.at(x)
	}
}
