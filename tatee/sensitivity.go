package tatee

import (
	"cmp"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/infer"
)

// Sensitivity says how strong a confounder that is missing from the table must be to erase the headline
// effect. A strength is the share that it would explain of what the covariates leave unexplained, both in the
// outcome and in who was treated. docs/decisions.md has the formulas.
type Sensitivity struct {
	// Robustness is the least strength that could move the estimate to zero.
	// IntervalRobustness is the least that could bring zero into its interval.
	Robustness         float64 `json:"robustness"`
	IntervalRobustness float64 `json:"interval_robustness"`
	// Benchmarks are the strongest measured confounders, the strongest first.
	Benchmarks []Benchmark `json:"benchmarks"`
	// EValue, for a binary outcome, is the least risk ratio with both the treatment and the outcome by which a
	// confounder could erase the effect. IntervalEValue is the same for its interval. Both are otherwise 0.
	EValue         float64 `json:"e_value,omitzero"`
	IntervalEValue float64 `json:"interval_e_value,omitzero"`
}

// Benchmark is how a Covariate would confound if it were hidden: the shares of the Outcome and of the
// Treatment that only it explains, the Strength that they amount to, and the most Bias that such a confounder could cause.
type Benchmark struct {
	Covariate string  `json:"covariate"`
	Outcome   float64 `json:"outcome"`
	Treatment float64 `json:"treatment"`
	Strength  float64 `json:"strength"`
	Bias      float64 `json:"bias"`
}

// sensitivity returns nil if the chances are known, or the headline has no interval.
func (c comparison) sensitivity(s *infer.Scores, contrast Contrast) *Sensitivity {
	const mostBenchmarks, mostRows = 5, 4000
	headline, average := contrast.Headline(), contrast.Estimand.average(c.arm)
	if s.Known() || !headline.HasInterval {
		return nil
	}
	exposure := average.Exposure(s)
	found := &Sensitivity{Robustness: exposure.Robustness(math.Abs(headline.Value)), IntervalRobustness: exposure.Robustness(math.Abs(nearestZero(headline)))}
	if lift := contrast.Lift; c.study.Schema.Outcome.Binary && lift.HasInterval && lift.Value > -1 {
		found.EValue, found.IntervalEValue = infer.EValue(1+lift.Value), infer.EValue(1+nearestZero(lift))
	}

	rows := evenlySpaced(len(s.Rows), mostRows)
	for k, confounding := range average.Benchmarks(s, rows, c.basis(rows), exposure) {
		found.Benchmarks = append(found.Benchmarks, Benchmark{
			Covariate: c.study.Schema.Covariates[k].Name, Outcome: confounding.Outcome, Treatment: confounding.Treatment,
			Strength: confounding.Strength(), Bias: exposure.Bias(confounding),
		})
	}
	slices.SortStableFunc(found.Benchmarks, func(a, b Benchmark) int { return cmp.Compare(b.Strength, a.Strength) })
	found.Benchmarks = found.Benchmarks[:min(len(found.Benchmarks), mostBenchmarks)]
	return found
}

// nearestZero returns the point of an interval that is nearest to zero.
func nearestZero(e Estimate) float64 { return min(max(0, e.Lower), e.Upper) }

// basis returns each covariate's inputs in the given rows. A number also gets its square and its absolute value, so that it can bend.
func (c comparison) basis(rows []int) (all []infer.Covariate) {
	column := func(input int, shape func(float64) float64) []float64 {
		values := make([]float64, len(rows))
		for k, i := range rows {
			values[k] = shape(float64(c.study.Design.X.Row(i)[input]))
		}
		return values
	}
	for covariate, at := range c.study.Schema.Covariates.Inputs() {
		var columns infer.Covariate
		for input := at; input < at+covariate.Width(); input++ {
			columns = append(columns, column(input, func(v float64) float64 { return v }))
		}
		if covariate.IsNumeric() || covariate.IsDate() {
			columns = append(columns, column(at, func(v float64) float64 { return v * v }), column(at, math.Abs))
		}
		all = append(all, columns)
	}
	return all
}
