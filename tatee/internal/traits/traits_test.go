package traits

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

func of(t *testing.T, column table.Column) Trait {
	t.Helper()
	rows := make([]int, column.Len())
	for i := range rows {
		rows[i] = i
	}
	trait, err := New(column, rows, false, SearchBins)
	if err != nil {
		t.Fatal(err)
	}
	return trait
}

func drawn(draw func(*rand.Rand) float64) []float64 {
	rng, values := rand.New(rand.NewPCG(1, 2)), make([]float64, 4000)
	for i := range values {
		values[i] = draw(rng)
	}
	return values
}

func dates(days []float64) table.Column {
	var labels []string
	for _, day := range days {
		labels = append(labels, table.FormatDays(day))
	}
	return table.Labels("x", labels)
}

func TestGroupsHaveRoundEdgesAndANaturalOrder(t *testing.T) {
	numbers := func(draw func(*rand.Rand) float64) table.Column { return table.Numbers("x", drawn(draw)) }
	for _, c := range []struct {
		column table.Column
		want   []string
	}{
		{numbers(func(r *rand.Rand) float64 { return 20 + 80*r.Float64() }), []string{"under 40", "40 to under 60", "60 to under 80", "80 and over"}},
		{numbers(func(r *rand.Rand) float64 { return float64(r.IntN(40)) }), []string{"under 10", "10 to 19", "20 to 29", "30 and over"}},
		{numbers(func(r *rand.Rand) float64 { return 0.4*r.Float64() - 0.1 }), []string{"under 0", "0 to under 0.1", "0.1 to under 0.2", "0.2 and over"}},
		{table.Numbers("x", []float64{2.5, -1, math.NaN(), 10}), []string{"-1", "2.5", "10", "(missing)"}},
		{table.Labels("x", []string{"week 10", "Week 2", "", "10", "9.5", "Éte", "fall"}), []string{"9.5", "10", "Éte", "fall", "Week 2", "week 10", "(missing)"}},
		{dates(drawn(func(r *rand.Rand) float64 { return float64(18262 + r.IntN(1461)) })),
			[]string{"before 2021-01-01", "2021-01-01 to 2021-12-31", "2022-01-01 to 2022-12-31", "2023-01-01 and after"}},
	} {
		var got []string
		for _, g := range of(t, c.column).Groups(4) {
			got = append(got, g.Label)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("the groups are %q, want %q", got, c.want)
		}
	}
}

func TestACommonValueIsAGroupOfItsOwn(t *testing.T) {
	spending := drawn(func(r *rand.Rand) float64 { return float64(r.IntN(4)/3) * 100 * r.ExpFloat64() })
	if first := of(t, table.Numbers("x", spending)).Groups(4)[0]; first.Label != "0" {
		t.Errorf("the first group is %q", first.Label)
	}
}

func TestEveryCutLiesInItsGap(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		above := rng.NormFloat64() * math.Pow10(rng.IntN(40)-20)
		upTo := max(above+math.Abs(above)*math.Pow10(2-rng.IntN(20)), math.Nextafter(above, math.Inf(1)))
		if c := Number.roundest(above, upTo); !(above < c.value && c.value <= upTo) {
			t.Fatalf("the cut between %v and %v is %v", above, upTo, c.value)
		}
	}
}

func TestWordsAndSQLPlaceMissingCellsAlike(t *testing.T) {
	age, city := of(t, table.Numbers("a\"ge", []float64{20, 30, 40, 50, 60})), of(t, table.Labels("city", []string{"O'Hare", "o'hare", "Oslo", "Rome"}))
	young, near := age.Cut(Sweep{0, 1}, []float64{1, 1, 1, 1, 1, 0}), city.Cut(Sweep{0}, nil)
	for want, got := range map[string]string{
		`a"ge under 40`:                          ExactWords([]Condition{young}),
		`a"ge 40 and over (or missing)`:          ExactWords([]Condition{young.Not()}),
		`a"ge 40 and over, city is not O'Hare`:   Words([]Condition{young.Not(), near.Not()}),
		`a"ge is 40`:                             Words(And([]Condition{young.Not()}, Condition{age.Scale, 0b111})),
		`"a""ge" < 40`:                           young.SQL(),
		`TRIM("city") IN ('O''Hare', 'o''hare')`: near.SQL(),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
