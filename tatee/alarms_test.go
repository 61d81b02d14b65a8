package tatee_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/tatee/table"
)

// cleanStudy is a table whose roles say all that there is to say about its design.
type cleanStudy struct {
	name  string
	data  *table.Table
	roles tatee.Roles
	// propensity is each row's true chance of treatment, if that is known.
	propensity []float64
}

func cleanBenchmarks(t *testing.T, name string, count int, load func(k int) (*datasets.Data, error)) (studies []cleanStudy) {
	for k := 1; k <= count; k++ {
		data, err := load(k)
		datasetstest.Require(t, err)
		studies = append(studies, cleanStudy{fmt.Sprint(name, " ", k), data.Table, config("").Roles, data.Propensity})
	}
	return studies
}

func cleanSimulations(t *testing.T) []cleanStudy {
	studies := slices.Concat(
		cleanBenchmarks(t, "simulation", 50, func(k int) (*datasets.Data, error) {
			return datasets.Simulate(datasets.Simulation{Rows: 60 * k, Binary: k%2 == 0, Seed: uint64(k)})
		}),
		cleanBenchmarks(t, "synthetic", 50, func(k int) (*datasets.Data, error) {
			return datasets.Synthetic(datasets.SyntheticSettings{Rows: 60 * k, Seed: uint64(k)})
		}))
	for _, d := range designs {
		for seed := range uint64(10) {
			studies = append(studies, cleanStudy{fmt.Sprint(d.name, " ", seed), d.draw(seed), d.config().Roles, nil})
		}
	}
	return studies
}

func cleanRealStudies(t *testing.T) []cleanStudy {
	read := func(file string, roles tatee.Roles) cleanStudy {
		return cleanStudy{file, must(table.Read(datasetstest.File(t, file))), roles, nil}
	}
	return slices.Concat([]cleanStudy{
		read("studies/bruhn.csv.gz", tatee.Roles{Treatment: "treatment", Outcome: "outcome.test.score", Cluster: "school"}),
		read("studies/star.csv.gz", tatee.Roles{Treatment: "class", Outcome: "score", Control: "regular", Cluster: "school", Strata: "school"}),
		read("studies/rhc.csv.gz", tatee.Roles{Treatment: "swang1", Outcome: "dth30"}),
		read("lalonde/nsw_dw.csv", tatee.Roles{Treatment: "treat", Outcome: "re78"}),
		read("acic2018/synthetic_data.csv.gz", tatee.Roles{Treatment: "Z", Outcome: "Y", Cluster: "schoolid"}),
	},
		cleanBenchmarks(t, "NHEFS", 1, func(int) (*datasets.Data, error) { return datasets.NHEFS(t.Context()) }),
		cleanBenchmarks(t, "Hillstrom", 1, func(int) (*datasets.Data, error) {
			return datasets.Hillstrom(t.Context(), datasets.MensEmail, datasets.Visit)
		}),
	)
}

// logOverlap logs each study whose headline is not the average over all rows, beside its true overlap.
func logOverlap(t *testing.T, studies []cleanStudy) {
	for _, study := range studies {
		a := must(tatee.AnalysisOnly(t.Context(), study.data, tatee.Config{Roles: study.roles, Threads: 1}))
		var extreme rate
		for _, chance := range study.propensity {
			extreme.add(min(chance, 1-chance) < a.Overlap.Bound)
		}
		if a.Estimand != "" {
			t.Logf("%s headlines the %s, and %v of its true propensities are beyond the bound", study.name, a.Estimand, extreme)
		}
	}
}

// The counts in docs/traps.md are this test's log. Overlap needs a fit, so -study says how many tables of each kind are checked for it.
func TestCleanDataRaisesNoAlarm(t *testing.T) {
	for name, load := range map[string]func(*testing.T) []cleanStudy{
		"IHDP": func(t *testing.T) []cleanStudy {
			return cleanBenchmarks(t, "IHDP", 80, func(k int) (*datasets.Data, error) { return datasets.IHDP(t.Context(), k) })
		},
		"ACIC 2016": func(t *testing.T) []cleanStudy {
			return cleanBenchmarks(t, "setting", 77, func(k int) (*datasets.Data, error) { return datasets.ACIC2016(t.Context(), k) })
		},
		"real studies": cleanRealStudies,
		"simulations":  cleanSimulations,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			studies := load(t)
			var extremes, tails rate
			for _, study := range studies {
				s, err := tatee.Config{Roles: study.roles}.Preview(study.data)
				if err != nil || s.Plan.Cluster != study.roles.Cluster || s.Plan.Strata != study.roles.Strata {
					t.Errorf("%s has the design %+v, and the error %v", study.name, s.Plan, err)
				}
				extreme, tail, _ := tatee.Outliers(study.data, tatee.Config{Roles: study.roles})
				extremes.add(extreme)
				tails.add(tail)
			}
			t.Logf("%d tables, of which %v have an extreme outcome, and %v a real tail", len(studies), extremes.count, tails.count)
			logOverlap(t, studies[:min(*studySize, len(studies))])
		})
	}
}
