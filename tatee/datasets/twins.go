package datasets

import (
	"context"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/table"
)

// Twins returns Yoon, Jordon and van der Schaar's 11,400 pairs of twins, with 30
// covariates as numeric birth-certificate codes. Treatment is being the heavier
// twin and the outcome is death in the first year, so Y0 and Y1 are both real,
// and Tau is their difference. The seed decides which twin is observed:
//
//	w ~ U(−0.01, 0.01)³⁰,  p = σ(x·w + N(0, 0.01²)),  P(t = 1) = min(1, p / (2 mean p))
func Twins(ctx context.Context, seed uint64) (*Data, error) {
	s, err := open(ctx, "twins/Twin_data.csv.gz")
	if err != nil {
		return nil, err
	}
	const width = 30
	rng, names := newRand(seed, twinsStream), s.Names()
	p, covariates := make([]float64, s.Rows()), make([]table.Column, width)
	for j, name := range names[:width] {
		x := s.floats(name)
		if s.err != nil {
			return nil, s.err
		}
		floats.AddScaled(p, 0.02*rng.Float64()-0.01, x)
		covariates[j] = table.Numbers(strings.Trim(name, "'"), x)
	}
	for i := range p {
		p[i] = logistic(p[i] + 0.01*rng.NormFloat64())
	}
	mean := stat.Mean(p, nil)
	for i := range p {
		p[i] = min(1, p[i]/(2*mean))
	}
	y0, y1 := deaths(s.floats(names[width])), deaths(s.floats(names[width+1]))
	if s.err != nil {
		return nil, s.err
	}
	d := &Data{Name: "twins", Y0: y0, Y1: y1, Tau: difference(y1, y0), Propensity: p}
	return d.assign(rng, covariates)
}

// deaths turns outcome codes into 1 for a death and 0 for survival.
func deaths(codes []float64) []float64 {
	const survived = 9999
	died := make([]float64, len(codes))
	for i, code := range codes {
		died[i] = indicator(code < survived)
	}
	return died
}

// TwinsLouizos returns Louizos et al.'s 11,984 pairs of twins under 2 kg, with
// 75 covariates and the published treatment. The truth is as for [Twins].
// Gestation length drives treatment and only noisy proxies of it are given, so
// there is hidden confounding, and Propensity depends on more than the table.
func TwinsLouizos(ctx context.Context) (*Data, error) {
	s, err := open(ctx, "twins/Final_data_twins.csv.gz")
	if err != nil {
		return nil, err
	}
	d := &Data{Name: "twins-louizos", Y0: s.floats("y0"), Y1: s.floats("y1"), Propensity: s.floats("Propensity")}
	if s.err != nil {
		return nil, s.err
	}
	d.Tau = difference(d.Y1, d.Y0)
	// The covariates come just before T, y0, y1, yf, y_cf and Propensity.
	names := s.Names()
	end := len(names) - 6
	return s.observe(d, "T", "yf", s.covariates(names[end-75:end],
		"adequacy", "birattnd", "brstate_reg", "cigar6", "crace", "data_year", "dfageq", "drink5", "feduc6", "frace",
		"mager8", "meduc6", "mplbir_reg", "mpre5", "mrace", "nprevistq", "orfath", "ormoth", "pldel", "stoccfipb_reg"))
}
