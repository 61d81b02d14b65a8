package splines

// inflate finds how far the likelihood overstates the evidence for a term in each input, where rows
// come in clusters or the noise varies. It is the ratio of the sandwich variance of a slope to the model's,
//
//	Σ over clusters of (Σ w v r)²  /  (noise × Σ w v²),  where v = loading × the centred input
//
// and at least 1. The noise is multiplied by it, as in quasi-likelihood.
func (c *chain) inflate(f *family) {
	f.inflation = make([]float64, len(c.inputs)+1)
	for j := range f.inflation {
		centred, bin := table{1}, c.zeros
		if j < len(c.inputs) {
			centred, bin = c.inputs[j].centred(), c.inputs[j].bin
		}
		var sandwich, information float64
		for output, s := range c.spans {
			for k := s.lo; k < s.hi && f.loading[output] != 0; k++ {
				v := f.loading[output] * float64(centred[bin[k]])
				score := float64(c.weight[k]*c.residual[k]) * v
				sandwich += score * score
				information += float64(c.weight[k]) * v * v
				if c.Cluster != nil {
					total := &c.clusterTotals[c.Cluster[c.rows[k]]]
					sandwich += 2 * score * *total
					*total += score
				}
			}
		}
		clear(c.clusterTotals)
		f.inflation[j] = max(1, sandwich/(c.noise*information+1e-300))
	}
}

// inflationOf returns the largest inflation among a term's inputs.
func (f *family) inflationOf(t term) float64 {
	inflation := 1.0
	for _, g := range t.factors {
		inflation = max(inflation, f.inflation[g.input])
	}
	return inflation
}

const usualLeastRows = 5

// allowForTails keeps terms off a few rows where the noise has very heavy tails, as spending does: mostly
// zero, and now and then large. A sum of residuals is near normal only if it has many times as many
// rows as their kurtosis. A smaller term would take two or three large outcomes for strong evidence.
func (c *chain) allowForTails() {
	const harmlessKurtosis, rowsForEach = 30, 10
	var total, squares, fourths float64
	for k, r := range c.residual {
		w, square := float64(c.weight[k]), float64(r*r)
		total, squares, fourths = total+w, squares+w*square, fourths+w*square*square
	}
	kurtosis := fourths * total / (squares*squares + 1e-300)
	c.leastRows = max(usualLeastRows, min(rowsForEach*(kurtosis-harmlessKurtosis), float64(len(c.rows))/4))
}
