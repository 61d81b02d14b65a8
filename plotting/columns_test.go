package plotting

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/table"
)

func TestBinsHoldEquallyManyWholeNumbers(t *testing.T) {
	var values []float64
	for k := range 100 {
		values = append(values, float64(20+k%50))
	}
	if scale, counts := binned(values); scale != (span{19.5, 69.5}) || !slices.Equal(counts, slices.Repeat([]float64{10}, 10)) {
		t.Errorf("the bins span %v, and hold %v", scale, counts)
	}
	for _, few := range [][]float64{nil, {0.5}, {1e300, -1e300}, {7, 7}} {
		if _, counts := binned(few); floats.Sum(counts) != float64(len(few)) {
			t.Errorf("%v is counted as %v", few, counts)
		}
	}
}

func TestColumnsAreDrawnByTheirKind(t *testing.T) {
	data, err := table.New(table.Numbers("age", []float64{30, nan, 50}), table.Labels("city", []string{"Oslo", "Rome", "Rome"}),
		table.Labels("joined", []string{"2024-01-01", "2024-06-01", "2024-01-21"}))
	if err != nil {
		t.Fatal(err)
	}
	drawn := func(figure *Figure, err error) *Figure {
		if err != nil {
			t.Fatal(err)
		}
		return figure
	}
	wantTexts(t, drawn(Histogram(data, "age")), "age", "rows", missingNote(1))
	wantTexts(t, drawn(Histogram(data, "city")), "Rome", "Oslo")
	scatter := drawn(Scatter(data, "joined", "age"))
	wantTexts(t, scatter, "joined", "age", "2024-01-11", missingNote(1))
	wantAxes(t, scatter.Panels[0][0], span{19723, 19743}, span{30, 50})
	if _, err := Scatter(data, "city", "age"); err == nil {
		t.Error("labels were drawn as numbers")
	}
}
