package tatee_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/tatee/table"
)

func TestRealStudiesMatchTheirReferences(t *testing.T) {
	for file, study := range map[string]struct {
		roles tatee.Roles
		want  []datasetstest.Reference
	}{
		"studies/bruhn.csv.gz": {
			tatee.Roles{Treatment: "treatment", Outcome: "outcome.test.score", Cluster: "school", KnownPropensity: "0.5"},
			[]datasetstest.Reference{datasetstest.Bruhn},
		},
		"acic2018/synthetic_data.csv.gz": {
			tatee.Roles{Treatment: "Z", Outcome: "Y", Cluster: "schoolid"},
			[]datasetstest.Reference{datasetstest.Mindsets},
		},
		"studies/star.csv.gz": {
			tatee.Roles{Treatment: "class", Outcome: "score", Control: "regular", Cluster: "school", Strata: "school", Randomised: true},
			[]datasetstest.Reference{datasetstest.STARAide, datasetstest.STARSmall},
		},
		"studies/thornton.csv.gz": {
			tatee.Roles{Treatment: "tinc", Outcome: "got", Dose: true, Cluster: "villnum"},
			[]datasetstest.Reference{datasetstest.Thornton},
		},
		"studies/insurance.csv.gz": {
			tatee.Roles{Treatment: "pre_takeup_rate", Outcome: "takeup_survey", Instrument: "default", Cluster: "address"},
			[]datasetstest.Reference{datasetstest.Insurance},
		},
		"studies/colon.csv.gz": {
			tatee.Roles{Treatment: "rx", Outcome: "time", Treated: "Lev+5FU", Control: "Obs", Randomised: true, Status: "status", Horizon: 1825},
			[]datasetstest.Reference{datasetstest.Colon},
		},
		"studies/rhc.csv.gz": {
			tatee.Roles{Treatment: "swang1", Outcome: "dth30"},
			[]datasetstest.Reference{datasetstest.RHC},
		},
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			s := fit(t, must(table.Read(datasetstest.File(t, file))), tatee.Config{Roles: study.roles}).Summary()
			if s.Treatments == nil {
				s.Treatments = []tatee.Arm{{ATE: s.ATE}}
			}
			for k, want := range study.want {
				want.Check(t, s.Treatments[k].ATE.Value, s.Treatments[k].ATE.StandardError)
			}
			if strings.Contains(fmt.Sprint(s.Notices), "Overlap is poor") {
				t.Errorf("the notices are %q", s.Notices)
			}
		})
	}
}

// The control schools of Bruhn's trial get a made-up treatment. Were their pupils taken as
// independent, most such placebos would show an effect, and differences between pupils.
func TestAPlaceboAssignedBySchoolShowsNothing(t *testing.T) {
	t.Parallel()
	data := must(table.Read(datasetstest.File(t, "studies/bruhn.csv.gz")))
	var controls []int
	for row, treated := range numbers(data, "treatment") {
		if treated == 0 {
			controls = append(controls, row)
		}
	}
	data = data.Select(controls)
	school := numbers(data, "school")
	var alarms rate
	for seed := range uint64(5) {
		placebo := column(data, "treatment", func(row int) float64 { return float64(rand.New(rand.NewPCG(seed, uint64(school[row]))).IntN(2)) })
		a := must(tatee.AnalysisOnly(t.Context(), with(data, placebo), tatee.Config{Treatment: "treatment", Outcome: "outcome.test.score", Cluster: "school", Seed: seed}))
		alarms.add(!coversZero(a.ATE))
		alarms.add(a.Heterogeneity.Detected)
	}
	if !alarms.plausible(0.05, 0.05) {
		t.Errorf("%v of the tests found something", alarms)
	}
}
