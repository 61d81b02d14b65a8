package datasets_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

// testdata/stable.json holds reference quantiles at scale 1.
func TestStableQuantiles(t *testing.T) {
	var cases []struct {
		Alpha, Beta float64
		P, Quantile []float64
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/stable.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	const size = 50_000
	for _, c := range cases {
		for _, scale := range []float64{1, 0.1} {
			draws := must(datasets.Noise{Alpha: c.Alpha, Beta: c.Beta, Scale: scale}.Sample(size, 1))
			slices.Sort(draws)
			for k, p := range c.P {
				q := scale * c.Quantile[k]
				if c.Alpha == 1 { // By the characteristic function, scaling then shifts too.
					q += 2 / math.Pi * c.Beta * scale * math.Log(scale)
				}
				name := fmt.Sprintf("α %v, β %v, scale %v: P(X ≤ %v)", c.Alpha, c.Beta, scale, q)
				near(t, name, stat.CDF(q, stat.Empirical, draws, nil), p, 4*math.Sqrt(p*(1-p)/size))
			}
		}
	}
}

func TestNoiseCells(t *testing.T) {
	cells := datasets.NoiseCells()
	for i, c := range cells {
		onGrid := math.Mod(c.Alpha, 0.25) == 0 && math.Mod(c.Beta, 0.25) == 0
		if !onGrid || c.Alpha < 1 || math.Abs(c.Beta) > 2-c.Alpha || slices.Index(cells, c) != i {
			t.Errorf("cell %d is %+v", i, c)
		}
	}
	if len(cells) != 25 {
		t.Errorf("there are %d cells", len(cells))
	}
}

func TestWithNoise(t *testing.T) {
	nan := math.NaN()
	d := &datasets.Data{Mu0: []float64{1, 2, 3, 4, 5}, Table: must(table.New(
		table.Numbers("t", []float64{0, 1, 0, 1, 0}),
		table.Numbers("y", []float64{5, 6, 7, 8, 9}),
		table.Numbers("continuous", []float64{3, 9, 11, 17, nan}), // Mean 10 and sd 5.
		table.Numbers("binary", []float64{1, 2, 2, nan, 1}),
		table.Numbers("constant", []float64{4, 4, 4, 4, 4}),
		table.Labels("code", []string{"1", "2", "3", "1", "2"}),
	))}
	show := func(d *datasets.Data, names ...string) (text string) {
		for _, name := range names {
			text += fmt.Sprintf("%.9g", floats(t, d, name))
		}
		return text
	}
	covariates, before := []string{"continuous", "binary", "constant"}, show(d, d.Table.Names()...)
	clean := must(d.Standardised())
	if got := show(clean, covariates...); got != "[-1.4 -0.2 0.2 1.4 NaN][1 2 2 NaN 1][4 4 4 4 4]" {
		t.Errorf("standardised covariates are %s", got)
	}

	noise := datasets.Noise{Alpha: 1.5, Beta: 0.5}
	noisy := must(d.WithNoise(noise, 7))
	noise.Scale = 0.1
	draws := must(noise.Sample(15, 7))
	for j, name := range covariates {
		for i, x := range floats(t, clean, name) {
			if got := floats(t, noisy, name)[i]; !math.IsNaN(x) || !math.IsNaN(got) {
				near(t, name, got, x+draws[5*j+i], 1e-12)
			}
		}
	}
	checkLayout(t, noisy, 5, 4, "code")
	if show(noisy, "t", "y", "code") != show(d, "t", "y", "code") || !slices.Equal(noisy.Mu0, d.Mu0) {
		t.Error("noise changed more than the numeric covariates")
	}
	if show(d, d.Table.Names()...) != before {
		t.Error("the original changed")
	}
	if show(must(d.WithNoise(noise, 8)), "binary") == show(noisy, "binary") {
		t.Error("the seed does not decide the noise")
	}
}
