package table_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

const people = "id,age,city,joined\n007,61,Oslo,2024-01-01\n008,,Rome,2024-01-03\n009,35,oslo,2024-01-11\n010,50,,\n"

func TestFilterDeriveAndSave(t *testing.T) {
	data, err := read(t, people).Derive("decades", func(r table.Row) float64 { return r.Number("age") / 10 })
	check(t, err)
	data, err = data.DeriveText("city", func(r table.Row) string { return "=" + r.Text("city") })
	check(t, err)
	data, err = data.Filter(func(r table.Row) bool { return r.Number("decades") >= 5 })
	check(t, err)
	path := filepath.Join(t.TempDir(), "older.csv")
	check(t, data.Save(path))
	saved, err := os.ReadFile(path)
	if want := "id,age,city,joined,decades\n007,61,'=Oslo,2024-01-01,6.1\n010,50,'=,,5\n"; err != nil || string(saved) != want {
		t.Errorf("the file has %q, want %q", saved, want)
	}
	if where := column(t, data, "decades").Where(1); where != "line 5" {
		t.Errorf("the second row is from %s", where)
	}
}

func TestRowsNameWhatTheyCannotGive(t *testing.T) {
	data := read(t, people)
	_, err := data.Filter(func(r table.Row) bool { return r.Text("town") == "" })
	wantError(t, err, `no column is named "town"`)
	_, err = data.Derive("twice", func(r table.Row) float64 { return 2 * r.Number("city") })
	wantError(t, err, "line 2", `"Oslo"`)
}

func TestSaveKeepsTheSourceAndOtherFormats(t *testing.T) {
	path := filepath.Join(t.TempDir(), "people.csv")
	check(t, os.WriteFile(path, []byte(people), 0o600))
	data, err := table.Read(path)
	check(t, err)
	wantError(t, data.Select([]int{0}).Save(path), "was read from")
	wantError(t, data.Save(path+".xlsx"), "must end in .csv")
}

func TestDescribeSummarisesEachKindOfColumn(t *testing.T) {
	want := [][]string{
		{"age", "numeric", "1", "3", "35", "50", "48.66667", "61", ""},
		{"city", "text", "1", "2", "", "", "", "", "Oslo (2)"},
		{"joined", "date", "1", "3", "2024-01-01", "2024-01-03", "2024-01-05", "2024-01-11", ""},
	}
	if got := read(t, people).Describe().Glimpse(9).Rows[1:]; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q", got)
	}
}

func TestALargeTablePrintsBriefly(t *testing.T) {
	var columns []table.Column
	for j := range 500 {
		columns = append(columns, table.Labels(fmt.Sprint("c", j), slices.Repeat([]string{"\x1b[2J" + strings.Repeat("long", 50)}, 1000)))
	}
	data, err := table.New(columns...)
	check(t, err)
	if text := fmt.Sprint(data); strings.Count(text, "\n") != 11 || len(text) > 8000 || strings.Contains(text, "\x1b") || !strings.Contains(text, "10 of 1000 rows, and 10 of 500 columns") {
		t.Errorf("it prints %q", text)
	}
}
