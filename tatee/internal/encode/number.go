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
	// Signal, for a column that may carry heavy-tailed noise, estimates the value
	// without it. The first input is then that estimate, and a second is what it
	// takes from the clamped value, in case the tails are real.
	Signal *Curve
	// Cuts mark where real tails begin. Each has an input that is cutHeight beyond it.
	Cuts []float64
	// Fill replaces a missing value. If Flagged, a last input is 1 where it did.
	Fill    float64
	Flagged bool
	// Unit is that which the cells had, if any. New rows may not have another.
	Unit string
}

// cutHeight is large, so that a penalty on weights does not hide the effect of a few rows.
const cutHeight = 5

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

// extent returns the least and the greatest value. With no NaN to heed, it is far faster than min and max.
func extent(values []float64) (least, most float64) {
	least, most = values[0], values[0]
	for _, v := range values {
		if v < least {
			least = v
		}
		if v > most {
			most = v
		}
	}
	return least, most
}

// sortedSample returns, in order, evenly spaced values that are enough to estimate quantiles.
func sortedSample(values []float64) []float64 {
	n := min(len(values), 20_000)
	sample := make([]float64, n)
	for k := range sample {
		sample[k] = values[int64(k)*int64(len(values))/int64(n)]
	}
	if !sortByCounting(sample) {
		slices.Sort(sample)
	}
	return sample
}

// sortByCounting sorts whole numbers of a narrow range, as most columns are, and reports whether the values are such.
func sortByCounting(values []float64) bool {
	least, most := extent(values)
	if most-least >= float64(len(values)) || slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		return false
	}
	counts := make([]int, int(most-least)+1)
	for _, v := range values {
		counts[int(v-least)]++
	}
	values = values[:0]
	for k, count := range counts {
		for range count {
			values = append(values, least+float64(k))
		}
	}
	return true
}

// learnNumber learns from the values that are present, which it overwrites.
func learnNumber(values []float64, someMissing bool, scaling Scaling) *Number {
	sorted := sortedSample(values)
	n := &Number{Low: -largest, High: largest, Scale: 1, Fill: sorted[len(sorted)/2], Flagged: someMissing}
	switch scaling {
	case Raw:
		return n
	case Robust:
		if n.Low, n.High = fences(values, sorted); mayBeNoisy(sorted) {
			n.Signal = denoise(sorted)
		}
	}
	for k, v := range values {
		values[k], _ = n.winsorise(v)
	}
	if n.Centre, n.Scale = stat.PopMeanStdDev(values, nil); !(n.Scale > 0) {
		n.Scale = 1
	}
	if k := len(sorted) / 100; scaling == Robust && sorted[k] == sorted[len(sorted)-1-k] {
		// In standard deviations, a rare value would be extreme however ordinary it is.
		n.Scale = max(n.Scale, (n.High-n.Low)/4)
	}
	return n
}

// winsorise returns what stands for v, and the rest of its clamped value.
func (n *Number) winsorise(v float64) (signal, rest float64) {
	clamped := v
	if v < n.Low {
		clamped = n.Low
	} else if v > n.High {
		clamped = n.High
	}
	if n.Signal == nil {
		return clamped, 0
	}
	signal = n.Signal.at(v)
	return signal, clamped - signal
}

// fences returns the range to which a column is clamped. The bulk is the central
// 98% of the values. If some value lies more than half the bulk's width outside
// it, the column has heavy tails and is clamped to the bulk. Any other column
// keeps its range, with a tenth more on each side for new rows.
func fences(values, sorted []float64) (low, high float64) {
	k := min(max(1, len(sorted)/100), (len(sorted)-1)/2)
	low, high = sorted[k], sorted[len(sorted)-1-k]
	least, most := extent(values)
	if low == high {
		return sparseFences(values, least, most)
	}
	if max(low-least, most-high) > (high-low)/2 {
		return low, high
	}
	return least - (most-least)/10, most + (most-least)/10
}

// sparseFences serves a column that is nearly all one value, and so has no bulk
// to judge by. It takes the range without the single lowest and highest cell,
// unless nothing else varies.
func sparseFences(values []float64, least, most float64) (low, high float64) {
	lowest, highest := slices.Index(values, least), slices.Index(values, most)
	low, high = most, least
	for i, v := range values {
		if i != lowest && v < low {
			low = v
		}
		if i != highest && v > high {
			high = v
		}
	}
	if low < high {
		return low, high
	}
	return least, most
}

func (n *Number) width() int {
	width := 1 + len(n.Cuts)
	if n.Signal != nil {
		width++
	}
	if n.Flagged {
		width++
	}
	return width
}

func (n *Number) valid() bool {
	return n.Scale > 0 && n.Low <= n.High && math.Abs(n.Centre+n.Fill+n.Scale) < math.Inf(1) && (n.Signal == nil || n.Signal.valid())
}

// restScale divides the second input. It is wide, so that a network pays to use it.
func (n *Number) restScale() float64 { return (n.High - n.Low) / 3 }

func (n *Number) bind(column table.Column) (filler, Unseen, error) {
	if unit := column.Unit(); unit != "" && n.Unit != "" && unit != n.Unit {
		return filler{}, Unseen{}, fmt.Errorf("column %q is in %s, but the model was fitted to it in %s; convert it", column.Name(), unit, n.Unit)
	}
	values, err := numbers(column)
	return n.filler(values), Unseen{}, err
}

func (n *Number) filler(values []float64) filler {
	width := n.width()
	return filler{width, func(dst []float32, stride int, rows []int) {
		for k, i := range rows {
			v, inputs := values[i], dst[k*stride:]
			if math.IsNaN(v) {
				if v = n.Fill; n.Flagged {
					inputs[width-1] = 1
				}
			}
			signal, rest := n.winsorise(v)
			inputs[0], inputs = float32((signal-n.Centre)/n.Scale), inputs[1:]
			if n.Signal != nil {
				inputs[0], inputs = float32(rest/n.restScale()), inputs[1:]
			}
			for j, cut := range n.Cuts {
				if cut > n.Fill && v > cut || cut < n.Fill && v < cut {
					inputs[j] = cutHeight
				}
			}
		}
	}}
}
