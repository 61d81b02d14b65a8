package encode

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A heavy tail is winsorised, since it is most often noise. Its rows are then like any
// others. A tail whose rows stand out in their outcome or their arm is real, and is kept.

// leastTailEvidence is how many standard errors a real tail stands out by. It allows for the many cuts that are tried.
const leastTailEvidence = 5

// tailSample is the most rows that are looked at.
const tailSample = 20_000

// realTails returns the cuts beyond which a column's rows stand out: at most one on each side. values are the table's.
func (s *Study) realTails(values []float64) (cuts []float64) {
	d := s.Design
	n := min(len(d.Rows), tailSample)
	order := make([]valued, 0, n)
	for k := range n {
		i := k * len(d.Rows) / n
		if v := values[s.TableRows[i]]; !math.IsNaN(v) {
			order = append(order, valued{v, i})
		}
	}
	slices.SortFunc(order, func(a, b valued) int { return cmp.Compare(a.value, b.value) })
	for range 2 { // from the low end, and then from the high
		best, cut := float64(leastTailEvidence), math.NaN()
		for _, series := range s.seriesAlong(order[:len(order)/5]) {
			for size := 4; 25*size <= len(order); size += 1 + size/10 {
				last, next := order[size-1].value, order[size].value
				if last == next {
					continue
				}
				if evidence := series.standsOut(size); evidence > best {
					best, cut = evidence, (last+next)/2
				}
			}
		}
		if !math.IsNaN(cut) {
			cuts = append(cuts, cut)
		}
		slices.Reverse(order)
	}
	return cuts
}

// valued is a row of the design with its value in some column.
type valued struct {
	value float64
	row   int
}

// series is a quantity for some of the rows, in order from one end of a column.
type series struct {
	// ranks are those rows' places in that order.
	ranks  []int
	values []float64
	// mean and deviation are those of all the study's rows that have the quantity.
	mean, deviation float64
}

// seriesAlong returns, for each arm, whether each row is in it, and the outcomes of those that are.
// The next call overwrites them.
func (s *Study) seriesAlong(order []valued) []series {
	d := s.Design
	observe := func(rank, i int) {
		for arm := range d.Arms {
			s.series[arm].add(rank, indicator(d.Arm[i] == arm))
		}
		s.series[d.Arms+d.Arm[i]].add(rank, float64(d.Target[i]))
	}
	if s.series == nil {
		s.series = make([]series, 2*d.Arms)
		for k, n := 0, min(len(d.Rows), tailSample); k < n; k++ {
			observe(k, k*len(d.Rows)/n)
		}
		for k, own := range s.series {
			s.series[k].mean, s.series[k].deviation = stat.MeanStdDev(own.values, nil)
		}
	}
	for k, own := range s.series {
		s.series[k].ranks, s.series[k].values = own.ranks[:0], own.values[:0]
	}
	for rank, v := range order {
		observe(rank, v.row)
	}
	return s.series
}

func (s *series) add(rank int, v float64) {
	s.ranks, s.values = append(s.ranks, rank), append(s.values, v)
}

// standsOut returns by how many standard errors the first so many rows lie beyond both the next rows and
// the mean of all. Noise would put them between the two. Their most extreme value is not counted.
func (s series) standsOut(rows int) float64 {
	inTail, _ := slices.BinarySearch(s.ranks, rows)
	inShoulder, _ := slices.BinarySearch(s.ranks, 5*rows)
	if inTail < 4 || inShoulder-inTail < 4 {
		return 0
	}
	tail, shoulder := s.values[:inTail], s.values[inTail:inShoulder]
	sign, extreme := 1.0, slices.Max(tail)
	if stat.Mean(tail, nil) < s.mean {
		sign, extreme = -1, slices.Min(tail)
	}
	n := float64(len(tail) - 1)
	mean := (floats.Sum(tail) - extreme) / n
	gap := min(sign*(mean-stat.Mean(shoulder, nil)), sign*(mean-s.mean))
	return gap / (s.deviation * math.Sqrt(1/n+1/float64(len(shoulder))))
}

// keepTails widens the fences to all but values that stand alone, and gives each cut an input of its own.
func (n *Number) keepTails(values, cuts []float64) {
	sorted := slices.Sorted(slices.Values(values))
	low, high := loneFences(sorted)
	sorted = slices.DeleteFunc(sorted, func(v float64) bool { return v < low || v > high })
	n.Low, n.High, n.Signal, n.Cuts = sorted[0], sorted[len(sorted)-1], nil, cuts
	n.Centre, n.Scale = stat.PopMeanStdDev(sorted, nil)
	n.Scale = cmp.Or(n.Scale, 1)
}

// bulk returns the range of all but the few outermost values.
func bulk(sorted []float64) (low, high float64) {
	few := max(2, len(sorted)/2000)
	return sorted[few], sorted[len(sorted)-1-few]
}

// loneFences returns the limits beyond which a value stands alone, as a mistyped cell does: three times the bulk's width outside it.
func loneFences(sorted []float64) (low, high float64) {
	low, high = bulk(sorted)
	return low - 3*(high-low), high + 3*(high-low)
}
