package encode

import (
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/table"
)

// Decode returns the table that is nearest to having the inputs x.
func (cs Covariates) Decode(x matrix.Matrix) (*table.Table, error) {
	var columns []table.Column
	for c, at := range cs.Inputs() {
		inputs := make([][]float32, x.Rows)
		for i := range inputs {
			inputs[i] = x.Row(i)[at:][:c.Width()]
		}
		columns = append(columns, c.decode(c.Name, inputs))
	}
	return table.New(columns...)
}

func (n *Number) decode(name string, rows [][]float32) table.Column {
	values := make([]float64, len(rows))
	for i, inputs := range rows {
		values[i] = n.Centre + n.Scale*float64(inputs[0])
		if n.Signal != nil {
			values[i] += n.restScale() * float64(inputs[1])
		}
		if n.Flagged && inputs[len(inputs)-1] > 0.5 {
			values[i] = math.NaN()
		}
	}
	return table.Numbers(name, values)
}

func (c *Category) decode(name string, rows [][]float32) table.Column {
	labels := make([]string, len(rows))
	for i, inputs := range rows {
		if level := slices.Index(c.Slots, slices.Index(inputs, slices.Max(inputs))); level >= 0 {
			labels[i] = c.Labels[level]
		}
	}
	return table.Labels(name, labels)
}

func (l *Lookup) decode(name string, rows [][]float32) table.Column {
	labels := make([]string, len(rows))
	for i, inputs := range rows {
		labels[i] = l.nearest(inputs)
	}
	return table.Labels(name, labels)
}
