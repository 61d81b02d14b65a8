package measure

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/transport"
)

// moves returns the distance between the two places of each point.
func moves(clouds [2]topo.Cloud) []float64 {
	lengths := make([]float64, clouds[0].Len())
	for i := range lengths {
		lengths[i] = floats.Distance(clouds[0].Point(i), clouds[1].Point(i), 2)
	}
	return lengths
}

// covariates returns the rows of data whose covariates are all numbers.
func covariates(d *datasets.Data) (topo.Cloud, error) {
	columns := d.Table.Columns()[2:]
	cloud := topo.Cloud{Data: make([]float64, d.Table.Rows()*len(columns)), Dim: len(columns)}
	for j, c := range columns {
		values, err := c.Floats()
		if err != nil {
			return cloud, err
		}
		for i, v := range values {
			cloud.Data[i*cloud.Dim+j] = v
		}
	}
	return cloud, nil
}

// represent returns the representation of every row, in order.
func represent(model *tatee.Model, t *table.Table) (topo.Cloud, error) {
	controls, err := table.New(append([]table.Column{table.Numbers(datasets.Treatment, make([]float64, t.Rows()))}, t.Columns()[1:]...)...)
	if err != nil {
		return topo.Cloud{}, err
	}
	z, _, err := model.Representations(controls)
	return z, err
}

// gaps returns the 2-Wasserstein distances between two clouds, and between their H1 diagrams.
func gaps(ctx context.Context, a, b topo.Cloud) (points, loops float64, err error) {
	both := topo.Cloud{Data: slices.Concat(a.Data, b.Data), Dim: a.Dim}
	var pair transport.Pair
	if err := pair.Set(ctx, both, a.Len(), nil); err != nil {
		return 0, 0, err
	}
	cost, costErr := new(transport.Exact).Divergence(&pair, topo.Cloud{Data: make([]float64, len(both.Data)), Dim: both.Dim}, 1)
	first, firstErr := topo.Rips(ctx, a, topo.Options{})
	second, secondErr := topo.Rips(ctx, b, topo.Options{})
	if err := errors.Join(costErr, firstErr, secondErr); err != nil {
		return 0, 0, err
	}
	between, err := topo.Wasserstein(first.H1, second.H1)
	return math.Sqrt(max(cost, 0)), between.Distance, err
}

func size(c topo.Cloud) float64 {
	var variance float64
	for j := range c.Dim {
		variance += stat.PopVariance(coordinate(c, j), nil)
	}
	return math.Sqrt(variance)
}

func coordinate(c topo.Cloud, j int) (values []float64) {
	for i := range c.Len() {
		values = append(values, c.Data[i*c.Dim+j])
	}
	return values
}

// narrow halves the text that a point takes in the store. Networks compute in float32, so nothing is lost.
func narrow(values []float64) (out []float32) {
	for _, v := range values {
		out = append(out, float32(v))
	}
	return out
}
