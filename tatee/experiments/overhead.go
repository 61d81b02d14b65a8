package experiments

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
)

// Overhead holds the time that L_topo takes in an epoch.
type Overhead struct {
	Stamp Stamp
	// Covariates is at 3,200 rows, and Rows at 64 covariates.
	Covariates, Rows Growth
}

// Growth is a time at several sizes.
type Growth struct {
	Sizes []int
	// Seconds are medians.
	Seconds []tatee.Estimate
	// Exponent is the slope of log time on log size: 0 for a constant, and 1 for linear growth.
	Exponent tatee.Estimate
}

// Figure3 times the topological loss. Its trials run one at a time.
func (s *Study) Figure3(ctx context.Context) (*Overhead, error) {
	p := s.overheadPlan()
	seconds, err := p.results(ctx, s)
	if err != nil {
		return nil, err
	}
	return &Overhead{
		Stamp:      p.stamp,
		Covariates: growth(overheadCovariates, func(n int) []float64 { return seconds[[2]int{usualRows, n}] }),
		Rows:       growth(overheadRows, func(n int) []float64 { return seconds[[2]int{n, usualCovariates}] }),
	}, nil
}

func growth(sizes []int, seconds func(size int) []float64) Growth {
	runs := each(each(sizes, seconds), single)
	logSizes := each(sizes, func(n int) float64 { return math.Log(float64(n)) })
	return Growth{sizes, each(each(sizes, seconds), medianOf), bootstrap(len(runs[0]), func(trials []int) float64 {
		_, slope := stat.LinearRegression(logSizes, each(runs, func(r byTrial) float64 { return math.Log(median(r.of(trials))) }), nil, false)
		return slope
	})}
}

// Table returns the exponents.
func (o *Overhead) Table() Table {
	t := Table{
		Title: "Growth of the time for the topological loss", Stamp: o.Stamp,
		Note:   "The exponent is the slope of log time on log size. The paper says constant and linear.",
		Header: []string{"size that grows", "from", "to", "seconds at first", "seconds at last", "exponent"},
	}
	for k, g := range []Growth{o.Covariates, o.Rows} {
		last := len(g.Sizes) - 1
		t.add(text([]string{"covariates", "rows"}[k]), number(g.Sizes[0]), number(g.Sizes[last]), estimate(g.Seconds[0]), estimate(g.Seconds[last]), estimate(g.Exponent).beside(float64(k)))
	}
	return t
}
