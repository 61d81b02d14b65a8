package topo_test

import (
	"cmp"
	"math"
	"slices"

	"github.com/tatee-go/tatee/topo"
)

// interval is a birth and a death.
type interval = [2]float64

func intervals(d topo.Diagram) []interval {
	var out []interval
	for _, bar := range d {
		out = append(out, interval{bar.Birth, bar.Death})
	}
	return sorted(out)
}

func sorted(bars []interval) []interval {
	slices.SortFunc(bars, func(a, b interval) int { return slices.Compare(a[:], b[:]) })
	return bars
}

// slowRips lists every simplex of up to three points and reduces the whole
// boundary matrix, column by column, with no shortcut.
func slowRips(d *topo.Distances, threshold float64) (bars [2][]interval) {
	type simplex struct {
		points [3]int // counted from 1 and in descending order, then zeros
		dim    int
		value  float64
	}
	length := func(i, j int) float64 { return float64(d.Row(i - 1)[j-1]) }
	var all []simplex
	for i := 1; i <= d.Len(); i++ {
		all = append(all, simplex{[3]int{i}, 0, 0})
		for j := 1; j < i; j++ {
			all = append(all, simplex{[3]int{i, j}, 1, length(i, j)})
			for k := 1; k < j; k++ {
				all = append(all, simplex{[3]int{i, j, k}, 2, max(length(i, j), length(i, k), length(j, k))})
			}
		}
	}
	all = slices.DeleteFunc(all, func(s simplex) bool { return threshold > 0 && s.value > float64(float32(threshold)) })
	slices.SortStableFunc(all, func(a, b simplex) int { return cmp.Or(cmp.Compare(a.value, b.value), a.dim-b.dim) })

	position := map[[3]int]int{}
	columns, killer := make([][]int, len(all)), map[int]int{}
	for c, s := range all {
		position[s.points] = c
		var column []int
		toggle := func(row int) {
			if at, found := slices.BinarySearch(column, row); found {
				column = slices.Delete(column, at, at+1)
			} else {
				column = slices.Insert(column, at, row)
			}
		}
		for drop := 0; s.dim > 0 && drop <= s.dim; drop++ {
			face := s.points
			_ = slices.Delete(face[:], drop, drop+1)
			toggle(position[face])
		}
		for len(column) > 0 {
			other, taken := killer[column[len(column)-1]]
			if !taken {
				killer[column[len(column)-1]] = c
				break
			}
			for _, row := range columns[other] {
				toggle(row)
			}
		}
		columns[c] = column
	}
	for c, s := range all {
		death := math.Inf(1)
		if by, dies := killer[c]; dies {
			death = all[by].value
		}
		if s.dim < 2 && len(columns[c]) == 0 && death > s.value {
			bars[s.dim] = append(bars[s.dim], interval{s.value, death})
		}
	}
	return [2][]interval{sorted(bars[0]), sorted(bars[1])}
}
