package datasets_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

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

func TestHoldoutCarriesAllTruth(t *testing.T) {
	from := func(v float64) []float64 { return []float64{v, v + 1, v + 2} }
	d := &datasets.Data{
		Table: must(table.New(table.Numbers("y", from(0)))), Randomised: []bool{false, false, true},
		Mu0: from(10), Mu1: from(20), Y0: from(30), Y1: from(40), Tau: from(50), Propensity: from(60),
	}
	show := func(d *datasets.Data) string {
		return fmt.Sprint(floats(t, d, "y"), d.Mu0, d.Mu1, d.Y0, d.Y1, d.Tau, d.Propensity, d.Randomised)
	}
	train, test := d.Holdout([]int{2, 0})
	for _, c := range [][2]string{
		{show(train), "[1] [11] [21] [31] [41] [51] [61] [false]"},
		{show(test), "[2 0] [12 10] [22 20] [32 30] [42 40] [52 50] [62 60] [true false]"},
		{show(d.Experiment()), "[2] [12] [22] [32] [42] [52] [62] [true]"},
		{show((&datasets.Data{Table: d.Table}).Experiment()), "[] [] [] [] [] [] [] []"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
