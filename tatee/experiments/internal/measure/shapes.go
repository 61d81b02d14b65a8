package measure

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo"
)

// Shapes follows a 2-d representation of data whose controls lie on a line and
// whose treated rows lie on a circle.
type Shapes struct {
	// Noise is the standard deviation of the normal noise on both covariates.
	Noise  float64
	Trial  int
	Config tatee.Config
	// Epochs are those after which to look. Keep stores the points too.
	Epochs []int
	Keep   bool
}

// Snapshot is the representation after an epoch.
type Snapshot struct {
	// Control and Treated hold x and y for each point in turn.
	Control, Treated []float32 `json:",omitzero"`
	// Size is the root mean squared distance of all points from their centre.
	Size float64
	// Points and Loops are the 2-Wasserstein distances between the arms, and between their H1 diagrams.
	Points, Loops float64
}

// Measure runs the trial.
func (s Shapes) Measure(ctx context.Context) (snapshots []Snapshot, err error) {
	data, err := s.data()
	if err != nil {
		return nil, err
	}
	for _, epoch := range s.Epochs {
		model, err := tatee.Fit(ctx, data, ready(after(epoch, s.Config), s.Trial))
		if err != nil {
			return nil, err
		}
		control, treated, err := model.Representations(data)
		if err != nil {
			return nil, err
		}
		snapshot := Snapshot{Size: size(topo.Cloud{Data: slices.Concat(control.Data, treated.Data), Dim: control.Dim})}
		if snapshot.Points, snapshot.Loops, err = gaps(ctx, control, treated); err != nil {
			return nil, err
		}
		if s.Keep {
			snapshot.Control, snapshot.Treated = narrow(control.Data), narrow(treated.Data)
		}
		snapshots = append(snapshots, snapshot)
	}
	return snapshots, nil
}

// data draws 256 rows of each arm, with the outcome x1 + t (1 + x2) plus a little noise.
func (s Shapes) data() (*table.Table, error) {
	const rows = 512
	rng := rand.New(rand.NewPCG(uint64(s.Trial), 0))
	t, y, x1, x2 := make([]float64, rows), make([]float64, rows), make([]float64, rows), make([]float64, rows)
	for i := range rows {
		along := 2*rng.Float64() - 1
		if t[i], x1[i], x2[i] = float64(i%2), along, along; t[i] == 1 {
			x2[i], x1[i] = math.Sincos(math.Pi * along)
		}
		y[i] = x1[i] + t[i]*(1+x2[i]) + 0.1*rng.NormFloat64()
		x1[i] += s.Noise * rng.NormFloat64()
		x2[i] += s.Noise * rng.NormFloat64()
	}
	return table.New(table.Numbers(datasets.Treatment, t), table.Numbers(datasets.Outcome, y), table.Numbers("x1", x1), table.Numbers("x2", x2))
}
