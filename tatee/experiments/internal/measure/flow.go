package measure

import (
	"context"
	"errors"
	"math"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo"
)

// Flow is an invertible representation of the OR-learners paper's synthetic data.
type Flow struct {
	Rows, Trial int
	Config      tatee.Config
	// Keep stores the points too.
	Keep bool
}

// MeshSide is the number of points along each side of a Warp's mesh.
const MeshSide = 25

// Warp is what a Flow does to the plane of the standardised covariates.
type Warp struct {
	// Before and After hold the training rows, and then a square mesh from -2 to 2
	// row by row: x and y for each point in turn. Treated is each training row's arm.
	Before, After []float32 `json:",omitzero"`
	Treated       []float64 `json:",omitzero"`
	// Growth is the size of the represented rows over that of the rows. Stretch is
	// the most that the distance between two rows grows, so the Lipschitz constant is at least that.
	Growth, Stretch float64
}

// Measure runs the trial.
func (f Flow) Measure(ctx context.Context) (w Warp, err error) {
	d, err := datasets.Synthetic(datasets.SyntheticSettings{Rows: f.Rows, Seed: uint64(2 * f.Trial)})
	if err == nil {
		d, err = d.Standardised()
	}
	if err != nil {
		return w, err
	}
	model, fitErr := tatee.Fit(ctx, d.Table, ready(f.Config, f.Trial))
	before, err := covariates(d)
	if err := errors.Join(fitErr, err); err != nil {
		return w, err
	}
	for k := range MeshSide * MeshSide {
		before.Data = append(before.Data, 4*float64(k%MeshSide)/(MeshSide-1)-2, 4*float64(k/MeshSide)/(MeshSide-1)-2)
	}
	x1 := coordinate(before, 0)
	points, err := table.New(table.Numbers(datasets.Treatment, x1), table.Numbers("x1", x1), table.Numbers("x2", coordinate(before, 1)))
	if err != nil {
		return w, err
	}
	after, err := represent(model, points)
	if err != nil {
		return w, err
	}
	w.Growth = size(after.Slice(0, f.Rows)) / size(before.Slice(0, f.Rows))
	for i := range f.Rows {
		for j := range i {
			apart := func(c topo.Cloud) float64 { return math.Hypot(c.Data[2*i]-c.Data[2*j], c.Data[2*i+1]-c.Data[2*j+1]) }
			w.Stretch = max(w.Stretch, apart(after)/apart(before))
		}
	}
	if f.Keep {
		w.Before, w.After = narrow(before.Data), narrow(after.Data)
		w.Treated, _, err = d.Observed()
	}
	return w, err
}
