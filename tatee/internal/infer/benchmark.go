package infer

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Covariate is the columns in which a covariate's influence is taken to be linear, on a sample of rows.
type Covariate [][]float64

// Benchmarks returns the confounding that each covariate would leave if it alone were missing.
//
// Fitting the nuisances again without each would take too long. So their predictions for the given rows are
// regressed on the covariates, and each covariate's own part is taken out. That misses its interactions with the others.
func (a Average) Benchmarks(s *Scores, rows []int, covariates []Covariate, e Exposure) []Confounding {
	const ridge = 1e-6
	of := func(value func(r Row, weight float64) float64) []float64 {
		values := make([]float64, len(rows))
		for k, i := range rows {
			values[k] = value(s.Row(i), s.Weight[i])
		}
		return values
	}
	weights := of(func(_ Row, w float64) float64 { return w })
	logOdds := of(func(r Row, _ float64) float64 {
		return math.Log(max(r.Propensity[a.arm], s.Clip.Bound) / max(r.Propensity[control], s.Clip.Bound))
	})
	kept := mostRelated(covariates, logOdds)
	var columns [][]float64
	starts := []int{0}
	for _, c := range kept {
		columns = append(columns, covariates[c]...)
		starts = append(starts, len(columns))
	}

	all := make([]Confounding, len(covariates))
	ofTreatment := newRegression(columns, weights, ridge)
	slopes, long := ofTreatment.slopes(logOdds), a.representerSquare(s, rows, func(k int) float64 { return logistic(logOdds[k]) })
	for k, c := range kept {
		own := ofTreatment.ownPart(slopes, starts[k], starts[k+1])
		// Averaging a logistic curve over a normal term flattens it by about this (Zeger, Liang and Albert, 1988).
		flattening := math.Sqrt(1 + 0.346*stat.PopVariance(own, weights))
		short := a.representerSquare(s, rows, func(k int) float64 { return logistic((logOdds[k] - own[k]) / flattening) })
		all[c].Treatment = max(1-short/long, 0)
	}

	explained := make([]float64, len(kept))
	for _, arm := range []int{control, a.arm} {
		chances := of(func(r Row, _ float64) float64 { return r.Propensity[arm] })
		ofOutcome := newRegression(columns, of(func(r Row, w float64) float64 { return w * max(r.Propensity[arm], 1e-12) }), ridge)
		slopes := ofOutcome.slopes(of(func(r Row, _ float64) float64 { return r.Mu[arm] }))
		for k := range kept {
			own := ofOutcome.ownPart(slopes, starts[k], starts[k+1])
			explained[k] += stat.Mean(chances, weights) * stat.PopVariance(own, ofOutcome.weights)
		}
	}
	for k, c := range kept {
		all[c].Outcome = explained[k] / max(explained[k]+e.sigma*e.sigma, 1e-300)
	}
	return all
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// mostRelated numbers the covariates that are worth regressing on. Of too many, it takes those that are most correlated with y.
func mostRelated(covariates []Covariate, y []float64) (kept []int) {
	const mostColumns = 200
	correlations := make([]float64, len(covariates))
	for c, columns := range covariates {
		kept = append(kept, c)
		for _, column := range columns {
			if r := math.Abs(stat.Correlation(column, y, nil)); r > correlations[c] { // it is NaN for a constant
				correlations[c] = r
			}
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(correlations[b], correlations[a]) })
	columns := 0
	for k, c := range kept {
		if columns += len(covariates[c]); columns >= mostColumns {
			return kept[:k+1]
		}
	}
	return kept
}
