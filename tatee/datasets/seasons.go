package datasets

import "math"

// Seasons draws rows whose covariates lie near a loop, which a good representation must keep. The
// default is 1000 rows. With θ the time of year, uniform from 0 to 2π, and σ the logistic function,
//
//	x_j      = cos(θ − j), plus normal noise of standard deviation 0.1, for j from 1 to 6
//	P(t = 1) = σ(cos θ)
//	baseline = 2 cos θ
//	effect   = 1 + 2 sin θ
//
// The outcome is baseline + t·effect, plus normal noise of standard deviation 0.5.
// The two outcomes together tell every time of year from every other.
func Seasons(rows int, seed uint64) (*Data, error) {
	rows, err := simulatedRows(rows)
	if err != nil {
		return nil, err
	}
	rng, x, t := newRand(seed, seasonsStream), newColumns(6, rows), make([]float64, rows)
	d := newSimulated("seasons", rows)
	d.Y0, d.Y1 = make([]float64, rows), make([]float64, rows)
	for i := range rows {
		theta := 2 * math.Pi * rng.Float64()
		for j := range x {
			x[j][i] = math.Cos(theta-float64(j+1)) + 0.1*rng.NormFloat64()
		}
		d.Propensity[i], d.Mu0[i] = logistic(math.Cos(theta)), 2*math.Cos(theta)
		d.Mu1[i], t[i] = d.Mu0[i]+1+2*math.Sin(theta), bernoulli(rng, d.Propensity[i])
		d.Y0[i], d.Y1[i] = d.Mu0[i]+0.5*rng.NormFloat64(), d.Mu1[i]+0.5*rng.NormFloat64()
	}
	return d.withTable(t, choose(t, d.Y0, d.Y1), numbered(x))
}
