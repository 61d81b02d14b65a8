package datasets_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

func errorOf[T any](_ T, err error) error { return err }

func TestBadRequests(t *testing.T) {
	ctx, d := t.Context(), simulate(t, datasets.Simulation{Rows: 5})
	infinite := &datasets.Data{Table: must(table.New(table.Numbers("x", []float64{0, math.Inf(1)})))}
	_, _, split := datasets.JobsSplit(ctx, 11)
	_, _, observed := infinite.Observed()
	for _, c := range []struct {
		err  error
		want string
	}{
		{errorOf(datasets.IHDP(ctx, 0)), "1 to 80, not 0"},
		{errorOf(datasets.IHDPTestRows(ctx, 81)), "1 to 80, not 81"},
		{split, "splits 1 to 10"},
		{errorOf(datasets.ACIC2016(ctx, 78)), "settings 1 to 77"},
		{errorOf(datasets.ACIC2016Causallib(ctx, 11)), "files 1 to 10"},
		{errorOf(datasets.Hillstrom(ctx, "kids", datasets.Visit)), `not "kids"`},
		{errorOf(datasets.Hillstrom(ctx, datasets.MensEmail, "recency")), `not "recency"`},
		{errorOf(datasets.Simulate(datasets.Simulation{Rows: -1})), "rows, not -1"},
		{errorOf(datasets.Simulate(datasets.Simulation{Covariates: 2})), "at least 4"},
		{errorOf(datasets.Synthetic(datasets.SyntheticSettings{Rows: -2})), "rows, not -2"},
		{errorOf(datasets.Synthetic(datasets.SyntheticSettings{Instrument: 3})), "instrument"},
		{errorOf(d.WithNoise(datasets.Noise{}, 1)), "alpha"},
		{errorOf(d.WithNoise(datasets.Noise{Alpha: 1, Beta: math.NaN()}, 1)), "beta"},
		{errorOf(datasets.Noise{Alpha: 2, Scale: -1}.Sample(1, 1)), "scale"},
		{errorOf(datasets.Noise{Alpha: 2}.Sample(-1, 1)), "-1 draws"},
		{errorOf(infinite.Standardised()), `row 2, column "x"`},
		{observed, `no column is named "t"`},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("error %v lacks %q", c.err, c.want)
		}
	}
}

func TestAbsentFilesSayWhetherTheyHaveAURL(t *testing.T) {
	for _, name := range []string{"TATEE_DATA", "XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("TATEE_OFFLINE", "1")
	ctx := t.Context()
	check := func(want string, errs ...error) {
		for _, err := range errs {
			if !errors.Is(err, datasets.ErrUnavailable) || !strings.Contains(err.Error(), want) {
				t.Errorf("error %v is not ErrUnavailable, or lacks %q", err, want)
			}
		}
	}
	_, _, ihdp := datasets.IHDPSplit(ctx, 1)
	_, _, jobs := datasets.JobsSplit(ctx, 1)
	_, _, mnist := datasets.HCMNIST(ctx, 1)
	check("run scripts/acic2016.R", errorOf(datasets.ACIC2016(ctx, 7)))
	check("save https://", ihdp, jobs, errorOf(datasets.IHDP(ctx, 51)), mnist, errorOf(datasets.Twins(ctx, 1)), errorOf(datasets.TwinsLouizos(ctx)),
		errorOf(datasets.Jobs(ctx)), errorOf(datasets.ACIC2018Masked(ctx, 1)), errorOf(datasets.ACIC2016Causallib(ctx, 1)),
		errorOf(datasets.NHEFS(ctx)), errorOf(datasets.HillstromFile(ctx)))
}
