package main

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/tatee/table"
)

// printed is what scripts read of --json.
type printed struct {
	Arm       string
	ATE       *float64
	Lower     float64 `json:"ate_lower"`
	Upper     float64 `json:"ate_upper"`
	Contrasts []printed
	Analysis  *tatee.Analysis
}

func fitJSON(t *testing.T, data, model, flags string) (p printed) {
	must(0, json.Unmarshal([]byte(succeed(t, append([]string{"fit", data, "-o", model, "--json"}, strings.Fields(flags)...)...)), &p))
	return p
}

func floatsOf(data *table.Table, name string) []float64 {
	return must(must(data.Column(name)).Floats())
}

func TestRealStudies(t *testing.T) {
	for _, study := range []struct {
		file, flags string
		want        []datasetstest.Reference
	}{
		{"studies/bruhn.csv.gz", "--treatment treatment --outcome outcome.test.score --cluster school --randomised", []datasetstest.Reference{datasetstest.Bruhn}},
		{"acic2018/synthetic_data.csv.gz", "--treatment Z --outcome Y --cluster schoolid", []datasetstest.Reference{datasetstest.Mindsets}},
		{
			"studies/star.csv.gz", "--treatment class --outcome score --control regular --cluster school --strata school --randomised",
			[]datasetstest.Reference{datasetstest.STARAide, datasetstest.STARSmall},
		},
		{"studies/rhc.csv.gz", "--treatment swang1 --outcome dth30", []datasetstest.Reference{datasetstest.RHC}},
	} {
		t.Run(study.file, func(t *testing.T) {
			p := fitJSON(t, datasetstest.File(t, study.file), write(t, ""), study.flags)
			if p.Contrasts == nil {
				p.Contrasts = []printed{p}
			}
			for k, want := range study.want {
				want.Check(t, *p.Contrasts[k].ATE, (p.Contrasts[k].Upper-p.Contrasts[k].Lower)/(2*1.96))
			}
		})
	}
}

func TestOneModelOfThreeArms(t *testing.T) {
	data, _, _ := threeArms(t, 120)
	model, scores, page := write(t, ""), write(t, ""), filepath.Join(t.TempDir(), "page.html")
	const flags = "--treatment t --outcome y --covariates x --method t-learner --randomised --scores "
	p := fitJSON(t, data, model, flags+scores+" --report "+page)
	if p.ATE != nil || len(p.Contrasts) != 2 || p.Contrasts[0].Arm != "=up" || p.Contrasts[1].Arm != "down" || !(p.Contrasts[1].Upper > 0) || *p.Analysis.JointP < 0.01 {
		t.Errorf("printed %+v", p)
	}
	mention(t, string(must(os.ReadFile(page))), "joint test", "&#34;down&#34;: Groups that differ", "randomised")
	mention(t, string(must(os.ReadFile(scores))), "id,note,x,t,y,fold,mu_none,mu_=up,mu_down,propensity_none,propensity_=up,propensity_down,score_=up,score_down\n000000,")

	rows := write(t, "x\n-1.5\n0.5\n1.5\n")
	predicted := must(table.Read(write(t, succeed(t, "predict", model, rows))))
	if !slices.Equal(predicted.Names(), []string{"effect_=up", "effect_down", "y0", "y_=up", "y_down"}) || math.Abs(floatsOf(predicted, "effect_down")[0]-1.5) > 0.01 {
		t.Errorf("predicted %v, and %v for down", predicted.Names(), floatsOf(predicted, "effect_down"))
	}
	mention(t, succeed(t, "predict", model, rows, "--choose", "--cost", "1,0.2"), "\ndown,1.", "\nnone,0,", "\n'=up,0.")
	_, notes := output(t, 0, "predict", model, data, "--evaluate", "--randomised")
	mention(t, notes, "The design: randomised", "just these sizes")
	_, message := output(t, 1, "predict", model, rows, "--cluster", "id")
	mention(t, message, "--cluster needs --evaluate")
}

func TestScoresKeepEveryRowAndLoseNoFile(t *testing.T) {
	lines := strings.Split(string(must(os.ReadFile(simulatedFile(t, 200)))), "\n")
	lines[0] = strings.Replace(lines[0], "x2", "Score", 1)
	lines[5] = lines[5][1:] // which blanks the treatment
	data, model, path := write(t, strings.Join(lines, "\n")), write(t, ""), filepath.Join(t.TempDir(), "scores.csv")
	const flags = "--treatment t --outcome y --method t-learner --scores "
	fitJSON(t, data, model, flags+path)
	p := fitJSON(t, data, model, flags+path) // it may replace its own
	scored := must(table.Read(path))
	score := floatsOf(scored, "tatee_score")
	if len(score) != 200 || !math.IsNaN(score[4]) || !slices.Equal(floatsOf(scored, "Score"), floatsOf(must(table.Read(data)), "Score")) {
		t.Fatalf("the columns are %v, and the scores %v", scored.Names(), score)
	}
	if mean := stat.Mean(slices.Delete(slices.Clone(score), 4, 5), nil); math.Abs(mean-*p.ATE) > 1e-9 {
		t.Errorf("the mean score is %v, and the ATE %v", mean, *p.ATE)
	}
	other := write(t, "fold,score\n1,2\n")
	for want, target := range map[string]string{"is the data": data, "both the model and the scores": model, "replaces only a table of scores": other} {
		before := must(os.ReadFile(target))
		_, message := output(t, 1, fitArgs(data, model, "--scores", target)...)
		if mention(t, message, want); !slices.Equal(must(os.ReadFile(target)), before) {
			t.Errorf("%s was changed", target)
		}
	}
}

// thinnedHillstrom keeps every e-mailed customer who bought in the last five months, and every other control,
// but a ninth of the rest. So the chances are 0.9 and 0.1, and the e-mail's effect on visits stays near 0.077.
func thinnedHillstrom(t *testing.T) string {
	d, err := datasets.Hillstrom(t.Context(), datasets.MensEmail, datasets.Visit)
	datasetstest.Require(t, err)
	rng, recency, treated := rand.New(rand.NewPCG(1, 1)), floatsOf(d.Table, "recency"), floatsOf(d.Table, "t")
	var rows []int
	var chances []float64
	for row := range treated {
		recent := recency[row] <= 5
		if recent == (treated[row] == 1) || rng.IntN(9) == 0 {
			rows, chances = append(rows, row), append(chances, map[bool]float64{true: 0.9, false: 0.1}[recent])
		}
	}
	var text strings.Builder
	must(0, must(table.New(append(d.Table.Select(rows).Columns(), table.Numbers("chance", chances))...)).WriteCSV(&text))
	return write(t, text.String())
}

func TestEvaluationAdjustsForUnequalChances(t *testing.T) {
	data, model := thinnedHillstrom(t), write(t, "")
	succeed(t, fitArgs(data, model, "--method", "t-learner", "--exclude", "chance")...)
	for _, flags := range []string{"", "--propensity chance", "--randomised --strata chance"} {
		// At this cost everyone gets the e-mail, whatever the model says, so the gain over none is its average effect and 1.
		args := append([]string{"predict", model, data, "--evaluate", "--cost", "-1"}, strings.Fields(flags)...)
		result := must(table.Read(write(t, succeed(t, args...))))
		gain, lower, upper := floatsOf(result, "gain_over_arm")[0]-1, floatsOf(result, "lower")[0]-1, floatsOf(result, "upper")[0]-1
		t.Logf("%q: %.4f (%.4f to %.4f)", flags, gain, lower, upper)
		if !(lower < 0.0766 && 0.0766 < upper && upper-lower < 0.04) {
			t.Error("the interval misses the randomised arms' difference, or is too wide")
		}
	}
}
