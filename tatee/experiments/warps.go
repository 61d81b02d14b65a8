package experiments

import (
	"context"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
	"github.com/tatee-go/tatee/topo"
)

// Warps shows what an invertible representation does to the plane of two covariates.
type Warps struct {
	Stamp Stamp
	// Covariates is the plane as it is, standardised.
	Covariates Plane
	// Flows are without balancing, and then with it.
	Flows []Flow

	tableStamp Stamp
}

// Plane is the first trial's rows, and a square mesh, in one set of coordinates.
type Plane struct {
	// Arms holds the controls, and then the treated rows.
	Arms [2]topo.Cloud
	// Mesh holds the mesh's lines, in both directions.
	Mesh []topo.Cloud
}

// Flow is a representation trained with one weight of balance.
type Flow struct {
	Balance float64
	Plane
	// Growth is the size of the represented rows over that of the rows, and Stretch
	// the most that the distance between two rows grows. Both are medians over every trial.
	Growth, Stretch tatee.Estimate
}

// ORInvertible returns the invertible representation without and with balancing.
func (s *Study) ORInvertible(ctx context.Context) (*Warps, error) {
	p := s.flowPlan()
	trials, err := p.results(ctx, s)
	if err != nil {
		return nil, err
	}
	first := trials[0][0]
	return &Warps{p.stamp, planeOf(first.Before, first.Treated), each(flowBalances, func(balance float64) Flow {
		warps := trials[balance]
		return Flow{
			balance, planeOf(warps[0].After, first.Treated),
			medianOf(each(warps, func(w measure.Warp) float64 { return w.Growth })), medianOf(each(warps, func(w measure.Warp) float64 { return w.Stretch })),
		}
	}), p.stamp.with("%d trials", s.repeats)}, nil
}

func planeOf(coordinates []float32, treated []float64) Plane {
	const side = measure.MeshSide
	points, p := plane(coordinates), Plane{Arms: [2]topo.Cloud{{Dim: 2}, {Dim: 2}}}
	for i, t := range treated {
		p.Arms[int(t)].Data = append(p.Arms[int(t)].Data, points.Point(i)...)
	}
	mesh := points.Slice(len(treated), points.Len())
	for line := 0; line < side; line += 3 {
		column := topo.Cloud{Dim: 2}
		for k := line; k < mesh.Len(); k += side {
			column.Data = append(column.Data, mesh.Point(k)...)
		}
		p.Mesh = append(p.Mesh, mesh.Slice(line*side, (line+1)*side), column)
	}
	return p
}

// Table returns how much each flow expands the plane, over every trial.
func (w *Warps) Table() Table {
	t := Table{
		Title: "Expansion by the invertible representation", Stamp: w.tableStamp,
		Note:   "Medians. Growth is that of the rows' spread, and stretch the most for any two rows. The paper gives no numbers.",
		Header: []string{"weight of balance", "growth", "stretch"},
	}
	for _, f := range w.Flows {
		t.add(number(f.Balance), estimate(f.Growth), estimate(f.Stretch))
	}
	return t
}
