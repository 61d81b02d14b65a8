package datasets

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/table"
)

// The names of the first two columns of every [Data.Table].
const (
	Treatment = "t" // 1 for treated rows and 0 for controls.
	Outcome   = "y" // The observed outcome.
)

// Data is a table to fit, and the truth to judge the fit by. Each slice has an
// entry for every row, or is nil where that truth is unknown. Slices may be
// shared with other Data, and must not be modified.
type Data struct {
	// Name identifies the data, as in "ihdp-1".
	Name string
	// Table holds the Treatment, the Outcome and then only covariates, so a
	// model given all of it sees none of the truth.
	Table *table.Table
	// Mu0 and Mu1 are the expected outcomes without and with treatment.
	Mu0, Mu1 []float64
	// Y0 and Y1 are the potential outcomes, noise included. The Outcome is one of them.
	Y0, Y1 []float64
	// Tau is the true effect where Mu0 and Mu1 are unknown. [Data.Effect] covers both cases.
	Tau []float64
	// Propensity is the true probability of treatment.
	Propensity []float64
	// Randomised marks the rows that come from a randomised experiment.
	Randomised []bool
}

// Effect returns each row's true effect, Mu1 − Mu0 or else Tau, in a new slice.
// It is nil if the effect is unknown.
func (d *Data) Effect() []float64 {
	if d.Mu0 == nil || d.Mu1 == nil {
		return slices.Clone(d.Tau)
	}
	return difference(d.Mu1, d.Mu0)
}

// Observed returns the Treatment and Outcome columns, which must not be modified.
func (d *Data) Observed() (t, y []float64, err error) {
	s := source{Table: d.Table}
	t, y = s.floats(Treatment), s.floats(Outcome)
	return t, y, s.err
}

// withTable sets the table to the treatment, the outcome and the covariates, and returns d.
func (d *Data) withTable(t, y []float64, covariates []table.Column) (*Data, error) {
	var err error
	observed := []table.Column{table.Numbers(Treatment, t), table.Numbers(Outcome, y)}
	if d.Table, err = table.New(append(observed, covariates...)...); err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	return d, nil
}

// newColumns returns zeroed columns, cut from one allocation.
func newColumns(width, rows int) [][]float64 {
	cells, columns := make([]float64, width*rows), make([][]float64, width)
	for j := range columns {
		columns[j] = cells[j*rows : (j+1)*rows : (j+1)*rows]
	}
	return columns
}

// numbered returns columns named x1, x2 and so on.
func numbered(covariates [][]float64) []table.Column {
	columns := make([]table.Column, len(covariates))
	for j, x := range covariates {
		columns[j] = table.Numbers("x"+strconv.Itoa(j+1), x)
	}
	return columns
}

// choose returns, row by row, control where t is 0 and treated where it is 1.
func choose(t, control, treated []float64) []float64 {
	chosen := slices.Clone(control)
	for i := range chosen {
		if t[i] == 1 {
			chosen[i] = treated[i]
		}
	}
	return chosen
}

func difference(a, b []float64) []float64 { return floats.SubTo(make([]float64, len(a)), a, b) }

// checkNumber requires one of a benchmark's variants, which count from 1.
func checkNumber(benchmark, variants string, number, last int) error {
	if number < 1 || number > last {
		return fmt.Errorf("%s has %s 1 to %d, not %d", benchmark, variants, last, number)
	}
	return nil
}
