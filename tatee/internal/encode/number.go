package encode

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/table"
)

// Number encodes a numeric column as (clamp(x, Low, High) - Centre) / Scale.
type Number struct {
	Low, High     float64
	Centre, Scale float64
	// Fill replaces a missing value. If Flagged, a second input is 1 where it did.
	Fill    float64
	Flagged bool
}

// largest bounds the size of a number, so that sums of squares cannot overflow.
const largest = 1e150

// numbers returns the values of a column, refusing any that is infinite.
func numbers(column table.Column) ([]float64, error) {
	values, err := column.Floats()
	if err != nil {
		return nil, err
	}
	if row := slices.IndexFunc(values, func(v float64) bool { return math.Abs(v) > largest }); row >= 0 {
		return nil, fmt.Errorf("%s, column %q: %v is too large to use; correct the cell or leave it blank",
			column.Where(row), column.Name(), values[row])
	}
	return values, nil
}

// present returns the values at rows that are not missing.
func present(values []float64, rows []int) []float64 {
	kept := make([]float64, 0, len(rows))
	for _, i := range rows {
		if !math.IsNaN(values[i]) {
			kept = append(kept, values[i])
		}
	}
	return kept
}

// sortedSample returns, in order, evenly spaced values that are enough to estimate quantiles.
func sortedSample(values []float64) []float64 {
	n := min(len(values), 20_000)
	sample := make([]float64, n)
	for k := range sample {
		sample[k] = values[int64(k)*int64(len(values))/int64(n)]
	}
	slices.Sort(sample)
	return sample
}

// learnNumber learns from the values that are present.
func learnNumber(values []float64, someMissing bool, scaling Scaling) *Number {
	sorted := sortedSample(values)
	n := &Number{Low: -largest, High: largest, Scale: 1, Fill: sorted[len(sorted)/2], Flagged: someMissing}
	switch scaling {
	case Raw:
		return n
	case Robust:
		n.Low, n.High = fences(values, sorted)
	}
	clamped := make([]float64, len(values))
	for k, v := range values {
		clamped[k] = min(max(v, n.Low), n.High)
	}
	if n.Centre, n.Scale = stat.PopMeanStdDev(clamped, nil); !(n.Scale > 0) {
		n.Scale = 1
	}
	return n
}

// fences returns the range to which a column is clamped. The bulk is the central
// 98% of the values. If some value lies more than half the bulk's width outside
// it, the column has heavy tails and is clamped to the bulk. Any other column
// keeps its range, with a tenth more on each side for new rows.
func fences(values, sorted []float64) (low, high float64) {
	k := min(max(1, len(sorted)/100), (len(sorted)-1)/2)
	low, high = sorted[k], sorted[len(sorted)-1-k]
	least, most := slices.Min(values), slices.Max(values)
	if low < high && max(low-least, most-high) > (high-low)/2 {
		return low, high
	}
	return least - (most-least)/10, most + (most-least)/10
}

func (n *Number) width() int {
	if n.Flagged {
		return 2
	}
	return 1
}

func (n *Number) valid() bool {
	return n.Scale > 0 && n.Low <= n.High && math.Abs(n.Centre+n.Fill+n.Scale) < math.Inf(1)
}

func (n *Number) bind(values []float64) filler {
	return filler{n.width(), func(dst []float32, stride int, rows []int) {
		for k, i := range rows {
			v := values[i]
			switch {
			case math.IsNaN(v):
				if v = n.Fill; n.Flagged {
					dst[k*stride+1] = 1
				}
			case v < n.Low:
				v = n.Low
			case v > n.High:
				v = n.High
			}
			dst[k*stride] = float32((v - n.Centre) / n.Scale)
		}
	}}
}
