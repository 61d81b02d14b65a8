package encode

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// leastEvidence is the fewest rows away from the commonest value with which a perfect match is not put down to chance.
const leastEvidence = 10

// refuseCopy returns an error if a covariate only restates the outcome or the treatment. Given
// the outcome, no treatment has any effect; given the treatment, there is nothing to compare.
func (d discovery) refuseCopy(c suspect) error {
	const remedy = "leave it out with --exclude (Config.Exclude)"
	if d.mayRestateOutcome(c) && d.restatesOutcome(c, d.screen) && d.restatesOutcome(c, d.TableRows) {
		return fmt.Errorf("column %q is a copy of the outcome %q, or is computed from it alone, so it would hide any effect; %s", c.Name(), d.columns.outcome.Name(), remedy)
	}
	if d.restatesArm(c.screened) && d.restatesArm(groupBy(c.values, d.TableRows)) {
		return fmt.Errorf("column %q is a copy of the treatment %q, or tells one arm from the others, so no similar rows could be compared; %s", c.Name(), d.columns.treatment.Name(), remedy)
	}
	return nil
}

// restatesArm reports whether one value marks all of an arm's rows that have any, and no others.
func (d discovery) restatesArm(g grouping) bool {
	const none, several = -1, -2
	sole, counts, present := slices.Repeat([]int{none}, len(d.Schema.Arms.Labels)), make([]int, len(d.Schema.Arms.Labels)), 0
	for k, row := range g.rows {
		if group, arm := g.of[k], d.arms[row]; !math.IsNaN(g.values[group]) {
			counts[arm], present = counts[arm]+1, present+1
			if sole[arm] == none {
				sole[arm] = group
			} else if sole[arm] != group {
				sole[arm] = several
			}
		}
	}
	for arm, group := range sole {
		if group >= 0 && g.sizes[group] == counts[arm] && min(counts[arm], present-counts[arm]) >= leastEvidence {
			return true
		}
	}
	return false
}

// mayRestateOutcome rules out nearly every column, within a few rows.
func (d discovery) mayRestateOutcome(c suspect) bool {
	if len(d.screen)-slices.Max(c.screened.sizes) < leastEvidence {
		return false
	}
	if c.ordered {
		return !disagreesBothWays(c.values, d.y, d.screen)
	}
	firstRow := map[int]int{}
	for k, row := range d.screen {
		if first, seen := firstRow[c.screened.of[k]]; !seen {
			firstRow[c.screened.of[k]] = row
		} else if d.y[first] != d.y[row] {
			return false
		}
	}
	return true
}

// restatesOutcome reports whether numbers put the rows in the outcome's order, or its reverse, as any
// change of units does. For labels it reports whether each goes with one outcome.
func (d discovery) restatesOutcome(c suspect, rows []int) bool {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return math.IsNaN(c.values[row]) })
	byValue, byOutcome := groupBy(c.values, rows), groupBy(d.y, rows)
	if len(rows) == 0 || len(rows)-max(slices.Max(byValue.sizes), slices.Max(byOutcome.sizes)) < leastEvidence {
		return false
	}
	pairs := len(byValue.refinedBy(d.y).sizes)
	valueGivesOutcome, outcomeGivesValue := pairs == len(byValue.sizes), pairs == len(byOutcome.sizes)
	if !c.ordered {
		return valueGivesOutcome && outcomeGivesValue && len(rows)-pairs >= 2*leastEvidence
	}
	x, y := gather(c.values, rows), gather(d.y, rows)
	correlation := stat.Correlation(x, y, nil)
	sign := math.Copysign(1, correlation)
	slices.SortFunc(rows, func(i, j int) int {
		return cmp.Or(cmp.Compare(c.values[i], c.values[j]), cmp.Compare(sign*d.y[i], sign*d.y[j]))
	})
	monotone := slices.IsSortedFunc(rows, func(i, j int) int { return cmp.Compare(sign*d.y[i], sign*d.y[j]) })
	// If both are rounded, neither gives the other exactly.
	return monotone && (valueGivesOutcome || outcomeGivesValue || math.Abs(correlation) > 0.999)
}

// disagreesBothWays reports whether x and y rise together between some pair of rows, and
// move apart between another.
func disagreesBothWays(x, y []float64, rows []int) bool {
	var together, apart bool
	for k := 1; k < len(rows) && (!together || !apart); k++ {
		product := (x[rows[k]] - x[rows[k/2]]) * (y[rows[k]] - y[rows[k/2]])
		together, apart = together || product > 0, apart || product < 0
	}
	return together && apart
}
