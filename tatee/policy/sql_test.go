package policy_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/policy"
	"github.com/tatee-go/tatee/tatee/table"
)

const (
	numberName, labelName = `a" FROM t; --`, "ci'ty"
	treated               = `x'); DROP TABLE t; --\`
)

// awkward has names and labels that would end a string, a label spelt in two ways, dates, codes, and perhaps
// missing cells. The effect changes its sign with two of the columns, which the seed chooses.
func awkward(rows int, seed uint64, missing float64, cities ...string) *table.Table {
	rng := rand.New(rand.NewPCG(seed, 0))
	var number, code, y []float64
	var city, day, arm []string
	for range rows {
		n, c, d, k := rng.NormFloat64(), rng.IntN(len(cities)), float64(19_000+rng.IntN(700)), float64(rng.IntN(4))
		signs := []bool{n > 0.3, c < 2, d > 19_300, k == 2}
		if rng.Float64() < missing {
			n, k, signs[0], signs[3] = math.NaN(), math.NaN(), seed%2 == 0, true
		}
		number, code, city, day = append(number, n), append(code, k), append(city, cities[c]), append(day, table.FormatDays(d))
		if rng.Float64() < missing {
			city[len(city)-1], day[len(day)-1] = "", ""
		}
		a, effect := rng.IntN(2), -1.0
		if signs[seed%4] != signs[(seed+1)%4] {
			effect = 1
		}
		arm, y = append(arm, []string{"none", treated}[a]), append(y, float64(a)*effect+rng.NormFloat64()/4)
	}
	return must(table.New(table.Numbers(numberName, number), table.Labels(labelName, city), table.Labels("day", day), table.Numbers("code", code),
		table.Labels("arm", arm), table.Numbers("y", y)))
}

// inSQLite returns the value of an expression for each row. It sends every text as hexadecimal, so that its own quoting plays no part.
func inSQLite(t *testing.T, data *table.Table, expression string) []string {
	var script strings.Builder
	script.WriteString("CREATE TABLE t ([" + strings.Join(data.Names(), "], [") + "]);\n")
	for i := range data.Rows() {
		var cells []string
		for _, c := range data.Columns() {
			cell := cmp.Or(c.Text(i), "NULL")
			if cell != "NULL" && c.Kind() == table.Text {
				cell = fmt.Sprintf("CAST(x'%x' AS TEXT)", cell)
			}
			cells = append(cells, cell)
		}
		fmt.Fprintf(&script, "INSERT INTO t VALUES (%s);\n", strings.Join(cells, ", "))
	}
	sqlite := exec.CommandContext(t.Context(), "sqlite3", "-bail")
	sqlite.Stdin = strings.NewReader(script.String() + "SELECT " + expression + " FROM t ORDER BY rowid;\n")
	out, err := sqlite.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
}

func TestSQLChoosesAsTheRuleDoes(t *testing.T) {
	if _, err := exec.LookPath("sqlite3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("this needs sqlite3")
	}
	cities := []string{"O'Hare", "o'hare", `back\`, "東京", "a\nb", "c", "d", "e"}
	for seed := range uint64(8) {
		r := request()
		r.Categorical, r.Depth = []string{"code"}, 2+int(seed%2)
		rule := must(policy.Learn(t.Context(), awkward(500, seed, 0.1*float64(seed/4), cities...), r)).Rule
		fresh := awkward(400, 99, 0.2, append(cities, "unseen")...)
		want := must(rule.Choose(fresh))
		if got := inSQLite(t, fresh, rule.SQL()); !slices.Equal(got, want) || len(rule.Leaves) < 3 || !slices.Contains(want, treated) {
			t.Errorf("seed %d: SQLite chooses otherwise, or the rule is trivial:\n%s", seed, rule.SQL())
		}
	}
}
