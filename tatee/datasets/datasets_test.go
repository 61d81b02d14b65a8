package datasets_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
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

// The figures are those of docs/data.md, computed from the files apart from this loader.
func TestIHDP(t *testing.T) {
	for _, c := range []struct {
		first, last    int
		naive, ate, sd float64
	}{
		{1, 1, 4.021121, 4.016067, 0.859161},
		{2, 2, 4.081421, 4.050839, 0.820675},
		{3, 3, 4.194157, 4.099164, 0.915913},
		{1, 80, 4.702761, 4.535832, 5.064575},
	} {
		t.Run(fmt.Sprint(c.first, "-", c.last), func(t *testing.T) {
			var naives, ates, sds []float64
			for i := c.first; i <= c.last; i++ {
				d, err := datasets.IHDP(t.Context(), i)
				datasetstest.Require(t, err)
				names := d.Table.Names()
				if d.Table.Rows() != 747 || len(names) != 27 || names[2] != "x1" || names[26] != "x25" {
					t.Fatalf("%s has %d rows of %v", d.Name, d.Table.Rows(), names)
				}
				treated := floats(t, d, datasets.Treatment)
				near(t, "treated", 747*stat.Mean(treated, nil), 139, 1e-9)
				near(t, "ATT", stat.Mean(d.Effect(), treated), 4, 1e-6)
				near(t, "least x14", slices.Min(floats(t, d, "x14")), 1, 0)
				ate, sd := stat.PopMeanStdDev(d.Effect(), nil)
				naives, ates, sds = append(naives, naive(t, d)), append(ates, ate), append(sds, sd)
			}
			near(t, "naive", stat.Mean(naives, nil), c.naive, 1e-6)
			near(t, "ATE", stat.Mean(ates, nil), c.ate, 1e-6)
			near(t, "sd of the effect", stat.Mean(sds, nil), c.sd, 1e-6)
		})
	}
}

func TestBadRequests(t *testing.T) {
	_, realisation := datasets.IHDP(t.Context(), 0)
	_, rows := datasets.Simulate(datasets.Simulation{Rows: -1})
	_, covariates := datasets.Simulate(datasets.Simulation{Covariates: 2})
	for want, err := range map[string]error{"1 to 80": realisation, "rows, not -1": rows, "at least 4": covariates} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v lacks %q", err, want)
		}
	}
}

func TestSimulationMatchesItsTruth(t *testing.T) {
	for _, binary := range []bool{false, true} {
		d := simulate(t, datasets.Simulation{Rows: 50_000, Covariates: 4, Binary: binary, Seed: 1})
		treated, y := floats(t, d, datasets.Treatment), floats(t, d, datasets.Outcome)
		noise := make([]float64, len(y))
		for i := range y {
			noise[i] = y[i] - d.Mu0[i] - treated[i]*(d.Mu1[i]-d.Mu0[i])
		}
		// The tolerances are about five standard errors.
		near(t, "treated share", stat.Mean(treated, nil), 0.5, 0.012)
		near(t, "mean noise", stat.Mean(noise, nil), 0, 0.012)
		near(t, "mean noise of the treated", stat.Mean(noise, treated), 0, 0.016)
		ate, sd := stat.MeanStdDev(d.Effect(), nil)
		if bias := naive(t, d) - ate; bias < ate/2 || sd < ate/2 {
			t.Errorf("binary %v: the ATE is %v, but confounding is only %v and heterogeneity %v", binary, ate, bias, sd)
		}
		if !binary {
			near(t, "ATE", ate, 1, 0.03)
			near(t, "sd of noise", stat.StdDev(noise, nil), 0.5, 0.01)
		} else if slices.ContainsFunc(y, func(v float64) bool { return v != 0 && v != 1 }) {
			t.Error("a binary outcome is neither 0 nor 1")
		}
	}
}

func TestSeedFixesTheSimulation(t *testing.T) {
	outcome := func(seed uint64) []float64 {
		return floats(t, simulate(t, datasets.Simulation{Seed: seed}), datasets.Outcome)
	}
	if first := outcome(1); !slices.Equal(first, outcome(1)) || slices.Equal(first, outcome(2)) {
		t.Error("the seed does not decide the data")
	}
}

func TestSplit(t *testing.T) {
	d := simulate(t, datasets.Simulation{Rows: 101})
	truth := make(map[float64]float64)
	for i, y := range floats(t, d, datasets.Outcome) {
		truth[y] = d.Mu1[i]
	}
	train, test := d.Split(0.25, 7)
	for _, part := range []*datasets.Data{train, test} {
		for i, y := range floats(t, part, datasets.Outcome) {
			near(t, "Mu1", part.Mu1[i], truth[y], 0)
			delete(truth, y)
		}
	}
	if test.Table.Rows() != 25 || len(truth) != 0 {
		t.Errorf("%d test rows, and %d rows in neither part", test.Table.Rows(), len(truth))
	}
	_, again := d.Split(0.25, 7)
	_, other := d.Split(0.25, 8)
	if !slices.Equal(test.Mu0, again.Mu0) || slices.Equal(test.Mu0, other.Mu0) {
		t.Error("the seed does not decide the split")
	}

	unknown := &datasets.Data{Table: d.Table}
	for share, want := range map[float64]int{-1: 0, 0: 0, math.NaN(): 0, 1: 101, 2: 101} {
		if _, test := unknown.Split(share, 1); test.Table.Rows() != want || test.Effect() != nil {
			t.Errorf("share %v gave %d rows with effects %v", share, test.Table.Rows(), test.Effect())
		}
	}
}

func ExampleSimulate() {
	data, err := datasets.Simulate(datasets.Simulation{Covariates: 4, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	train, test := data.Split(0.2, 1)
	fmt.Println(train.Table.Rows(), train.Table.Names())
	fmt.Println(len(test.Effect()), "true effects to score against")
	// Output:
	// 800 [t y x1 x2 x3 x4]
	// 200 true effects to score against
}
