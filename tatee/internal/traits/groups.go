package traits

import (
	"math"
	"slices"
)

// Group is the rows in some neighbouring bins.
type Group struct {
	// Label says which, as in "35 to 49".
	Label string
	Rows  []int
	// Mean is that of their numbers. It is nil for labels, dates and missing cells.
	Mean *float64
}

// Groups parts the rows by level. If they have over ten numbers or dates, it parts
// them into about so many ranges, which are of like sizes and have round edges.
func (t Trait) Groups(ranges int) []Group {
	const mostValues = 10
	var starts []int
	for bin := range t.Rest() {
		starts = append(starts, bin)
	}
	if t.Kind != Label && len(starts) > mostValues {
		starts = t.roundStarts(ranges)
	}
	starts = append(starts, t.Rest(), t.Bins())

	groups, groupOf := make([]Group, len(starts)-1), make([]int, t.Bins())
	for k := range groups {
		all := t.merged(starts[k], starts[k+1])
		groups[k] = Group{Label: t.span(starts[k], starts[k+1]), Rows: make([]int, 0, all.rows)}
		if t.Kind == Number && starts[k] < t.Rest() && all.rows > 0 {
			groups[k].Mean = new(all.sum / float64(all.rows))
		}
		for bin := starts[k]; bin < starts[k+1]; bin++ {
			groupOf[bin] = k
		}
	}
	for i, bin := range t.Bin {
		g := &groups[groupOf[bin]]
		g.Rows = append(g.Rows, i)
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Rows) == 0 })
}

// roundStarts returns the first bin of each range. Near each quantile it takes the roundest cut, or else the nearest.
func (s *Scale) roundStarts(ranges int) []int {
	const leeway = 0.3 // of a range
	starts, present := []int{0}, float64(s.merged(0, s.Rest()).rows)
	for k := 1; k < ranges; k++ {
		best, bestStep, bestDistance, below := 0, -1.0, math.Inf(1), 0
		for bin, c := range s.cuts {
			below += s.contents[bin].rows
			distance, step := math.Abs(float64(below)/present*float64(ranges)-float64(k)), c.step
			if distance > leeway {
				step = -1
			}
			if step > bestStep || step == bestStep && distance < bestDistance {
				best, bestStep, bestDistance = bin+1, step, distance
			}
		}
		starts = append(starts, best)
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// merged describes the rows of the bins from first up to, but not including, end.
func (s *Scale) merged(first, end int) content {
	all := content{lowest: math.Inf(1), highest: math.Inf(-1)}
	for _, c := range s.contents[first:end] {
		all = content{all.rows + c.rows, min(all.lowest, c.lowest), max(all.highest, c.highest), all.sum + c.sum}
	}
	return all
}
