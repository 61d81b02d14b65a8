package main

import (
	"encoding/json"
	"html"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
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
	if interval := wording.PrecisionOf(a.ATE).Interval(a.ATT); !strings.Contains(text, interval) || !strings.Contains(markup, interval) {
		t.Errorf("the summary or the page lacks %q; the summary is\n%s", interval, text)
	}
}

func TestQuestionsReachTheReportAndItsTables(t *testing.T) {
	rows := strings.Replace(string(must(os.ReadFile(simulatedFile(t, 400)))), "x2,", `"rows, all",`, 1)
	data, model, folder := write(t, rows), write(t, ""), t.TempDir()
	own := filepath.Join(folder, "groups.csv")
	must(0, os.WriteFile(own, []byte("mine"), 0o600))
	linear := func(more ...string) string {
		return succeed(t, fitArgs(data, model, append(more, "--method", "t-learner", "--tables", folder)...)...)
	}
	mention(t, linear("--by", "x1,x3", "--by", "rows, all", "--project", "x1", "--lower-is-better", "--cost", "0.5"),
		"data.csv, "+time.Now().Format("2 January 2006"), "Who benefits", "Treat no one.", `Effect by "x3"`, `Effect by "rows, all"`, "(intercept)")
	third := filepath.Join(folder, "tatee-groups-3.csv")
	want := must(tatee.Load(model)).Analysis().AlsoBy[1].Groups[0].Effect.Lower
	if got := must(must(must(table.Read(third)).Column("95% interval, lower")).Floats())[0]; got != want {
		t.Errorf("the table has %v, and the model %v", got, want)
	}
	mention(t, linear(), "Who is affected", "whether you want to raise or to lower")
	if _, err := os.Stat(third); err == nil || string(must(os.ReadFile(own))) != "mine" {
		t.Error("an earlier table is left, or another file is lost")
	}
}

func TestHelpPutsTheEverydayFlagsFirst(t *testing.T) {
	help := succeed(t, "fit", "--help")
	if at := func(flag string) int { return strings.Index(help, "  --"+flag+" ") }; at("report") < 0 || at("cluster") < at("report") || at("epochs") < at("cluster") {
		t.Errorf("the help is\n%s", help)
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
