package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// spelledTrial writes one trial. Its arms and weights are spelled as given, each taking its spellings in turn.
func spelledTrial(t *testing.T, weight string, arms [2][]string) string {
	rng, rows := rand.New(rand.NewPCG(1, 19)), "weight,t,y\n"
	for i := range 120 {
		x, arm := 60+10*rng.NormFloat64(), rng.IntN(2)
		rows += fmt.Sprintf(weight+",%s,%.2f\n", x, arms[arm][i%len(arms[arm])], x/10+float64(arm)+rng.NormFloat64())
	}
	return write(t, rows)
}

func TestSpellingsChangeNoResult(t *testing.T) {
	plainArms := [2][]string{{"0"}, {"1"}}
	clean := spelledTrial(t, "%.1f", plainArms)
	predicted := func(data string, flags ...string) string {
		model := write(t, "")
		succeed(t, fitArgs(data, model, append(flags, "--method", "t-learner")...)...)
		return succeed(t, "predict", model, clean)
	}
	want := predicted(clean)
	for name, got := range map[string]string{
		"T and F":       predicted(spelledTrial(t, "%.1f", [2][]string{{"F"}, {"T"}})),
		"mixed answers": predicted(spelledTrial(t, "%.1f", [2][]string{{"No", "N"}, {"Yes", "Y", "y"}})),
		"a named one":   predicted(spelledTrial(t, "%.1f", [2][]string{{"No", "N"}, {"Yes", "Y"}}), "--treated", "Y"),
		"units":         predicted(spelledTrial(t, "%.1f kg", plainArms)),
		"Windows-1252":  predicted(spelledTrial(t, "%.1f \x80", plainArms), "--encoding", "windows-1252"),
	} {
		if got != want {
			t.Errorf("%s changed the predictions", name)
		}
	}
	_, message := output(t, 1, fitArgs(spelledTrial(t, "%.1f", [2][]string{{"F"}, {"M"}}), write(t, ""))...)
	mention(t, message, "not evident")
}

func TestNewRowsKeepTheirUnit(t *testing.T) {
	model, arms := write(t, ""), [2][]string{{"0 mg"}, {"5 mg"}}
	data := spelledTrial(t, "%.1f kg", arms)
	succeed(t, "search", data, "--treatment=t", "--outcome=y", "--control=0 mg", "--grid=method=t-learner", "--store", t.TempDir(), "-o", model)
	_, message := output(t, 1, "predict", model, spelledTrial(t, "%.1f lb", arms))
	mention(t, message, `"weight" is in lb`, "in kg")
}

func TestAReportReplacesOnlyItsOwnKind(t *testing.T) {
	data, model, page := simulatedFile(t, 100), write(t, ""), filepath.Join(t.TempDir(), "page.html")
	args := fitArgs(data, model, "--method", "t-learner", "--report", page)
	succeed(t, args...)
	succeed(t, args...)
	const foreign = "<!DOCTYPE html>\n<html lang=\"en\">My thesis"
	must(0, os.WriteFile(page, []byte(foreign), 0o600))
	if _, message := output(t, 1, args...); !strings.Contains(message, "replaces only a report") || string(must(os.ReadFile(page))) != foreign {
		t.Errorf("another's page gave %q", message)
	}
}

func TestShowAndScoresRepeatTheFit(t *testing.T) {
	data, model, scores := simulatedFile(t, 150), write(t, ""), write(t, "")
	_, answer, _ := strings.Cut(succeed(t, fitArgs(data, model, "--scores", scores)...), "The answer")
	mention(t, succeed(t, "show", model), "The answer"+answer)
	mention(t, succeed(t, "show", model, "--html"), "<h1>")
	mention(t, succeed(t, "show", model, "--json"), `"ate_lower":`)
	withData := strings.Split(string(must(os.ReadFile(scores))), "\n")
	for i, line := range strings.Split(succeed(t, "scores", data, "--treatment", "t", "--outcome", "y"), "\n") {
		if !strings.HasSuffix(withData[i], line) || (line == "") != (withData[i] == "") {
			t.Fatalf("line %d is %q, but the fit wrote %q", i+1, line, withData[i])
		}
	}
}

func TestADiagramNeedsPoints(t *testing.T) {
	_, message := output(t, 1, "diagram", write(t, "x,y\n"))
	mention(t, message, "no points")
}
