package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "data.csv")
	must(0, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func simulatedFile(t *testing.T, rows int) string {
	var text strings.Builder
	must(0, must(datasets.Simulate(datasets.Simulation{Rows: rows})).Table.WriteCSV(&text))
	return write(t, text.String())
}

// output returns both streams of a command that must end with the given status.
func output(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, notes strings.Builder
	if got := run(t.Context(), args, &out, &notes); got != status {
		t.Fatalf("%v exited with %d: %s", args, got, &notes)
	}
	return out.String(), notes.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	stdout, _ := output(t, 0, args...)
	return stdout
}

func fitArgs(data, model string, more ...string) []string {
	return append([]string{"fit", data, "--treatment", "t", "--outcome", "y", "-o", model}, more...)
}

func TestFitThenPredictEqualsTheLibrary(t *testing.T) {
	data, model := simulatedFile(t, 5000), filepath.Join(t.TempDir(), "model")
	text := succeed(t, fitArgs(data, model, "--method", "tatee", "--steps", "40", "--seed", "4", "--topo", "0.3", "--json")...)
	var summary struct {
		Rows, Steps int
		Seconds     float64 `json:"fit_seconds"`
		ATE         float64
	}
	must(0, json.Unmarshal([]byte(text), &summary))
	if summary.Rows != 5000 || summary.Steps != 40 || summary.Seconds <= 0 || !strings.Contains(text, `"ate_lower":null,"ate_upper":null`) {
		t.Errorf("the summary is %s", text)
	}

	rows := must(table.Read(data))
	want := must(must(tatee.Fit(t.Context(), rows, tatee.Config{
		Treatment: "t", Outcome: "y", Method: tatee.TATEE, Seed: 4, Settings: tatee.Settings{Steps: 40, Topo: new(0.3)},
	})).Predict(rows))
	got := must(table.Read(write(t, succeed(t, "predict", model, data))))
	for name, values := range map[string][]float64{"effect": want.Effect, "y0": want.Y0, "y1": want.Y1} {
		if !floats.Equal(must(must(got.Column(name)).Floats()), values) {
			t.Errorf("column %s differs from the library's", name)
		}
	}
	if mean := floats.Sum(want.Effect) / 5000; math.Abs(summary.ATE-mean) > 1e-9 {
		t.Errorf("the ATE is %v, and the mean effect %v", summary.ATE, mean)
	}
}

func TestDiagram(t *testing.T) {
	const want = "dim,birth,death,birth_i,birth_j,death_i,death_j\n" +
		"0,0,1,2,2,1,2\n0,0,1,3,3,0,3\n0,0,2,1,1,0,1\n0,0,inf,0,0,,\n1,2,2.236068,2,3,0,2\n"
	for _, header := range []string{"", "x,y\n"} {
		if got := succeed(t, "diagram", write(t, header+"0,0\n2,0\n2,1\n0,1\n")); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestFailuresNameTheCauseAndLoseNothing(t *testing.T) {
	data, other, folder := simulatedFile(t, 100), write(t, "a,b\n"), t.TempDir()
	model, fresh, link := filepath.Join(folder, "model"), filepath.Join(folder, "new.html"), filepath.Join(folder, "link.html")
	succeed(t, fitArgs(data, model, "--method", "s-learner")...)
	must(0, os.Link(data, link))
	contents := func() []string {
		return []string{string(must(os.ReadFile(data))), string(must(os.ReadFile(other))), string(must(os.ReadFile(model)))}
	}
	before := contents()
	for want, args := range map[string][]string{
		"absent.csv":       fitArgs("absent.csv", model),
		`"outcome"`:        {"fit", data, "--treatment", "t", "-o", model},
		"overwritten":      fitArgs(data, data),
		"no folder":        fitArgs(data, filepath.Join(model, "a", "b")),
		"diverged":         fitArgs(data, model, "--method", "tatee", "--rate", "1e30"),
		"not a TATEE":      {"predict", data, data},
		"expected 2":       {"predict", data},
		"data row 2":       {"diagram", write(t, "0,0\n1,NaN\n")},
		`unknown command `: {"train"},

		data + " is the data":           fitArgs(data+"#Sheet#2", data),
		"#Sheet is the data":            fitArgs(data+"#Sheet", data+"#Sheet"),
		link + " is the data":           fitArgs(data+"#Sheet", model, "--report", link),
		other + ": not a TATEE model":   fitArgs(model, other),
		other + " exists":               fitArgs(data, model, "--report", other),
		fresh + " is named for both":    fitArgs(data, folder+"/./new.html", "--report", fresh),
		model + " is named for both":    fitArgs(data, model, "--report", model),
		`"": name a file`:               fitArgs(data, model, "--report", ""),
		"page.html: there is no folder": fitArgs(data, model, "--report", filepath.Join(folder, "a", "page.html")),
		`absent\x1b[2J`:                 fitArgs("absent\x1b[2J", model),
	} {
		var stdout, stderr strings.Builder
		if status := run(t.Context(), args, &stdout, &stderr); status != 1 || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%v: status %d, output %q, message %q; want a message with %q", args, status, &stdout, &stderr, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status := run(ctx, fitArgs(data, model), new(strings.Builder), new(strings.Builder)); status != 130 {
		t.Errorf("an interrupted fit exited with %d", status)
	}
	if !slices.Equal(contents(), before) || len(must(os.ReadDir(folder))) != 2 {
		t.Error("a failure changed a file")
	}
}

func TestDemoBeatsTheConstant(t *testing.T) {
	_, result, _ := strings.Cut(succeed(t, "demo"), "(root PEHE) is ")
	var ours, constant float64
	if _, err := fmt.Sscanf(result, "%5f; the best constant's is %5f", &ours, &constant); err != nil || ours > constant/2 {
		t.Errorf("the demo ends with %q (error %v)", result, err)
	}
}
