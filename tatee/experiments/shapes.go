package experiments

import (
	"context"

	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
	"github.com/tatee-go/tatee/topo"
)

// Shapes follows 2-d representations of data whose controls lie on a line and
// whose treated rows lie on a circle.
type Shapes struct {
	Stamp Stamp
	// Runs are CFR and TATEE without noise, and then with it.
	Runs []ShapeRun

	tableStamp Stamp
}

// ShapeRun is the first trial of one method.
type ShapeRun struct {
	Method Method
	// Noise is the standard deviation of the normal noise on the covariates.
	Noise float64
	// Epochs holds the controls and the treated rows after each epoch, from epoch 0.
	Epochs [][2]topo.Cloud

	// ends holds every trial's last snapshot.
	ends []measure.Snapshot
}

// Figure4 follows the representations over 20 epochs.
func (s *Study) Figure4(ctx context.Context) (*Shapes, error) {
	p := s.shapePlan()
	trials, err := p.results(ctx, s)
	if err != nil {
		return nil, err
	}
	return &Shapes{Stamp: p.stamp, tableStamp: p.stamp.with("%d trials", s.trials), Runs: each(shapeLabels, func(l shapeLabel) ShapeRun {
		return ShapeRun{
			l.method, l.noise,
			each(trials[l][0], func(s measure.Snapshot) [2]topo.Cloud { return [2]topo.Cloud{plane(s.Control), plane(s.Treated)} }),
			each(trials[l], func(all []measure.Snapshot) measure.Snapshot { return all[len(all)-1] }),
		}
	})}, nil
}

func plane(coordinates []float32) topo.Cloud {
	return topo.Cloud{Data: each(coordinates, func(v float32) float64 { return float64(v) }), Dim: 2}
}

// The gaps between the arms are over the representation's size, or shrinking it would close them.

func (r ShapeRun) pointGaps() []float64 {
	return each(r.ends, func(s measure.Snapshot) float64 { return s.Points / max(s.Size, 1e-30) })
}

func (r ShapeRun) loopGaps() []float64 {
	return each(r.ends, func(s measure.Snapshot) float64 { return s.Loops / max(s.Size, 1e-30) })
}

// Table returns how alike the arms are after the last epoch, over every trial.
func (s *Shapes) Table() Table {
	t := Table{
		Title: "The gap between the arms after 20 epochs", Stamp: s.tableStamp,
		Note:   "Medians of the 2-Wasserstein distance between the arms' points, and between their H1 diagrams, over the representation's size. The paper gives no numbers.",
		Header: []string{"method", "noise", "gap in points", "gap in loops", "size"},
	}
	for _, r := range s.Runs {
		t.add(text(r.Method), number(r.Noise), estimate(medianOf(r.pointGaps())), estimate(medianOf(r.loopGaps())),
			estimate(medianOf(each(r.ends, func(s measure.Snapshot) float64 { return s.Size }))))
	}
	return t
}
