package splines

import (
	"cmp"
	"slices"
)

func compareFactors(a, b Factor) int {
	return cmp.Or(cmp.Compare(a.Input, b.Input), cmp.Compare(a.Shape, b.Shape), cmp.Compare(a.Cut, b.Cut))
}

// Mean returns the mean of some draws. It merges their equal terms, and sorts them so that neighbours share factors.
func Mean(draws []*Sum) *Sum {
	share := 1 / float32(len(draws))
	mean := &Sum{Intercepts: make([]float32, len(draws[0].Intercepts))}
	addShare := func(dst, values []float32) {
		for k, v := range values {
			dst[k] += share * v
		}
	}
	var terms []Term
	for _, draw := range draws {
		addShare(mean.Intercepts, draw.Intercepts)
		for _, t := range draw.Terms {
			terms = append(terms, Term{slices.SortedFunc(slices.Values(t.Factors), compareFactors), t.Coefficients})
		}
	}
	slices.SortStableFunc(terms, func(a, b Term) int { return slices.CompareFunc(a.Factors, b.Factors, compareFactors) })
	for k, t := range terms {
		if k == 0 || !slices.Equal(t.Factors, terms[k-1].Factors) {
			mean.Terms = append(mean.Terms, Term{t.Factors, make([]float32, len(mean.Intercepts))})
		}
		addShare(mean.Terms[len(mean.Terms)-1].Coefficients, t.Coefficients)
	}
	return mean
}
