package traits

import (
	"cmp"
	"math/bits"
	"slices"
)

// Set is some bins of a scale, a bit for each.
type Set uint64

// Has reports whether a bin is in the set.
func (s Set) Has(bin int) bool { return s>>bin&1 == 1 }

// With returns the set and a further bin.
func (s Set) With(bin int) Set { return s | 1<<bin }

// Without returns the set less a bin.
func (s Set) Without(bin int) Set { return s &^ (1 << bin) }

func (s Set) size() int { return bits.OnesCount64(uint64(s)) }

// span returns the first bin of a set, and the one after its last.
func (s Set) span() (first, end int) { return bits.TrailingZeros64(uint64(s)), bits.Len64(uint64(s)) }

func (s Set) members() (bins []int) {
	for bin, end := s.span(); bin < end; bin++ {
		if s.Has(bin) {
			bins = append(bins, bin)
		}
	}
	return bins
}

// Condition holds for a row whose bin is in a set.
type Condition struct {
	*Scale
	Set Set
}

// Not returns the opposite condition.
func (c Condition) Not() Condition { return Condition{c.Scale, ^c.Set & (^Set(0) >> (64 - c.Bins()))} }

// And returns the conditions with a further one. Two on one scale become one.
func And(conditions []Condition, further Condition) []Condition {
	conditions = slices.Clone(conditions)
	if k := slices.IndexFunc(conditions, func(c Condition) bool { return c.Scale == further.Scale }); k >= 0 {
		conditions[k].Set &= further.Set
		return conditions
	}
	return append(conditions, further)
}

// Sweep is an order of some bins. Each of its beginnings is one side of a candidate cut,
// so a search tries them all with one running sum.
type Sweep []int

// mostNamed is the most labels that a condition lists.
const mostNamed = 8

// Sweeps returns the candidate cuts among some rows, of which counts has the number in each bin.
//
// A number or a date is cut between any two bins, with missing cells on either side. Up to five labels are
// parted in every way. Of more, a side is one label, or the highest or lowest few by any of the scores of the bins.
func (s *Scale) Sweeps(counts []float64, scores ...[]float64) (sweeps []Sweep) {
	var filled Sweep
	for bin := range s.Rest() {
		if counts[bin] > 0 {
			filled = append(filled, bin)
		}
	}
	switch {
	case s.Kind != Label && counts[s.Rest()] > 0:
		return []Sweep{filled, append(Sweep{s.Rest()}, filled...)}
	case s.Kind != Label:
		return []Sweep{filled}
	case len(filled) <= 5:
		for subset := Set(1); subset < 1<<len(filled); subset++ {
			var sweep Sweep
			for _, k := range subset.members() {
				sweep = append(sweep, filled[k])
			}
			if subset.Has(len(filled) - 1) { // the others begin one of these
				sweeps = append(sweeps, sweep)
			}
		}
		return sweeps
	}
	for _, bin := range filled {
		sweeps = append(sweeps, Sweep{bin})
	}
	for _, score := range scores {
		rising := slices.SortedStableFunc(slices.Values(filled), func(a, b int) int { return cmp.Compare(score[a], score[b]) })
		falling := slices.Clone(rising)
		slices.Reverse(falling)
		named := min(len(filled), mostNamed)
		sweeps = append(sweeps, rising[:named], falling[:named])
	}
	return sweeps
}

// Cut returns the condition for the beginning of a sweep, which also places the bins that the
// rows left empty. If none of the rows is missing, a missing number goes with the median.
func (s *Scale) Cut(beginning Sweep, counts []float64) Condition {
	c, end := Condition{Scale: s}, 0
	for _, bin := range beginning {
		if c.Set = c.Set.With(bin); bin != s.Rest() {
			end = bin + 1
		}
	}
	if s.Kind == Label {
		return c
	}
	if !slices.ContainsFunc(counts[end:s.Rest()], func(rows float64) bool { return rows > 0 }) {
		end = s.Rest() // it parts the missing from all others
	}
	c.Set |= 1<<end - 1
	if counts[s.Rest()] == 0 && 2*s.merged(0, end).rows >= s.merged(0, s.Rest()).rows {
		c.Set = c.Set.With(s.Rest())
	}
	return c
}
