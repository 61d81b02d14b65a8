package report

import (
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/tatee-go/tatee/tatee"
)

func around(value, margin float64) tatee.Estimate {
	return tatee.Estimate{Value: value, Lower: value - margin, Upper: value + margin, HasInterval: true}
}

// invented returns a fit with every part, in which each name and label ends with suffix.
func invented(suffix string) (tatee.Summary, *tatee.Analysis) {
	s := tatee.Summary{
		Method: tatee.Auto, Treatment: "habit" + suffix, Treated: "quit" + suffix, Control: "kept" + suffix, Outcome: "weight" + suffix,
		Rows: 100, TreatedRows: 40, Notices: []string{"Mind this" + suffix},
	}
	return s, &tatee.Analysis{
		ATE: around(3.45, 0.9), ATT: around(3.2, 1), OverlapEffect: around(3.3, 0.8),
		Quantiles:   []tatee.Group{{Label: "low", Rows: 50, Predicted: 2, Effect: around(1.5, 1)}, {Label: "high", Rows: 50, Predicted: 5, Effect: around(5.4, 1)}},
		Found:       []tatee.Group{{Label: "age under 50" + suffix, Effect: around(0, 0.4)}, {Label: "age 50 and over" + suffix, Effect: around(6, 0.4)}},
		Sensitivity: &tatee.Sensitivity{Robustness: 0.2, IntervalRobustness: 0.15, Benchmarks: []tatee.Benchmark{{Covariate: "age" + suffix, Strength: 0.05}}},
		By:          "city" + suffix,
		Groups:      []tatee.Group{{Label: "Oslo" + suffix, Rows: 98, Effect: around(3, 1)}, {Label: "東京", Rows: 2, Effect: tatee.Estimate{Value: 4}}},
		Heterogeneity: tatee.Heterogeneity{
			Slope: around(1.3, 0.5), P: 0.002, Detected: true, Qini: around(0.5, 0.2),
			Curve: []tatee.QiniPoint{{}, {Share: 0.5, Gain: around(0.98, 0.4)}, {Share: 1}},
		},
		Overlap:    tatee.Overlap{Control: []int{45, 15}, Treated: []int{10, 30}, Extreme: 3, Bound: 0.025},
		Balance:    []tatee.Imbalance{{Covariate: "sex" + suffix, Before: 0.5, After: 0.02}, {Covariate: "age" + suffix, Before: 0.3, After: 0.04}},
		Drivers:    []tatee.Driver{{Covariate: "age" + suffix, Change: 1.2}},
		Candidates: []tatee.Candidate{{Name: "trees" + suffix, Error: 7.5, Weight: 1}},
	}
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var text strings.Builder
	if err := write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		_, rest, found := strings.Cut(text, part)
		if !found {
			t.Fatalf("%q is missing from\n%.3000s", part, text)
		}
		text = rest
	}
}

func TestPageGivesTheAnswerFirstAndEveryNumber(t *testing.T) {
	wantInOrder(t, html.UnescapeString(written(t, New(invented("")).WriteHTML)),
		`"habit" being "quit" rather than "kept" raises "weight" by 3.45 (95% interval: 2.55 to 4.35)`, "age 50 and over: 6.00 (5.60 to 6.40)", "What to do",
		"would have to explain 20%", `"age", explains 5.0%`, "Mind this", "2.20 to 4.20", "2.50 to 4.10", `Effect by "city"`, "no interval", "<td>none</td>",
		"<td>1.20</td>", "5.40 where the model predicts the highest", "0.50 to 2.50",
		"Yes:", "p = 0.002", "1.30 (95% interval: 0.80 to 1.80)", "0.58 to 1.38", "3 of the 100 rows had under a 2.5%", "<td>45</td><td>10</td>",
		`"age", by 0.040`, "within", "<td>0.500</td><td>0.020</td>", "<td>7.500</td><td>100%</td>", "only if the covariates")
}

func TestFindingsFollowTheNumbers(t *testing.T) {
	for want, change := range map[string]func(*tatee.Analysis){
		"could erase the effect":     func(a *tatee.Analysis) { a.Sensitivity.Benchmarks[0].Bias = 4 },
		"as strong could bring zero": func(a *tatee.Analysis) { a.Sensitivity.Benchmarks[0].Strength = 0.16 },
		"No groups are shown":        func(a *tatee.Analysis) { a.Found, a.Heterogeneity.Detected = nil, false },
		"groups (p = 0.013)":         func(a *tatee.Analysis) { a.GroupsP = new(0.0129) },
		"by 15,793 (":                func(a *tatee.Analysis) { a.ATE = around(15793, 900) },
		`lowers "weight" by 3.45 (95% interval: 2.55 to 4.35)`: func(a *tatee.Analysis) { a.ATE = around(-3.45, 0.9) },
		"unknown where it predicts":                            func(a *tatee.Analysis) { a.Quantiles[0].Effect.HasInterval = false },
		"includes zero":                                        func(a *tatee.Analysis) { a.ATE = around(1, 2) },
		"or clusters to say":                                   func(a *tatee.Analysis) { a.ATE.HasInterval = false },
		"could be chance":                                      func(a *tatee.Analysis) { a.Heterogeneity.Detected = false },
		"one effect for everyone":                              func(a *tatee.Analysis) { a.Heterogeneity.Detected = false },
		"Not tested":                                           func(a *tatee.Analysis) { a.Heterogeneity = tatee.Heterogeneity{} },
		"beyond the customary limit":                           func(a *tatee.Analysis) { a.Balance[0].After = 0.2 },
		"None of the 100 rows":                                 func(a *tatee.Analysis) { a.Overlap.Extreme = 0 },
		"hardly depends":                                       func(a *tatee.Analysis) { a.Drivers[0].Change = 1e-9 },
	} {
		s, a := invented("")
		says := func() bool {
			return slices.ContainsFunc(New(s, a).Sections, func(s Section) bool { return strings.Contains(s.Finding, want) })
		}
		before := says()
		if change(a); before || !says() {
			t.Errorf("%q is said before the change: %v, and after it: %v", want, before, says())
		}
	}
}

func TestWithoutAnAnalysisThereIsNoInterval(t *testing.T) {
	s, _ := invented("")
	s.ATE.Value = 3.4512
	wantInOrder(t, written(t, New(s, nil).WriteText), "Average effect", "3.45.", "predictions", "causal")
}

func TestTextAlignsWideLettersAndCutsLongTables(t *testing.T) {
	s, a := invented("")
	for i := range 30 {
		a.Drivers = append(a.Drivers, tatee.Driver{Covariate: fmt.Sprint("x", i)})
	}
	r := New(s, a)
	wantInOrder(t, written(t, r.WriteText),
		"    city  rows  predicted  observed  95% interval\n"+
			"    Oslo    98       0.00      3.00  2.00 to 4.00\n"+
			"    東京     2       0.00      4.00          none\n", "x3", "(26 more)")
	wantInOrder(t, written(t, r.WriteHTML), ">x29<")
}

func TestEveryGroupIsPrinted(t *testing.T) {
	s, a := invented("")
	for i := range 60 {
		a.Groups = append(a.Groups, tatee.Group{Label: fmt.Sprint("store ", i)})
	}
	r := New(s, a)
	if page := written(t, r.WriteHTML); strings.Contains(page, "<details") || !strings.Contains(page, ">store 59<") || !strings.Contains(written(t, r.WriteText), "store 59") {
		t.Error("a group is hidden")
	}
}

// The treatment raises churn, most of all in the old.
func TestAdviceWaitsForTheDirection(t *testing.T) {
	s, a := invented("")
	for better, want := range map[tatee.Direction]string{"": "depends on whether", tatee.HigherIsBetter: "Treat: age 50 and over.", tatee.LowerIsBetter: "Treat no one."} {
		s.Goal.Better = better
		page := written(t, New(s, a).WriteHTML)
		wantInOrder(t, page, want)
		if judges := regexp.MustCompile(`benefit|pays|Treat[: ]`).FindString(page); (judges != "") != (better != "") {
			t.Errorf("with the direction %q, the page says %q", better, judges)
		}
		if lowestFirst := strings.Contains(page, "lowest predicted effect first"); lowestFirst != (better == tatee.LowerIsBetter) {
			t.Errorf("with the direction %q, the Qini curve starts from the wrong end", better)
		}
	}
}

func TestProbabilitiesAreInPoints(t *testing.T) {
	s, a := invented("")
	s.Binary, s.Probability, a.ATE = true, true, around(-0.108, 0.042)
	a.Means = []tatee.ArmMean{{Arm: "kept", Adjusted: around(0.3, 0.03)}, {Arm: "quit", Adjusted: around(0.192, 0.03)}}
	wantInOrder(t, html.UnescapeString(written(t, New(s, a).WriteHTML)), "lowers the probability", "by 10.8 percentage points (95% interval: 6.6 to 15.0)", `19.2% with "quit", and 30.0%`)
}

func TestExportsKeepNamesAsText(t *testing.T) {
	s, a := invented("")
	a.By, a.Groups[0].Label, a.Groups[0].Predicted = "rows", `=1+\input{x}&50%`, -1.23456
	section := breakdowns(s, a.Contrast, 2)[0]
	wantInOrder(t, written(t, section.Table.WriteCSV), "rows (group),rows,predicted,observed,", `'=1+\input{x}&50%,98,-1.23456,3,2,4`, "東京,2,0,4,,")
	wantInOrder(t, written(t, section.Table.WriteLaTeX), `=1+\textbackslash{}input\{x\}\&50\% & 98 & $-$1.23 & 3.00 & 2.00 to 4.00 \\`)
}

func TestNamesStayText(t *testing.T) {
	const (
		hostile = "<script>$x$\x1b[2J\u009b\n\u202e年齢"
		shown   = `<script>$x$\x1b[2J\u009b\n\u202e年齢`
	)
	s, a := invented(hostile)
	s.Event, s.Preset = hostile, hostile
	r := New(s, a)
	page, text := written(t, r.WriteHTML), written(t, r.WriteText)
	for _, output := range []string{page, text} {
		if i := strings.IndexFunc(output, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }); i >= 0 {
			t.Errorf("a control character is in %q", output[max(0, i-40):i+1])
		}
	}
	wantInOrder(t, text, "habit"+shown, "Oslo"+shown, "age"+shown)
	wantInOrder(t, page, "Oslo"+html.EscapeString(shown))
	if found := regexp.MustCompile(`<script|href="[^d]|url\(|src="[^d]`).FindString(page); found != "" {
		t.Errorf("the page has %q", found)
	}

	images := regexp.MustCompile(`src="data:image/svg\+xml;base64,([^"]*)"`).FindAllStringSubmatch(html.UnescapeString(page), -1)
	if len(images) != 9 {
		t.Fatalf("the page has %d figures, want 9", len(images))
	}
	for i, image := range images {
		svg, err := base64.StdEncoding.DecodeString(image[1])
		if err == nil {
			err = xml.Unmarshal(svg, new(struct{}))
		}
		if err != nil || strings.Contains(string(svg), "<script") || !strings.Contains(string(svg), "sans-serif") {
			t.Errorf("figure %d is malformed, or has a script or no fall-back font (error %v)", i, err)
		}
	}
}

func TestCovariatesAreNamed(t *testing.T) {
	s, a := invented("")
	for i := range 40 {
		s.Covariates = append(s.Covariates, fmt.Sprint("x", i))
	}
	r := New(s, a)
	text := written(t, r.WriteText)
	wantInOrder(t, text, `Covariates  40, with 0 missing cells: "x0", "x1", `, "\n            \"x")
	for _, output := range []string{strings.Join(strings.Fields(text), " "), html.UnescapeString(written(t, r.WriteHTML))} {
		wantInOrder(t, output, `"x14", 10 others, "x25"`, `"x38" and "x39"`)
	}
}

func TestBalanceNamesWhatChanceCannotExplain(t *testing.T) {
	s, a := invented("")
	// Arms of 40 and 60 rows give a standard error of 0.204, and four of those are 0.816.
	for before, want := range map[float64]bool{0.81: false, 0.82: true} {
		a.Balance[0].Before = before
		if finding := balance(s, a.Balance).Finding; strings.Contains(finding, `more than chance in "sex"`) != want || strings.Contains(finding, "exclude") {
			t.Errorf("at %v the finding is: %s", before, finding)
		}
	}
}
