package main

import (
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// kindsFile has a dose, an offer that half of its takers accept, and censored days. Each has an effect that is plain.
func kindsFile(t *testing.T) string {
	rng, rows := rand.New(rand.NewPCG(1, 18)), "x,price,sales,offered,took,pay,days,state\n"
	for range 500 {
		x, price, offered := rng.NormFloat64(), 10*rng.Float64(), rng.IntN(2)
		took := offered * rng.IntN(2)
		event, leaves := 100*rng.ExpFloat64()*float64(1+2*offered), 400*rng.Float64()
		rows += fmt.Sprintf("%.3f,%.2f,%.2f,%d,%s,%.2f,%.0f,%s\n", x, price, 50+x-2*price+rng.NormFloat64(), offered, []string{"no", "yes"}[took],
			x+3*float64(took)+rng.NormFloat64(), math.Min(event, leaves), map[bool]string{true: "dead", false: "alive"}[event < leaves])
	}
	return write(t, rows)
}

func TestEachKindIsFittedReportedPredictedAndSearched(t *testing.T) {
	data := kindsFile(t)
	for _, c := range []struct {
		flags, header, score, policy string
		says                         []string
	}{
		{"--treatment price --outcome sales --dose", "effect,lower,upper", "mu_outcome,score\n", "not supported for a dose",
			[]string{`one unit more of "price" lowers "sales" by`, "Raise the dose for no one", "The dose-response curve"}},
		{"--treatment took --outcome pay --instrument offered", "effect,lower,upper", "score_treatment,score_outcome\n", "under an instrument",
			[]string{`among compliers, "took" being "yes" rather than "no" raises`, "with an F of", "first stage", "only through the treatment"}},
		{"--treatment offered --outcome days --status state --event dead --horizon 200", "effect,y0,y1,lower,upper", "propensity,score\n", "",
			[]string{`raises the mean of "days" up to 200 by`, "free of the event at 200", "Each arm's curve"}},
	} {
		t.Run(c.flags, func(t *testing.T) {
			t.Parallel()
			model, scores, page := write(t, ""), write(t, ""), filepath.Join(t.TempDir(), "page.html")
			command := func(name string, more ...string) []string {
				return append(append([]string{name, data, "--covariates", "x"}, strings.Fields(c.flags)...), more...)
			}
			succeed(t, command("fit", "-o", model, "--higher-is-better", "--report", page, "--scores", scores)...)
			mention(t, html.UnescapeString(string(must(os.ReadFile(page)))), c.says...)
			mention(t, string(must(os.ReadFile(scores))), c.score)
			mention(t, succeed(t, "predict", model, data, "--interval"), c.header+"\n")
			mention(t, succeed(t, command("search", "--grid", "method=t-learner,tarnet", "--steps", "20", "--cv-folds", "2", "--store", t.TempDir())...), "t-learner", "complete")
			if c.policy == "" {
				mention(t, succeed(t, command("policy", "--higher-is-better")...), `Keep it simple: "1" for everyone`)
				mention(t, succeed(t, "predict", model, data, "--evaluate"), "gain_over_arm")
				return
			}
			for _, args := range [][]string{command("policy", "--higher-is-better"), {"predict", model, data, "--choose"}} {
				_, message := output(t, 1, args...)
				mention(t, message, c.policy)
			}
		})
	}
}
