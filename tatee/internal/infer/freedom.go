package infer

import "gonum.org/v1/gonum/floats"

// This file says from how many clusters, in effect, a variance is known. That number
// falls with a rare arm, a few heavy weights, or a few large clusters.

// workingVariances returns the variance of each cluster's error if all outcomes were
// equally noisy, with one correlation ρ within clusters (Imbens and Kolesár, 2016):
//
//	v_g = (1 − ρ) Σ slope² + ρ (Σ |slope|)²
//
// ρ is the one that explains the design effect: the clusters' squared influences over the rows', rowSquares.
func workingVariances(clusters []clusterSums, rowSquares float64) []float64 {
	var clusterSquares, independent, identical float64
	for _, c := range clusters {
		clusterSquares += c.influence * c.influence
		independent += c.slopeSquares
		identical += c.slopes * c.slopes
	}
	rho := 0.0
	if identical > independent*(1+1e-9) && rowSquares > 0 {
		designEffect, largestDesignEffect := clusterSquares/rowSquares, identical/independent
		rho = min(max((designEffect-1)/(largestDesignEffect-1), 0), 1)
	}
	variances := make([]float64, len(clusters))
	for g, c := range clusters {
		variances[g] = (1-rho)*c.slopeSquares + rho*c.slopes*c.slopes
	}
	return variances
}

// degreesOfFreedom is Satterthwaite's tr(C)² / tr(C²), where C is the covariance of the
// corrected influences under the working variances v (Bell and McCaffrey, 2002).
// For G equal clusters it is G − 1.
//
// With leverages h and corrections d, an influence is d_g (e_g − h_g Σe) for independent errors e. So
//
//	C = diag(c) − a bᵀ − b aᵀ,  where c = d² v,  a = d h,  b = d (v − h Σv / 2)
func degreesOfFreedom(clusters []clusterSums, v []float64) float64 {
	total := floats.Sum(v)
	if !(total > 0) { // no outcome matters
		return float64(len(clusters) - 1)
	}
	var sumC, cc, ab, aa, bb, abc float64
	for g, cluster := range clusters {
		d, h, share := cluster.correction(), cluster.leverage, v[g]/total
		c, a, b := d*d*share, d*h, d*(share-h/2)
		sumC, cc = sumC+c, cc+c*c
		ab, aa, bb, abc = ab+a*b, aa+a*a, bb+b*b, abc+a*b*c
	}
	trace, traceOfSquare := sumC-2*ab, cc-4*abc+2*ab*ab+2*aa*bb
	if !(traceOfSquare > 0) { // one cluster is all that matters
		return 1
	}
	return min(max(trace*trace/traceOfSquare, 1), float64(len(clusters)-1))
}
