package datasets

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/tatee-go/tatee/tatee/table"
)

// The names of the first two columns of every [Data.Table].
const (
	Treatment = "t" // 1 for treated rows and 0 for controls.
	Outcome   = "y" // The observed outcome.
)

// Data is a table to fit, and the truth to judge the fit by.
type Data struct {
	// Name identifies the data, as in "ihdp-1".
	Name string
	// Table holds the Treatment, the Outcome and then only covariates, so a
	// model given all of it sees none of the truth.
	Table *table.Table
	// Mu0 and Mu1 are each row's expected outcome without and with treatment.
	// They are nil where the truth is unknown.
	Mu0, Mu1 []float64
}

// Effect returns each row's true effect, Mu1 − Mu0, or nil if it is unknown.
func (d *Data) Effect() []float64 {
	if d.Mu0 == nil || d.Mu1 == nil {
		return nil
	}
	effect := make([]float64, len(d.Mu0))
	for i := range effect {
		effect[i] = d.Mu1[i] - d.Mu0[i]
	}
	return effect
}

// Select returns the given rows, counted from 0, with their truth.
func (d *Data) Select(rows []int) *Data {
	pick := func(values []float64) []float64 {
		if values == nil {
			return nil
		}
		picked := make([]float64, len(rows))
		for i, row := range rows {
			picked[i] = values[row]
		}
		return picked
	}
	return &Data{Name: d.Name, Table: d.Table.Select(rows), Mu0: pick(d.Mu0), Mu1: pick(d.Mu1)}
}

// Split divides the rows at random, keeping their order. The test set gets
// testShare of them, to the nearest row; a share outside [0, 1] acts as the
// nearer end. The split depends only on the seed and the number of rows.
func (d *Data) Split(testShare float64, seed uint64) (train, test *Data) {
	n, size := d.Table.Rows(), 0
	if testShare > 0 {
		size = int(math.Round(min(testShare, 1) * float64(n)))
	}
	order := rand.New(rand.NewPCG(seed, splitStream)).Perm(n)
	slices.Sort(order[:size])
	slices.Sort(order[size:])
	return d.Select(order[size:]), d.Select(order[:size])
}

// Random streams, so that one seed gives unrelated draws for different jobs.
const (
	splitStream = iota + 1
	simulationStream
)

// newTable returns the treatment, the outcome, and covariates named x1, x2 and so on.
func newTable(t, y []float64, covariates [][]float64) (*table.Table, error) {
	columns := []table.Column{table.Numbers(Treatment, t), table.Numbers(Outcome, y)}
	for j, x := range covariates {
		columns = append(columns, table.Numbers("x"+strconv.Itoa(j+1), x))
	}
	return table.New(columns...)
}
