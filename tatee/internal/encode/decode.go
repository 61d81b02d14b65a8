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
		values, labels := make([]float64, x.Rows), make([]string, x.Rows)
		for i := range x.Rows {
			if inputs := x.Row(i)[at:][:c.Width()]; c.Number != nil {
				values[i] = c.Number.decode(inputs)
			} else {
				labels[i] = c.Category.decode(inputs)
			}
		}
		if c.Number != nil {
			columns = append(columns, table.Numbers(c.Name, values))
		} else {
			columns = append(columns, table.Labels(c.Name, labels))
		}
	}
	return table.New(columns...)
}

func (n *Number) decode(inputs []float32) float64 {
	if n.Flagged && inputs[len(inputs)-1] > 0.5 {
		return math.NaN()
	}
	v := n.Centre + n.Scale*float64(inputs[0])
	if n.Signal != nil {
		v += n.restScale() * float64(inputs[1])
	}
	return v
}

func (c *Category) decode(inputs []float32) string {
	if k := slices.Index(c.Slots, slices.Index(inputs, slices.Max(inputs))); k >= 0 {
		return c.Labels[k]
	}
	return ""
}
