package tatee_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/tatee/table"
)

// This file has tables on which a naive fit gives a tight interval round a wrong number.
// Each is fitted with no setting but its treatment "t" and its outcome "y".

// csvOf reads a table from its header and a function that writes each line.
func csvOf(t *testing.T, header string, rows int, line func(row int, rng *rand.Rand) string) *table.Table {
	rng, lines := rand.New(rand.NewPCG(1, 13)), []string{header}
	for row := range rows {
		lines = append(lines, line(row, rng))
	}
	path := filepath.Join(t.TempDir(), "study.csv")
	must(0, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600))
	return must(table.Read(path))
}

func coin(rng *rand.Rand, chance float64) int {
	if rng.Float64() < chance {
		return 1
	}
	return 0
}

// own returns the random numbers of a group, which are the same for each of its rows.
func own(group int) *rand.Rand { return rand.New(rand.NewPCG(uint64(group), 13)) }

// near fails unless the truth is within three standard errors, and one of those is at most widest.
func near(t *testing.T, e tatee.Estimate, truth, widest float64) {
	t.Helper()
	if !e.HasInterval || math.Abs(e.Value-truth) > 3*e.StandardError || e.StandardError > widest {
		t.Errorf("the estimate is %+v, and the truth %v", e, truth)
	}
}

func TestRowsThatBelongTogetherAreClusters(t *testing.T) {
	for cluster, data := range map[string]*table.Table{
		"member": csvOf(t, "member,age,wave,t,y", 420, func(row int, rng *rand.Rand) string {
			person := own(row / 6)
			return fmt.Sprintf("%d,%d,%d,%d,%f", 900+3*(row/6), 20+person.IntN(50), row%6, coin(person, 0.5), person.NormFloat64()+rng.NormFloat64()/2)
		}),
		"town": csvOf(t, "town,x,t,y", 420, func(row int, rng *rand.Rand) string {
			town := own(row % 70)
			return fmt.Sprintf("T%d,%f,%d,%f", row%70, rng.NormFloat64(), coin(town, 0.5), town.NormFloat64()+rng.NormFloat64()/2)
		}),
		"(copied rows)": csvOf(t, "a,b,t,y", 420, func(row int, _ *rand.Rand) string {
			first := own(row % 70)
			return fmt.Sprintf("%d,%d,%d,%f", first.IntN(5), first.IntN(5), coin(first, 0.5), first.NormFloat64())
		}),
	} {
		t.Run(cluster, func(t *testing.T) {
			t.Parallel()
			model := fit(t, data, config(""))
			s := model.Summary()
			if s.Plan.Cluster != cluster || s.Plan.Clusters != 70 || slices.Contains(s.Covariates, cluster) || model.Analysis().Heterogeneity.Detected {
				t.Errorf("the summary is %+v", s)
			}
			mentions(t, s.Notices, "cluster")
			near(t, s.ATE, 0, 0.5)
			if s.ATE.StandardError < 0.18 { // 70 independent values of spread 1 give 0.24
				t.Errorf("the standard error is %v", s.ATE.StandardError)
			}
		})
	}
}

func TestANamedClusterOverridesAFoundOne(t *testing.T) {
	data := csvOf(t, "member,region,x,t,y", 420, func(row int, rng *rand.Rand) string {
		return fmt.Sprintf("M%d,R%d,%f,%d,%f", row/6, row/18, rng.NormFloat64(), coin(own(row/6), 0.5), rng.NormFloat64())
	})
	cfg := config("")
	cfg.Cluster = "region"
	if plan := must(cfg.Preview(data)).Plan; plan.Cluster != "region" {
		t.Errorf("the design is %+v", plan)
	}
}

func TestAConfounderOfManyLevelsIsAdjustedFor(t *testing.T) {
	for name, spell := range map[string]func(level int) string{
		"labels": func(level int) string { return fmt.Sprint("branch ", level) },
		"codes":  func(level int) string { return fmt.Sprint(10_000 + level*4409%80_000) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := csvOf(t, "place,age,t,y", 1200, func(_ int, rng *rand.Rand) string {
				level := rng.IntN(250)
				z := own(level).NormFloat64()
				arm := coin(rng, logistic(1.3*z))
				return fmt.Sprintf("%s,%d,%d,%f", spell(level), 20+rng.IntN(50), arm, 2*z+float64(arm)+rng.NormFloat64())
			})
			near(t, fit(t, data, config("")).Summary().ATE, 1, 0.15)
		})
	}
}

func TestADateThatConfoundsIsAdjustedFor(t *testing.T) {
	for _, layout := range []string{"2 Jan 2006", "01/02/2006 3:04:05 PM"} {
		t.Run(layout, func(t *testing.T) {
			t.Parallel()
			data := csvOf(t, "joined,x,t,y", 700, func(_ int, rng *rand.Rand) string {
				u := rng.Float64()
				joined := time.Date(2019, 5, 1, 0, 0, int(u*9e7), 0, time.UTC)
				return fmt.Sprintf("%s,%f,%d,%f", joined.Format(layout), rng.NormFloat64(), coin(rng, 0.15+0.7*u), 6*u+rng.NormFloat64())
			})
			near(t, fit(t, data, config("")).Summary().ATE, 0, 0.15)
		})
	}
}

func TestARuleLeavesNoAverageToEstimate(t *testing.T) {
	t.Parallel()
	data := csvOf(t, "a,b,t,y", 500, func(_ int, rng *rand.Rand) string {
		a, b, arm := rng.NormFloat64(), rng.NormFloat64(), 0
		if a-2*b > 0.3 {
			arm = 1
		}
		return fmt.Sprintf("%f,%f,%d,%f", a, b, arm, a*b+2*float64(arm)+rng.NormFloat64())
	})
	if s := fit(t, data, config("")).Summary(); s.Estimand != tatee.NoEstimand || s.ATE.HasInterval {
		t.Errorf("the headline is %q: %+v", s.Estimand, s.ATE)
	}
}

// The treated of LaLonde's experiment are compared with a survey's men, most of whom are nothing like them.
func TestLaLondeHeadlinesTheEffectOnTheTreated(t *testing.T) {
	t.Parallel()
	trial, survey := must(table.Read(datasetstest.File(t, "lalonde/nsw_dw.csv"))), must(table.Read(datasetstest.File(t, "lalonde/psid_controls.csv")))
	treated := int(stat.Mean(numbers(trial, "treat"), nil)*float64(trial.Rows()) + 0.5) // they come first
	var columns []table.Column
	for _, name := range trial.Names()[1:] {
		columns = append(columns, table.Numbers(name, append(numbers(trial, name)[:treated], numbers(survey, name)...)))
	}
	s := fit(t, must(table.New(columns...)), tatee.Config{Treatment: "treat", Outcome: "re78"}).Summary()
	t.Logf("%q: %+v", s.Estimand, s.ATE)
	if experiment := 1794.0; s.Estimand != tatee.OnTheTreated || s.ATE.Lower > experiment || s.ATE.Upper < experiment || s.ATE.Value < 0 {
		t.Errorf("the headline is %q: %+v", s.Estimand, s.ATE)
	}
}

func TestAveragesAreOfUnclippedOutcomes(t *testing.T) {
	t.Parallel()
	data := csvOf(t, "x,t,y", 800, func(row int, rng *rand.Rand) string {
		spent := float64(coin(rng, 0.04)) * math.Exp(3+rng.NormFloat64())
		if row == 41 {
			spent = 4000
		}
		return fmt.Sprintf("%f,%d,%.2f", rng.NormFloat64(), row%2, spent)
	})
	difference := 0.0
	for row, y := range numbers(data, "y") {
		difference += float64(2*(row%2)-1) * y / 400
	}
	model := fit(t, data, config(""))
	if s, without := model.Summary(), model.Analysis().WithoutExtremes; math.Abs(s.ATE.Value/difference-1) > 0.2 || math.Abs(without.Value) > 1 {
		t.Errorf("the effect is %+v, and %+v without the extreme row; the arms differ by %v", s.ATE, without, difference)
	}
	mentions(t, model.Summary().Notices, "4000 in line 43")
}

func TestARealTailKeepsItsEffect(t *testing.T) {
	t.Parallel()
	const rich = 2.2 // standard deviations of log wealth: 1.4% of rows
	data := csvOf(t, "wealth,x,t,y", 1200, func(_ int, rng *rand.Rand) string {
		z, arm, effect := rng.NormFloat64(), coin(rng, 0.5), 0
		if z > rich {
			effect = 12
		}
		return fmt.Sprintf("%.0f,%f,%d,%f", math.Exp(9+1.4*z), rng.NormFloat64(), arm, float64(arm*effect)+rng.NormFloat64())
	})
	var top []float64
	predicted := effects(fit(t, data, config("")), data)
	for row, wealth := range numbers(data, "wealth") {
		if wealth > math.Exp(9+1.4*rich) {
			top = append(top, predicted[row])
		}
	}
	if mean := stat.Mean(top, nil); !(mean > 6) {
		t.Errorf("the %d richest rows are predicted %v", len(top), mean)
	}
}

func TestCopiesOfTheOutcomeOrTreatmentAreRefused(t *testing.T) {
	data := simulate(200, false).Table
	y, arm := numbers(data, "y"), numbers(data, "t")
	for _, c := range []struct {
		of   string
		copy table.Column
	}{
		{"outcome", table.Numbers("same", y)},
		{"outcome", column(data, "cents", func(row int) float64 { return math.Round(100 * y[row]) })},
		{"outcome", column(data, "shortfall", func(row int) float64 { return 7 - 2.5*y[row] })},
		{"outcome", column(data, "exponential", func(row int) float64 { return math.Exp(y[row]) })},
		{"treatment", column(data, "dose", func(row int) float64 { return 5 + 20*arm[row] })},
		{"treatment", labelled(data, "t", "group", func(_ int, v float64) string { return fmt.Sprint("group ", v) })},
	} {
		_, err := config("").Preview(with(data, c.copy))
		mentions(t, err, fmt.Sprintf("%q is a copy of the %s", c.copy.Name(), c.of), "--exclude")
	}
}

func TestASmallTableOfCategoriesFits(t *testing.T) {
	data := csvOf(t, "brand,outlet,t,y", 180, func(row int, rng *rand.Rand) string {
		return fmt.Sprintf("B%d,O%d,%d,%f", rng.IntN(45), rng.IntN(55), row%2, rng.NormFloat64())
	})
	for _, method := range []tatee.Method{tatee.Auto, tatee.SLearner} {
		t.Run(string(method), func(t *testing.T) {
			t.Parallel()
			cfg := brief(method)
			cfg.Analyse = true
			near(t, fit(t, data, cfg).Summary().ATE, 0, 0.3)
		})
	}
}

func TestTreesKeepARareEventRare(t *testing.T) {
	t.Parallel()
	data := csvOf(t, "a,b,t,y", 5000, func(_ int, rng *rand.Rand) string {
		return fmt.Sprintf("%f,%f,%d,%d", rng.NormFloat64(), rng.NormFloat64(), coin(rng, 0.5), coin(rng, 0.015))
	})
	cfg := config(tatee.TLearner)
	cfg.Base = tatee.Trees
	p := must(fit(t, data, cfg).Predict(data))
	if got, want := stat.Mean(append(p.Y0, p.Y1...), nil), stat.Mean(numbers(data, "y"), nil); math.Abs(got/want-1) > 0.15 {
		t.Errorf("the mean prediction is %v, and the rate %v", got, want)
	}
}
