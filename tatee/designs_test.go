package tatee_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// unit is a simulated row, before its arm and outcome are drawn.
type unit struct {
	x [6]float64
	// chances and mu are the chance of each arm, and the expected outcome under it.
	chances, mu []float64
}

// observation is a simulated row. group is its cluster or stratum.
type observation struct {
	unit
	arm              int
	y, weight, group float64
}

// design is a kind of study, with six standard normal covariates.
type design struct {
	name string
	rows int
	// roles are those beyond the treatment and outcome.
	roles tatee.Roles
	// unit draws a row of the population.
	unit func(*rand.Rand) unit
	// sample draws a study. By default its rows are independent units, with standard normal noise.
	sample func(d design, rng *rand.Rand) []observation
	// varies says that the expected effect depends on the covariates.
	varies bool
}

var designs = []design{
	{name: "confounded", rows: 500, unit: confounded(0.6, -0.3, true), varies: true},
	{name: "poor overlap", rows: 500, unit: confounded(1.8, -0.3, true), varies: true},
	{name: "binary outcome", rows: 500, unit: probabilities(confounded(0.6, -0.3, true)), sample: yesOrNo, varies: true},
	{name: "constant effect", rows: 500, unit: confounded(0.6, -0.3, false)},
	{name: "30 clusters", rows: 600, unit: confounded(0, 0, false), sample: inClusters(30), roles: tatee.Roles{Cluster: "group"}},
	{name: "200 clusters", rows: 800, unit: confounded(0.6, -0.3, false), sample: inClusters(200), roles: tatee.Roles{Cluster: "group"}},
	{name: "weights", rows: 500, unit: confounded(0.6, -0.3, false), sample: surveyed, roles: tatee.Roles{Weights: "weight"}},
	{name: "stratified chances", rows: 500, unit: confounded(0, 0, false), sample: stratified, roles: tatee.Roles{Randomised: true, Strata: "group"}},
	{name: "four arms", rows: 600, unit: fourArms},
	{name: "2% treated", rows: 1000, unit: confounded(0.3, -4, false)},
	{name: "revenue", rows: 1000, unit: shopper, sample: purchases},
}

func logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

func covariates(rng *rand.Rand) (x [6]float64) {
	for j := range x {
		x[j] = rng.NormFloat64()
	}
	return x
}

func baseline(x [6]float64) float64 {
	return 0.8*x[0] + math.Sin(x[1]) + 0.5*math.Abs(x[2]) + 0.3*x[3]*x[0]
}

// confounded has two arms. selection scales the log-odds of treatment, and offset shifts them.
func confounded(selection, offset float64, varies bool) func(*rand.Rand) unit {
	return func(rng *rand.Rand) unit {
		x := covariates(rng)
		chance, effect := logistic(selection*(x[0]+0.5*x[1]-0.5*math.Abs(x[2])+0.4)+offset), 1.0
		if varies {
			effect += 0.6*math.Tanh(x[0]) + 0.5*x[4]
		}
		return unit{x, []float64{1 - chance, chance}, []float64{baseline(x), baseline(x) + effect}}
	}
}

func probabilities(draw func(*rand.Rand) unit) func(*rand.Rand) unit {
	return func(rng *rand.Rand) unit {
		u := draw(rng)
		u.mu = []float64{logistic(u.mu[0] - 1), logistic(u.mu[1] - 1)}
		return u
	}
}

func fourArms(rng *rand.Rand) unit {
	u := unit{x: covariates(rng)}
	odds := []float64{1.5, math.Exp(0.5 * u.x[0]), math.Exp(-0.5 * u.x[1]), 0.7 * math.Exp(0.3*(u.x[0]+u.x[1]))}
	for arm, effect := range []float64{0, 1, -0.5, 0} {
		u.chances = append(u.chances, odds[arm]/(odds[0]+odds[1]+odds[2]+odds[3]))
		u.mu = append(u.mu, baseline(u.x)+effect)
	}
	return u
}

// meanPurchase is the mean of exp(4 + z) for a standard normal z.
var meanPurchase = math.Exp(4.5)

// shopper buys with a chance near 2.5%, which a randomised treatment raises by one point.
func shopper(rng *rand.Rand) unit {
	x := covariates(rng)
	chance := 0.05 * logistic(x[0])
	return unit{x, []float64{0.5, 0.5}, []float64{chance * meanPurchase, (chance + 0.01) * meanPurchase}}
}

// observe gives a unit the arm in whose chance the uniform number u falls.
func observe(row unit, u, noise float64) observation {
	o := observation{unit: row, weight: 1}
	for o.arm < len(row.chances)-1 && u > row.chances[o.arm] {
		u -= row.chances[o.arm]
		o.arm++
	}
	o.y = row.mu[o.arm] + noise
	return o
}

func independent(d design, rng *rand.Rand) (rows []observation) {
	for range d.rows {
		rows = append(rows, observe(d.unit(rng), rng.Float64(), rng.NormFloat64()))
	}
	return rows
}

func yesOrNo(d design, rng *rand.Rand) []observation {
	rows := independent(d, rng)
	for i, o := range rows {
		rows[i].y = math.Floor(o.mu[o.arm] + rng.Float64())
	}
	return rows
}

func purchases(d design, rng *rand.Rand) []observation {
	rows := independent(d, rng)
	for i, o := range rows {
		buys := math.Floor(o.mu[o.arm]/meanPurchase + rng.Float64())
		rows[i].y = buys * math.Exp(4+rng.NormFloat64())
	}
	return rows
}

// inClusters assigns whole clusters, whose sizes are log-normal. A cluster's rows share
// their first three covariates, a shift in the outcome, and a shift in the effect.
func inClusters(count int) func(design, *rand.Rand) []observation {
	const sizeDeviation = 0.7
	return func(d design, rng *rand.Rand) (rows []observation) {
		for cluster := range count {
			shared, u, shifts := d.unit(rng), rng.Float64(), []float64{0.5 * rng.NormFloat64(), 0}
			shifts[1] = shifts[0] + 0.2*rng.NormFloat64()
			size := float64(d.rows) / float64(count) * math.Exp(sizeDeviation*(rng.NormFloat64()-sizeDeviation/2))
			for range max(1, int(math.Round(size))) {
				row := unit{x: covariates(rng), chances: shared.chances}
				copy(row.x[:3], shared.x[:3])
				row.mu = []float64{baseline(row.x) + shifts[0], baseline(row.x) + shared.mu[1] - shared.mu[0] + shifts[1]}
				o := observe(row, u, rng.NormFloat64())
				o.group = float64(cluster)
				rows = append(rows, o)
			}
		}
		return rows
	}
}

// surveyed samples the treated more often when they do well, so that an unweighted effect is too high.
func surveyed(d design, rng *rand.Rand) (rows []observation) {
	for len(rows) < d.rows {
		noise := rng.NormFloat64()
		o := observe(d.unit(rng), rng.Float64(), noise)
		chance := 0.1 + 0.9*logistic(o.x[4]+float64(o.arm)*noise)
		if rng.Float64() < chance {
			o.weight = 1 / chance
			rows = append(rows, o)
		}
	}
	return rows
}

// stratified treats a fixed share of each of ten strata, from 14% to 86%. The share rises with the outcome.
func stratified(d design, rng *rand.Rand) (rows []observation) {
	const strata = 10
	size := d.rows / strata
	for stratum := range strata {
		share := 0.14 + 0.08*float64(stratum)
		for k := range size {
			row := d.unit(rng)
			row.chances = []float64{1 - share, share}
			o := observe(row, (float64(k)+0.5)/float64(size), 3*share+rng.NormFloat64())
			o.group = float64(stratum)
			rows = append(rows, o)
		}
	}
	return rows
}

// truth returns the population's ATE, ATT and overlap-weighted effect of an arm.
func (d design) truth(arm int) (effects [3]float64) {
	rng, rows := rand.New(rand.NewPCG(0, 0)), 1
	if d.varies {
		rows = 1_000_000
	}
	var totals [3]float64
	for range rows {
		u := d.unit(rng)
		chance := u.chances[arm]
		for k, weight := range [3]float64{1, chance, chance * u.chances[0] / (chance + u.chances[0])} {
			effects[k] += weight * (u.mu[arm] - u.mu[0])
			totals[k] += weight
		}
	}
	return [3]float64{effects[0] / totals[0], effects[1] / totals[1], effects[2] / totals[2]}
}

func (d design) config() tatee.Config {
	cfg := tatee.Config{Roles: d.roles}
	cfg.Treatment, cfg.Outcome = "t", "y"
	return cfg
}

func (d design) draw(seed uint64) *table.Table {
	if d.sample == nil {
		d.sample = independent
	}
	rows := d.sample(d, rand.New(rand.NewPCG(seed, 1)))
	var columns []table.Column
	add := func(name string, of func(observation) float64) {
		values := make([]float64, len(rows))
		for i, o := range rows {
			values[i] = of(o)
		}
		columns = append(columns, table.Numbers(name, values))
	}
	add("t", func(o observation) float64 { return float64(o.arm) })
	add("y", func(o observation) float64 { return o.y })
	for j := range rows[0].x {
		add(fmt.Sprint("x", j+1), func(o observation) float64 { return o.x[j] })
	}
	if d.roles.Weights != "" {
		add("weight", func(o observation) float64 { return o.weight })
	}
	if d.roles.Cluster != "" || d.roles.Strata != "" {
		add("group", func(o observation) float64 { return o.group })
	}
	return must(table.New(columns...))
}

// designNamed returns one of the designs.
func designNamed(name string) design {
	return designs[slices.IndexFunc(designs, func(d design) bool { return d.name == name })]
}
