package infer

import (
	"math"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Gap is the difference between two arms' means of an input, in standard deviations.
type Gap struct {
	// Before and After are without and with inverse-propensity weights. They are never negative.
	Before, After float64
	// StandardError is that of a gap that is due to chance: of After if the propensities are known, and else of Before.
	StandardError float64
}

// moments are weighted sums of each input over the rows of one arm.
type moments struct {
	weight        float64
	sums, squares []float64
}

func momentsOf(x matrix.Matrix, rows []int, weight func(i int) float64) moments {
	m := moments{sums: make([]float64, x.Cols), squares: make([]float64, x.Cols)}
	for _, i := range rows {
		w := weight(i)
		m.weight += w
		for j, v := range x.Row(i) {
			m.sums[j] += w * float64(v)
			m.squares[j] += w * float64(v) * float64(v)
		}
	}
	return m
}

func (m moments) mean(j int) float64     { return m.sums[j] / m.weight }
func (m moments) variance(j int) float64 { return m.squares[j]/m.weight - m.mean(j)*m.mean(j) }

// Balance returns the gap between a treatment and the control in each column of x.
func Balance(s *Scores, arm int, x matrix.Matrix) []Gap {
	plain := func(i int) float64 { return s.Weight[i] }
	inverse := func(i int) float64 { return s.Weight[i] * s.Row(i).InverseWeight(s.Arm[i]) }
	members := s.ByArm()
	before := [2]moments{momentsOf(x, members[control], plain), momentsOf(x, members[arm], plain)}
	after := [2]moments{momentsOf(x, members[control], inverse), momentsOf(x, members[arm], inverse)}
	weight, balanced := plain, before
	if s.Known() {
		weight, balanced = inverse, after
	}
	variances := gapVariances(s, arm, x, weight, balanced)

	gaps := make([]Gap, x.Cols)
	for j := range gaps {
		deviation := math.Sqrt(max((before[0].variance(j)+before[1].variance(j))/2, 1e-4))
		gaps[j] = Gap{
			Before:        math.Abs(before[1].mean(j)-before[0].mean(j)) / deviation,
			After:         math.Abs(after[1].mean(j)-after[0].mean(j)) / deviation,
			StandardError: max(math.Sqrt(variances[j])/deviation, 1e-6), // less is rounding
		}
	}
	return gaps
}

// gapVariances returns the cluster-robust variance of each difference in means, were the arms alike.
func gapVariances(s *Scores, arm int, x matrix.Matrix, weight func(i int) float64, arms [2]moments) []float64 {
	pooled, influence, variances := make([]float64, x.Cols), make([]float64, x.Cols), make([]float64, x.Cols)
	for j := range pooled {
		pooled[j] = (arms[0].sums[j] + arms[1].sums[j]) / (arms[0].weight + arms[1].weight)
	}
	for k, i := range s.Rows {
		w := weight(i) * (indicator(s.Arm[i] == arm)/arms[1].weight - indicator(s.Arm[i] == control)/arms[0].weight)
		for j, v := range x.Row(i) {
			influence[j] += w * (float64(v) - pooled[j])
		}
		if k == len(s.Rows)-1 || s.Cluster[s.Rows[k+1]] != s.Cluster[i] {
			for j, u := range influence {
				variances[j] += u * u
			}
			clear(influence)
		}
	}
	return variances
}

// PoorOverlap reports whether over a twentieth of the rows have extreme chances.
func PoorOverlap(extreme, rows int) bool { return 20*extreme > rows }

// Overlap counts the control rows, and those of a treatment, in equal bins of the
// chance of that treatment. It also counts the rows of any arm whose chance of one
// of those two is under the bound.
func Overlap(s *Scores, arm, bins int) (controls, treated []int, extreme int) {
	controls, treated = make([]int, bins), make([]int, bins)
	for _, i := range s.Rows {
		r := s.Row(i)
		bin := min(int(r.PairPropensity(arm)*float64(bins)), bins-1)
		switch r.Arm {
		case control:
			controls[bin]++
		case arm:
			treated[bin]++
		}
		if min(r.Propensity[control], r.Propensity[arm]) < s.Clip.Bound {
			extreme++
		}
	}
	return controls, treated, extreme
}
