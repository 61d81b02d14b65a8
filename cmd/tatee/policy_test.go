package main

import (
	"encoding/json"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPolicyPrintsItsRuleAndLosesNoFile(t *testing.T) {
	data, _, _ := threeArms(t, 600)
	sql, page, notes := filepath.Join(t.TempDir(), "rule.sql"), filepath.Join(t.TempDir(), "rule.html"), write(t, "SELECT 1;")
	args := func(more string) []string {
		return append([]string{"policy", data, "--treatment", "t", "--outcome", "y", "--covariates", "x", "--randomised"}, strings.Fields(more)...)
	}
	text := succeed(t, args("--higher-is-better --cost 1,2 --sql "+sql+" --report "+page)...)
	const rule = "CASE\n  WHEN \"x\" >= 1 THEN '=up'\n  ELSE 'none'\nEND"
	mention(t, text, `"=up" costs 1; "down" costs 2`, "Use the rule.", "x is 1.5", `"down" for everyone`, "the full model", "THEN '=up'")
	mention(t, string(must(os.ReadFile(sql))), rule)
	mention(t, html.UnescapeString(string(must(os.ReadFile(page)))), rule, "Use the rule.")

	var printed struct {
		SQL         string
		Recommended struct{ Treated float64 }
	}
	must(0, json.Unmarshal([]byte(succeed(t, args("--lower-is-better --budget 0.25 --json --sql "+sql)...)), &printed))
	if printed.Recommended.Treated != 0.25 || !strings.Contains(string(must(os.ReadFile(sql))), printed.SQL) {
		t.Errorf("under a budget it printed %+v", printed)
	}

	for want, more := range map[string]string{
		"lower-is-better": "", "replaces only a rule": "--higher-is-better --sql " + notes, "is the data": "--higher-is-better --sql " + data,
		"not both": "--higher-is-better --cost 1,x", "no one can be treated": "--higher-is-better --budget 0",
	} {
		_, message := output(t, 1, args(more)...)
		mention(t, message, want)
	}
}
