package sweep

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/table"
)

// Data is a table that trials fit. It is immutable.
type Data struct {
	name   string
	table  *table.Table
	truth  []float64
	digest string
}

// NewData names a table. Truth, which may be nil, is each row's true effect.
func NewData(name string, t *table.Table, truth []float64) (*Data, error) {
	if t == nil {
		return nil, errors.New("the table is nil")
	}
	if truth != nil && len(truth) != t.Rows() {
		return nil, fmt.Errorf("there are %d true effects for %d rows", len(truth), t.Rows())
	}
	if row := slices.IndexFunc(truth, func(v float64) bool { return v-v != 0 }); row >= 0 {
		return nil, fmt.Errorf("%s: the true effect is missing or not finite", t.Columns()[0].Where(row))
	}
	hash := sha256.New()
	// Writing slices of numbers to a hash cannot fail.
	for _, c := range storeColumns(t) {
		_, _ = fmt.Fprintf(hash, "%q %q %d %d", c.Name, c.Labels, len(c.Numbers), len(c.Codes))
		_ = binary.Write(hash, binary.LittleEndian, c.Numbers)
		_ = binary.Write(hash, binary.LittleEndian, c.Codes)
	}
	_ = binary.Write(hash, binary.LittleEndian, truth)
	return &Data{name, t, truth, fmt.Sprintf("%.16x", hash.Sum(nil))}, nil
}

// FromDataset is NewData for a benchmark or a simulation.
func FromDataset(d *datasets.Data) (*Data, error) { return NewData(d.Name, d.Table, d.Effect()) }

// storedColumn is all that a fit can see of a column.
type storedColumn struct {
	Name    string
	Numbers []float64
	Codes   []int32
	Labels  []string
}

func storeColumns(t *table.Table) (columns []storedColumn) {
	for _, c := range t.Columns() {
		stored := storedColumn{Name: c.Name()}
		if c.Kind() == table.Numeric {
			stored.Numbers, _ = c.Floats() // it cannot fail for this kind
		}
		if c.Kind() != table.Numeric || c.Unit() != "" { // an amount such as "10 mg" may also name an arm
			stored.Codes, stored.Labels = c.Levels()
		}
		columns = append(columns, stored)
	}
	return columns
}

func (c storedColumn) column() table.Column {
	if c.Codes == nil {
		return table.Numbers(c.Name, c.Numbers)
	}
	cells := make([]string, len(c.Codes))
	for i, code := range c.Codes {
		if code >= 0 && int(code) < len(c.Labels) {
			cells[i] = c.Labels[code]
		}
	}
	if len(c.Numbers) == len(cells) {
		return table.Amounts(c.Name, c.Numbers, cells)
	}
	return table.Labels(c.Name, cells)
}

// withNoise returns the table with noise on its numeric covariates.
func (d *Data) withNoise(cfg tatee.Config, noise datasets.Noise, seed uint64) (*table.Table, error) {
	if noise == (datasets.Noise{}) {
		return d.table, nil
	}
	numeric, err := encode.NumericCovariates(d.table, cfg.Roles)
	if err != nil {
		return nil, err
	}
	// They go under other names, since a data set's columns t and y are never covariates.
	columns := d.table.Columns()
	var places []int
	var clean []table.Column
	for _, name := range numeric {
		at := slices.Index(d.table.Names(), name)
		values, _ := columns[at].Floats() // they have been read as numbers once
		places, clean = append(places, at), append(clean, table.Numbers(fmt.Sprint("x", at), values))
	}
	if len(clean) == 0 {
		return nil, errors.New("there is no numeric covariate to add noise to")
	}
	covariates, err := table.New(clean...)
	if err != nil {
		return nil, err
	}
	noisy, err := (&datasets.Data{Table: covariates}).WithNoise(noise, seed)
	if err != nil {
		return nil, err
	}
	for k, c := range noisy.Table.Columns() {
		values, _ := c.Floats()
		columns[places[k]] = table.Numbers(columns[places[k]].Name(), values)
	}
	return table.New(columns...)
}
