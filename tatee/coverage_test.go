package tatee_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

var (
	studySize = flag.Int("study", 0, "run the coverage study, with this many data sets of each design")
	studySeed = flag.Uint64("study-seed", 2, "draw the study's data sets from the seeds that start at this many thousand million")
)

// rate counts how often something happens.
type rate struct{ count, of float64 }

func (r *rate) add(happened bool) {
	r.of++
	if happened {
		r.count++
	}
}

func (r rate) String() string { return fmt.Sprintf("%.1f%%", 100*r.count/r.of) }

// plausible reports whether some true rate from low to high gives a count as extreme at least once in 500 runs.
func (r rate) plausible(low, high float64) bool {
	return distuv.Binomial{N: r.of, P: low}.CDF(r.count) > 0.002 && distuv.Binomial{N: r.of, P: high}.Survival(r.count-1) > 0.002
}

// findings are what the default's analyses of one design came to. Each contrast counts as one.
type findings struct {
	covered [3]rate // the ATE, the ATT and the overlap-weighted effect
	// withheld is the share of those that have no interval.
	withheld, detected rate
	// ates are those of the first treatment, less its true one.
	ates []tatee.Estimate
	// plain is the same for the difference in means.
	plain []tatee.Estimate
}

func centredOn(truth float64, e tatee.Estimate) tatee.Estimate {
	e.Value, e.Lower, e.Upper = e.Value-truth, e.Lower-truth, e.Upper-truth
	return e
}

func coversZero(e tatee.Estimate) bool { return e.HasInterval && e.Lower <= 0 && e.Upper >= 0 }

// study fits the default to so many data sets of a design, from consecutive seeds.
func (d design) study(t *testing.T, sets int, firstSeed uint64) (f findings) {
	analyses, tables := make([]*tatee.Analysis, sets), make([]*table.Table, sets)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for set := range sets {
		group.Go(func() (err error) {
			cfg := d.config()
			cfg.Seed, cfg.Threads = firstSeed+uint64(set), 1
			tables[set] = d.draw(cfg.Seed)
			analyses[set], err = tatee.AnalysisOnly(t.Context(), tables[set], cfg)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	for k := range max(len(analyses[0].Contrasts), 1) {
		truth := d.truth(k + 1)
		for set, a := range analyses {
			c := a.Contrast
			if a.Contrasts != nil {
				c = a.Contrasts[k]
			}
			for j, e := range []tatee.Estimate{c.ATE, c.ATT, c.OverlapEffect} {
				f.withheld.add(!e.HasInterval)
				if e.HasInterval {
					f.covered[j].add(coversZero(centredOn(truth[j], e)))
				}
			}
			f.detected.add(c.Heterogeneity.Detected)
			if k == 0 && c.ATE.HasInterval {
				f.ates, f.plain = append(f.ates, centredOn(truth[0], c.ATE)), append(f.plain, centredOn(truth[0], welch(tables[set])))
			}
		}
	}
	return f
}

// welch returns the difference between the means of the arms 1 and 0, with Welch's interval.
func welch(data *table.Table) tatee.Estimate {
	y, arms := numbers(data, "y"), map[float64][]float64{}
	for i, arm := range numbers(data, "t") {
		arms[arm] = append(arms[arm], y[i])
	}
	var e tatee.Estimate
	var variance, squares float64
	for arm, sign := range []float64{-1, 1} {
		mean, v := stat.MeanVariance(arms[float64(arm)], nil)
		n := float64(len(arms[float64(arm)]))
		e.Value, variance, squares = e.Value+sign*mean, variance+v/n, squares+v*v/(n*n*(n-1))
	}
	half := math.Sqrt(variance) * distuv.StudentsT{Sigma: 1, Nu: variance * variance / squares}.Quantile(0.975)
	e.Lower, e.Upper, e.HasInterval = e.Value-half, e.Value+half, true
	return e
}

func coverageAndWidth(errors []tatee.Estimate) (covered rate, width float64) {
	for _, e := range errors {
		covered.add(coversZero(e))
		width += (e.Upper - e.Lower) / float64(len(errors))
	}
	return covered, width
}

// TestCoverageStudy is `make coverage`. It prints a row of the table in docs/inference.md for each design.
func TestCoverageStudy(t *testing.T) {
	if *studySize == 0 {
		t.Skip("make coverage runs this")
	}
	for k, d := range designs {
		t.Run(d.name, func(t *testing.T) {
			f := d.study(t, *studySize, *studySeed*1e9+uint64(k)*1e6)
			t.Logf("| %s | %d | %v | %v | %v | %v |", d.name, d.rows, f.covered[0], f.covered[1], f.covered[2], f.detected)
			if f.withheld.count > 0 {
				t.Logf("%v of %v intervals are withheld", f.withheld.count, f.withheld.of)
			}
			if !f.withheld.plausible(0, 0.01) {
				t.Error("too many intervals are withheld")
			}
			for j, name := range []string{"ATE", "ATT", "overlap-weighted effect"} {
				if !f.covered[j].plausible(0.94, 0.96) {
					t.Errorf("the %s is covered %v of the time", name, f.covered[j])
				}
			}
			if !d.varies && !f.detected.plausible(0.04, 0.06) || d.varies && !f.detected.plausible(0.25, 1) {
				t.Errorf("heterogeneity is detected %v of the time", f.detected)
			}
			if d.name == "revenue" {
				f.compareWithMeans(t)
			}
		})
	}
}

// compareWithMeans requires our intervals to cover as often, but for chance, and to be at most a tenth wider.
func (f findings) compareWithMeans(t *testing.T) {
	ours, ourWidth := coverageAndWidth(f.ates)
	theirs, theirWidth := coverageAndWidth(f.plain)
	t.Logf("ours covers %v at a mean width of %.3f, and the difference in means %v at %.3f", ours, ourWidth, theirs, theirWidth)
	if !ours.plausible(theirs.count/theirs.of, 1) || ourWidth > 1.1*theirWidth {
		t.Error("the difference in means is better")
	}
}

// calibration returns why intervals with these errors are too narrow or too wide, or "" if they are neither.
// Each error, in half-widths, is near z / 1.96 for a standard normal z. So their squares add up to a chi-squared.
func calibration(errors []tatee.Estimate) string {
	var problems []string
	covered, _ := coverageAndWidth(errors)
	if !covered.plausible(0.95, 0.95) {
		problems = append(problems, fmt.Sprintf("they cover %v", covered))
	}
	squares := 0.0
	for _, e := range errors {
		z := 1.96 * e.Value / ((e.Upper - e.Lower) / 2)
		squares += z * z
	}
	if p := (distuv.ChiSquared{K: float64(len(errors))}).CDF(squares); p < 0.001 || p > 0.999 {
		problems = append(problems, fmt.Sprintf("the errors are %.2f times the size that they imply", math.Sqrt(squares/float64(len(errors)))))
	}
	return strings.Join(problems, ", and ")
}

// TestCoverage pools a few data sets of every design. That cannot vouch for one design,
// but it tells a 95% interval from one of 70%, or of 99.9%, and it shows that it does.
func TestCoverage(t *testing.T) {
	const sets = 6
	var errors []tatee.Estimate
	var falseAlarms rate
	for k, d := range designs {
		f := d.study(t, sets, uint64(k)*1e6)
		errors = append(errors, f.ates...)
		if !d.varies {
			falseAlarms.count, falseAlarms.of = falseAlarms.count+f.detected.count, falseAlarms.of+f.detected.of
		}
	}
	if problem := calibration(errors); problem != "" || !falseAlarms.plausible(0.05, 0.05) {
		t.Errorf("of the intervals, %s; a constant effect is rejected %v of the time", cmp.Or(problem, "nothing is wrong"), falseAlarms)
	}
	for _, level := range []float64{0.7, 0.999} {
		factor := distuv.UnitNormal.Quantile((1+level)/2) / 1.96
		var rescaled []tatee.Estimate
		for _, e := range errors {
			e.Lower, e.Upper = e.Value-factor*(e.Value-e.Lower), e.Value+factor*(e.Upper-e.Value)
			rescaled = append(rescaled, e)
		}
		if calibration(rescaled) == "" {
			t.Errorf("intervals of level %v would pass too", level)
		}
	}
}
