package experiments

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
)

// resamples is the number behind each interval.
const resamples = 2000

// bootstrap returns a statistic of trials 0 to n-1, with a 95% percentile interval.
// Whole trials are resampled, so whatever the statistic compares stays paired.
func bootstrap(n int, statistic func(trials []int) float64) tatee.Estimate {
	return bootstrapEach(n, func(trials []int) []float64 { return []float64{statistic(trials)} })[0]
}

// bootstrapEach is bootstrap for several statistics that are computed together.
func bootstrapEach(n int, statistics func(trials []int) []float64) []tatee.Estimate {
	sample := upTo(n)
	estimates := each(statistics(sample), func(v float64) tatee.Estimate { return tatee.Estimate{Value: v} })
	if n < 2 {
		return estimates
	}
	rng, draws := rand.New(rand.NewPCG(0, 0)), make([][]float64, resamples)
	for k := range draws {
		for i := range sample {
			sample[i] = rng.IntN(n)
		}
		draws[k] = statistics(sample)
	}
	for k := range estimates {
		values, e := each(draws, func(draw []float64) float64 { return draw[k] }), &estimates[k]
		if slices.Sort(values); !math.IsNaN(values[0]) { // which would sort first
			e.Lower, e.Upper, e.HasInterval = stat.Quantile(0.025, stat.Empirical, values, nil), stat.Quantile(0.975, stat.Empirical, values, nil), true
		}
	}
	return estimates
}

// byTrial holds, for each trial, the values that it gave.
type byTrial [][]float64

// single makes each value a trial of its own.
func single(values []float64) byTrial { return slices.Collect(slices.Chunk(values, 1)) }

// dealt gives value k to trial k modulo n.
func dealt(values []float64, n int) byTrial {
	b := make(byTrial, n)
	for k, v := range values {
		b[k%n] = append(b[k%n], v)
	}
	return b
}

func (b byTrial) of(trials []int) (values []float64) {
	for _, t := range trials {
		values = append(values, b[t]...)
	}
	return values
}

// estimate returns a summary of all the values, with its interval.
func (b byTrial) estimate(summary func([]float64) float64) tatee.Estimate {
	return bootstrap(len(b), func(trials []int) float64 { return summary(b.of(trials)) })
}

// medianOf returns the median of one value from each trial, with its interval.
func medianOf(values []float64) tatee.Estimate { return single(values).estimate(median) }

// median takes the midpoint of an even number of values, which gonum's quantiles do not.
func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	low, high := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	if low == -high { // they may be infinite
		return 0
	}
	return low/2 + high/2
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

func indicator(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// A fit that diverged has an infinite error. It then loses to any other, and ties with its like.

func errorOrInf(e float64, diverged bool) float64 {
	if diverged {
		return math.Inf(1)
	}
	return e
}

// finished returns the errors of the fits that did not diverge.
func finished(errors []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(errors), func(e float64) bool { return math.IsInf(e, 0) })
}

func minus(a, b float64) float64 {
	if a == b {
		return 0
	}
	return a - b
}

// saving is 1 - a/b for two errors. Of a noisy error and a clean one, that is ρ.
func saving(a, b float64) float64 {
	switch rho, err := metrics.Rho(a, b); {
	case err == nil:
		return rho
	case a == b:
		return 0
	case a < b:
		return 1
	}
	return math.Inf(-1)
}

func each[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for k, item := range items {
		out[k] = f(item)
	}
	return out
}

// pairs applies f to the values of a and b that are in the same place.
func pairs(a, b []float64, f func(a, b float64) float64) []float64 {
	return each(upTo(len(a)), func(k int) float64 { return f(a[k], b[k]) })
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for k := range numbers {
		numbers[k] = k
	}
	return numbers
}

// pool joins the values of several sets of the same trials.
func pool(sets []byTrial) byTrial {
	return each(upTo(len(sets[0])), func(t int) []float64 {
		return slices.Concat(each(sets, func(b byTrial) []float64 { return b[t] })...)
	})
}
