package main

import (
	"encoding/json"
	"html"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

func TestEveryOutputGivesTheModelsAnalysis(t *testing.T) {
	// The model's file is empty at first, and each later fit replaces a model.
	data, path, page := simulatedFile(t, 400), write(t, ""), filepath.Join(t.TempDir(), "page.html")
	linear := func(more ...string) string {
		return succeed(t, fitArgs(data, path, append(more, "--method", "t-learner")...)...)
	}

	var printed struct {
		ATE      float64
		Lower    float64 `json:"ate_lower"`
		Upper    float64 `json:"ate_upper"`
		Analysis *tatee.Analysis
	}
	must(0, json.Unmarshal([]byte(linear("--by", "x1", "--json")), &printed))
	model := must(tatee.Load(path))
	a := model.Analysis()
	if a == nil || len(a.Groups) < 2 || !reflect.DeepEqual(printed.Analysis, a) {
		t.Fatalf("printed %+v, and the model has %+v", printed.Analysis, a)
	}
	if printed.ATE != a.ATE.Value || printed.Lower != a.ATE.Lower || printed.Upper != a.ATE.Upper {
		t.Errorf("printed %+v, and the ATE is %+v", printed, a.ATE)
	}

	text := linear("--analyse")
	linear("--report", page)
	markup := html.UnescapeString(string(must(os.ReadFile(page))))
	for _, row := range report.New(model.Summary(), a).Sections[0].Table.Rows {
		if interval := row[2]; !strings.Contains(text, interval) || !strings.Contains(markup, interval) {
			t.Errorf("the summary or the page lacks %q; the summary is\n%s", row, text)
		}
	}
}

func TestDataSendNoEscapeCodesToTheTerminal(t *testing.T) {
	rows := string(must(os.ReadFile(simulatedFile(t, 200))))
	const name = "a\x1b[2J\u009b年齢"
	data, model := write(t, strings.Replace(rows, "x1,", name+",", 1)), write(t, "")
	for want, more := range map[string][]string{
		`a\x1b[2J\u009b年齢`:   {"--by", name},
		`a\u001b[2J\u009b年齢`: {"--by", name, "--json"},
		"absent":             {"--exclude", "absent"},
	} {
		var terminal strings.Builder
		run(t.Context(), fitArgs(data, model, append(more, "--method", "t-learner")...), &terminal, &terminal)
		if got := terminal.String(); strings.ContainsAny(got, "\x1b\u009b") || !strings.Contains(got, want) {
			t.Errorf("%q printed %q, want %q and no escape code", more, got, want)
		}
	}
}
