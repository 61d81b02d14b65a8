package table_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

func TestNewRefusesBadColumns(t *testing.T) {
	a := table.Numbers("a", []float64{1})
	_, err := table.New(a, table.Labels("b", nil))
	wantError(t, err, `"b" has 0 rows`, `"a" has 1`)
	_, err = table.New(a, a)
	wantError(t, err, `two columns are named "a"`)
	_, err = table.New(a, table.Numbers(" ", []float64{1}))
	wantError(t, err, "column 2 has no name")
}

func TestColumnByName(t *testing.T) {
	data := read(t, "Birth weight,age,AGE\n1,2,3\n")
	wantFloats(t, column(t, data, " birth  WEIGHT"), 1)
	wantFloats(t, column(t, data, "AGE"), 3)
	_, err := data.Column("Age")
	wantError(t, err, `could be any of the columns "age", "AGE"`)
	_, err = data.Column("")
	wantError(t, err, `"Birth weight", "age", "AGE"`)
}

func TestNumbersSharesItsSlice(t *testing.T) {
	values := []float64{1, nan, 3}
	got, err := table.Numbers("x", values).Floats()
	check(t, err)
	if &got[0] != &values[0] {
		t.Error("Floats copied the values")
	}
}

func TestLevels(t *testing.T) {
	codes, labels := table.Labels("x", []string{"Drug ", "01", "", "drug", "1.0", "NA", "café", "CAFE\u0301"}).Levels()
	if !slices.Equal(codes, []int32{0, 1, -1, 0, 1, 2, 3, 3}) || !slices.Equal(labels, []string{"Drug", "1", "NA", "café"}) {
		t.Errorf("levels = %v, %q", codes, labels)
	}
	wantCells(t, table.Numbers("x", []float64{1e6, math.Copysign(0, -1), nan, 0, 0.1}), "1000000", "0", "", "0", "0.1")

	data := read(t, "id,arm\n90071992547409931,None\n90071992547409932,drug\n")
	wantCells(t, column(t, data, "id"), "90071992547409931", "90071992547409932")
	wantCells(t, column(t, data, "arm"), "None", "drug")
	if table.Fold("1.0") != table.Fold(" 01") || table.Fold("1") == table.Fold("-1") {
		t.Error("Fold does not compare numbers by value")
	}
}

func TestKinds(t *testing.T) {
	data := read(t, "n,mixed,text,blank\n1,1,a,\n2,2,b,\nNone,x,3,\n")
	for i, want := range []table.Kind{table.Numeric, table.Mixed, table.Text, table.Numeric} {
		if c := data.Columns()[i]; c.Kind() != want {
			t.Errorf("%s is %v, want %v", c.Name(), c.Kind(), want)
		}
	}
	digits := table.Labels("zip", []string{"10", "", "2.5"})
	wantFloats(t, digits, 10, nan, 2.5)
	if digits.Kind() != table.Text {
		t.Errorf("labels are %v", digits.Kind())
	}
}

func TestSelectKeepsPlaces(t *testing.T) {
	data := read(t, "Title\nx,note\n1,\"two\nlines\"\n\noops,b\n3,c\n")
	_, err := column(t, data.Select([]int{2, 1}).Select([]int{1}), "x").Floats()
	wantError(t, err, "line 6", `"x"`, `"oops"`)

	x := column(t, data.Select([]int{2, 0, 2}), "x")
	wantFloats(t, x, 3, 1, 3)
	if x.Kind() != table.Numeric {
		t.Errorf("without its stray word the column is %v", x.Kind())
	}

	data, err = table.New(table.Labels("x", []string{"1", "2", "oops"}))
	check(t, err)
	_, err = column(t, data.Select([]int{2}), "x").Floats()
	wantError(t, err, `row 3, column "x"`)
}

func TestWriteCSVKeepsTextAsText(t *testing.T) {
	labels := []string{"=1+1", "@SUM(A1)", "-2+3", "-2", "a,b", ""}
	data, err := table.New(table.Labels("+name", labels), table.Numbers("x", []float64{-1, 1e-9, 2.5, nan, math.Inf(1), nan}))
	check(t, err)
	var out strings.Builder
	check(t, data.WriteCSV(&out))
	const want = "'+name,x\n'=1+1,-1\n'@SUM(A1),1e-09\n'-2+3,2.5\n-2,\n\"a,b\",Inf\nNA,\n"
	if out.String() != want {
		t.Fatalf("wrote %q, want %q", out.String(), want)
	}
	wantCells(t, column(t, read(t, want), "+name"), labels...)
}

func TestNumbersSurviveWriting(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	values := make([]float64, 5000)
	for i := range values {
		values[i] = rng.NormFloat64() * math.Pow(10, float64(rng.IntN(60)-30))
	}
	values[0], values[1] = 1.234, nan
	data, err := table.New(table.Numbers("x", values))
	check(t, err)
	var out strings.Builder
	check(t, data.WriteCSV(&out))
	wantFloats(t, column(t, read(t, out.String()), "x"), values...)
}
