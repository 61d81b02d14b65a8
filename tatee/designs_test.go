package tatee_test

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/tatee-go/tatee/tatee/table"
)

// design is a confounded study of six standard normal covariates.
type design struct {
	name     string
	binary   bool
	constant bool
	// selection scales the log-odds of treatment.
	selection float64
}

var designs = []design{
	{name: "confounded", selection: 0.6},
	{name: "poor overlap", selection: 1.8},
	{name: "binary outcome", selection: 0.6, binary: true},
	{name: "constant effect", selection: 0.6, constant: true},
}

func logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// row draws the covariates, and returns the chance of treatment and both expected outcomes.
func (d design) row(rng *rand.Rand, x *[6]float64) (chance float64, mu [2]float64) {
	for j := range x {
		x[j] = rng.NormFloat64()
	}
	chance = logistic(d.selection*(x[0]+0.5*x[1]-0.5*math.Abs(x[2])+0.4) - 0.3)
	mu[0] = 0.8*x[0] + math.Sin(x[1]) + 0.5*math.Abs(x[2]) + 0.3*x[3]*x[0]
	if mu[1] = mu[0] + 1; !d.constant {
		mu[1] += 0.6*math.Tanh(x[0]) + 0.5*x[4]
	}
	if d.binary {
		mu = [2]float64{logistic(mu[0] - 1), logistic(mu[1] - 1)}
	}
	return chance, mu
}

// truth returns the population's ATE, ATT and overlap-weighted effect, from a million rows.
func (d design) truth() (effects [3]float64) {
	rng := rand.New(rand.NewPCG(0, 0))
	var totals [3]float64
	for range 1_000_000 {
		chance, mu := d.row(rng, new([6]float64))
		for k, weight := range [3]float64{1, chance, chance * (1 - chance)} {
			effects[k], totals[k] = effects[k]+weight*(mu[1]-mu[0]), totals[k]+weight
		}
	}
	return [3]float64{effects[0] / totals[0], effects[1] / totals[1], effects[2] / totals[2]}
}

func (d design) draw(rows int, seed uint64) *table.Table {
	rng := rand.New(rand.NewPCG(seed, 1))
	flip := func(chance float64) float64 { return math.Floor(chance + rng.Float64()) }
	var x [6]float64
	var columns [2 + len(x)][]float64
	for range rows {
		chance, mu := d.row(rng, &x)
		treated := flip(chance)
		y := mu[int(treated)] + rng.NormFloat64()
		if d.binary {
			y = flip(mu[int(treated)])
		}
		for j, v := range append([]float64{treated, y}, x[:]...) {
			columns[j] = append(columns[j], v)
		}
	}
	named := []table.Column{table.Numbers("t", columns[0]), table.Numbers("y", columns[1])}
	for j, values := range columns[2:] {
		named = append(named, table.Numbers(fmt.Sprint("x", j+1), values))
	}
	return must(table.New(named...))
}
