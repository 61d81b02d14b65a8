package infer

import (
	"math"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Imbalance returns, for each column of x, the difference between the arms' means
// in standard deviations, before and after inverse-propensity weighting.
func (s Sample) Imbalance(x matrix.Matrix) (before, after []float64) {
	type moments struct{ sum, squares, weighted float64 }
	arms := [2][]moments{make([]moments, x.Cols), make([]moments, x.Cols)}
	var counts, weights [2]float64
	for i, r := range s.Rows {
		a, w := int(r.Treated), s.Weight(r)
		counts[a], weights[a] = counts[a]+1, weights[a]+w
		for j, v := range x.Row(i) {
			m, v := &arms[a][j], float64(v)
			m.sum, m.squares, m.weighted = m.sum+v, m.squares+v*v, m.weighted+w*v
		}
	}
	for j, control := range arms[0] {
		treated := arms[1][j]
		mean0, mean1 := control.sum/counts[0], treated.sum/counts[1]
		variance := (control.squares/counts[0] - mean0*mean0 + treated.squares/counts[1] - mean1*mean1) / 2
		spread := math.Sqrt(max(variance, 1e-4))
		before = append(before, math.Abs(mean1-mean0)/spread)
		after = append(after, math.Abs(treated.weighted/weights[1]-control.weighted/weights[0])/spread)
	}
	return before, after
}

// Overlap counts each arm's rows in equal bins of the propensity, and the rows beyond the bound.
func (s Sample) Overlap(bins int) (counts [2][]int, extreme int) {
	counts = [2][]int{make([]int, bins), make([]int, bins)}
	for _, r := range s.Rows {
		counts[int(r.Treated)][min(int(r.Propensity*float64(bins)), bins-1)]++
		if min(r.Propensity, 1-r.Propensity) < s.Bound {
			extreme++
		}
	}
	return counts, extreme
}
