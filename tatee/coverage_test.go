package tatee_test

import (
	"flag"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee"
)

var studySize = flag.Int("study", 12, "data sets of each design in TestCoverage")

// TestCoverage fits the default to simulated studies of 500 rows. `make coverage`
// runs it at full size. It fails on a count that true rates of 92-98% coverage,
// or 2-7% false rejections, would give less than once in a hundred runs.
func TestCoverage(t *testing.T) {
	sets := float64(*studySize)
	within := func(count int, low, high float64) bool {
		return distuv.Binomial{N: sets, P: low}.CDF(float64(count)) > 0.01 && distuv.Binomial{N: sets, P: high}.Survival(float64(count-1)) > 0.01
	}
	for k, d := range designs {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			truth, covered, detected := d.truth(), [3]int{}, 0
			for set := range *studySize {
				cfg := config(tatee.Auto)
				cfg.Seed, cfg.Threads = uint64(1_000_000*(k+11)+set), 1
				a := fit(t, d.draw(500, cfg.Seed), cfg).Analysis()
				for j, e := range []tatee.Estimate{a.ATE, a.ATT, a.OverlapEffect} {
					if e.Lower <= truth[j] && truth[j] <= e.Upper {
						covered[j]++
					}
				}
				if a.Heterogeneity.Detected {
					detected++
				}
			}
			percent := func(count int) float64 { return 100 * float64(count) / sets }
			t.Logf("| %s | %.1f%% | %.1f%% | %.1f%% | %.1f%% |", d.name, percent(covered[0]), percent(covered[1]), percent(covered[2]), percent(detected))
			for j, name := range []string{"ATE", "ATT", "overlap-weighted effect"} {
				if !within(covered[j], 0.92, 0.98) {
					t.Errorf("the %s is covered in %d of %v data sets", name, covered[j], sets)
				}
			}
			if d.constant && !within(detected, 0.02, 0.07) || !d.constant && !d.binary && percent(detected) < 50 {
				t.Errorf("heterogeneity is detected in %d of %v data sets", detected, sets)
			}
		})
	}
}
