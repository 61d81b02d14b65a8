package measure

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

// loops draws rows whose covariates lie on two circles, with the uniform angles θ and φ:
//
//	x(j) = cos(θ − jπ/6), x(6 + j) = cos(φ − jπ/6), for j from 1 to 6
//	P(treated) = logistic(1.5 cos θ)
//	μ0 = 2 sin θ + cos θ + cos φ
//	τ = 1 + sin 2θ + cos(θ − φ)
//
// Both arms go all the way round, but crowd at opposite sides. So their shapes are
// equal, as the topological loss asks, and their distributions, which balance matches, are not.
func loops(seed uint64) (_ *datasets.Data, err error) {
	const rows, views, outcomeNoise = 1250, 6, 0.5
	rng, d := rand.New(rand.NewPCG(seed, 2)), &datasets.Data{Name: string(Loops)}
	var t, y []float64
	var x [2 * views][]float64
	for range rows {
		theta, phi := 2*math.Pi*rng.Float64(), 2*math.Pi*rng.Float64()
		for j := range views {
			turn := float64(j+1) * math.Pi / views
			x[j], x[views+j] = append(x[j], math.Cos(theta-turn)), append(x[views+j], math.Cos(phi-turn))
		}
		treated := math.Floor(1/(1+math.Exp(-1.5*math.Cos(theta))) + rng.Float64())
		baseline, effect := 2*math.Sin(theta)+math.Cos(theta)+math.Cos(phi), 1+math.Sin(2*theta)+math.Cos(theta-phi)
		t, y = append(t, treated), append(y, baseline+treated*effect+outcomeNoise*rng.NormFloat64())
		d.Mu0, d.Mu1 = append(d.Mu0, baseline), append(d.Mu1, baseline+effect)
	}
	columns := []table.Column{table.Numbers(datasets.Treatment, t), table.Numbers(datasets.Outcome, y)}
	for j, values := range x {
		columns = append(columns, table.Numbers(fmt.Sprint("x", j+1), values))
	}
	d.Table, err = table.New(columns...)
	return d, err
}
