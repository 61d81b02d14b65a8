package datasets_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/tatee/table"
)

func floats(t *testing.T, d *datasets.Data, name string) []float64 {
	t.Helper()
	column, err := d.Table.Column(name)
	if err != nil {
		t.Fatal(err)
	}
	values, err := column.Floats()
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func simulate(t *testing.T, s datasets.Simulation) *datasets.Data {
	t.Helper()
	d, err := datasets.Simulate(s)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", name, got, want, tolerance)
	}
}

// naive returns the treated mean less the control mean.
func naive(t *testing.T, d *datasets.Data) float64 {
	_, slope := stat.LinearRegression(floats(t, d, datasets.Treatment), floats(t, d, datasets.Outcome), nil, false)
	return slope
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// checkLayout checks the size of the table, its first columns, which are labels,
// and that the outcome is the potential outcome of the row's arm.
func checkLayout(t *testing.T, d *datasets.Data, rows, covariates int, labels ...string) {
	t.Helper()
	names := d.Table.Names()
	if d.Table.Rows() != rows || len(names) != 2+covariates || names[0] != "t" || names[1] != "y" {
		t.Fatalf("%s has %d rows of %v", d.Name, d.Table.Rows(), names)
	}
	for _, c := range d.Table.Columns() {
		if (c.Kind() != table.Numeric) != slices.Contains(labels, c.Name()) {
			t.Errorf("%s: column %s is %s", d.Name, c.Name(), c.Kind())
		}
	}
	treated, y := floats(t, d, "t"), floats(t, d, "y")
	for i := range d.Y0 {
		if want := [2]float64{d.Y0[i], d.Y1[i]}[int(treated[i])]; y[i] != want {
			t.Fatalf("%s: row %d has outcome %v, but potential outcome %v", d.Name, i, y[i], want)
		}
	}
}

func checkNames(t *testing.T, d *datasets.Data, covariates string) {
	t.Helper()
	if got := strings.Join(d.Table.Names()[2:], " "); got != covariates {
		t.Errorf("%s has covariates %s", d.Name, got)
	}
}

// figures are the check figures of data with a known effect.
type figures struct{ treated, naive, ate, att, sd float64 }

// checkFigures compares the mean figures of some data sets with those of docs/data.md.
func checkFigures(t *testing.T, want figures, sets ...*datasets.Data) {
	t.Helper()
	var got figures
	n := float64(len(sets))
	for _, d := range sets {
		treated := floats(t, d, "t")
		ate, sd := stat.PopMeanStdDev(d.Effect(), nil)
		got.treated += countTreated(t, d) / n
		got.naive += naive(t, d) / n
		got.ate += ate / n
		got.att += stat.Mean(d.Effect(), treated) / n
		got.sd += sd / n
	}
	near(t, "treated", got.treated, want.treated, 0.05)
	near(t, "naive", got.naive, want.naive, 1e-6)
	near(t, "ATE", got.ate, want.ate, 1e-6)
	near(t, "ATT", got.att, want.att, 1e-6)
	near(t, "sd of the effect", got.sd, want.sd, 1e-6)
}

func countTreated(t *testing.T, d *datasets.Data) float64 {
	return math.Round(float64(d.Table.Rows()) * stat.Mean(floats(t, d, "t"), nil))
}

// armMean returns the mean outcome of the controls, 0, or the treated, 1.
func armMean(t *testing.T, d *datasets.Data, arm float64) float64 {
	control, slope := stat.LinearRegression(floats(t, d, "t"), floats(t, d, "y"), nil, false)
	return control + arm*slope
}

func minus(a, b []float64) []float64 {
	rest := slices.Clone(a)
	for i := range rest {
		rest[i] -= b[i]
	}
	return rest
}

// checkDraws checks, to five standard errors, that the treatment follows the
// propensity and, given a positive sd, that each arm has independent noise of that size.
func checkDraws(t *testing.T, d *datasets.Data, sd float64) {
	t.Helper()
	tolerance := 5 / math.Sqrt(float64(d.Table.Rows()))
	surprise := minus(floats(t, d, "t"), d.Propensity)
	near(t, "mean of t less the propensity", stat.Mean(surprise, nil), 0, tolerance/2)
	near(t, "its correlation with the propensity", stat.Correlation(surprise, d.Propensity, nil), 0, tolerance)
	if sd > 0 {
		noise0, noise1 := minus(d.Y0, d.Mu0), minus(d.Y1, d.Mu1)
		near(t, "correlation of the arms' noise", stat.Correlation(noise0, noise1, nil), 0, tolerance)
		for _, noise := range [][]float64{noise0, noise1} {
			near(t, "mean noise", stat.Mean(noise, nil), 0, sd*tolerance)
			near(t, "sd of noise", stat.StdDev(noise, nil), sd, sd*tolerance)
		}
	}
}

// checkSeed checks that equal seeds, and only they, give equal outcomes.
func checkSeed(t *testing.T, load func(seed uint64) (*datasets.Data, error)) {
	t.Helper()
	outcome := func(seed uint64) []float64 { return floats(t, must(load(seed)), "y") }
	if first := outcome(1); !slices.Equal(first, outcome(1)) || slices.Equal(first, outcome(2)) {
		t.Error("the seed does not decide the data")
	}
}

// loadAll returns a benchmark's variants from 1 to last.
func loadAll(t *testing.T, last int, load func(context.Context, int) (*datasets.Data, error)) []*datasets.Data {
	t.Helper()
	all := make([]*datasets.Data, last)
	for i := range all {
		var err error
		all[i], err = load(t.Context(), i+1)
		datasetstest.Require(t, err)
	}
	return all
}
