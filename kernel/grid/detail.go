package grid

import (
	"context"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/topo"
)

// mostPoints bounds the rows of an arm's diagram, whose cost grows faster than their square.
const mostPoints = 300

// Detail is what one trial of a candidate looked like: that of its first fold, or of the first that failed.
type Detail struct {
	// Values are the candidate's, and Name describes it.
	Values []string
	Name   string
	// Fold is the one held out, counted from 0.
	Fold int
	// Pending holds until the rest is filled in.
	Pending bool
	// Losses are those of each step of the fit's last Stage. A method that trains no network has none.
	Stage  string
	Losses []tatee.Losses
	// Control and Treated are the diagrams of the representations of Points training rows of each arm.
	Control, Treated topo.Persistence
	Points           int
	// Err says why there are no diagrams: the fit failed, or the method has no representation.
	Err error
}

// replay fits a trial again, and fills in d.
func (d *Detail) replay(ctx context.Context, store *sweep.Store, trial sweep.Trial) error {
	trial.Config.Threads = 1 // or the steps of a stage's networks would be shuffled together
	trial.Config.Progress = func(p tatee.Progress) {
		if p.Loss == (tatee.Losses{}) { // a step of trees or of a linear model
			return
		}
		if p.Stage != d.Stage {
			d.Stage, d.Losses = p.Stage, nil
		}
		d.Losses = append(d.Losses, p.Loss)
	}
	model, rows, err := store.Replay(ctx, trial)
	if err != nil {
		return err
	}
	control, treated, err := model.Representations(rows)
	if err != nil {
		return err
	}
	// The arms get equally many points, since more points make more loops.
	d.Points = min(control.Len(), treated.Len(), mostPoints)
	if d.Control, err = topo.Rips(ctx, thinned(control, d.Points), topo.Options{}); err != nil {
		return err
	}
	d.Treated, err = topo.Rips(ctx, thinned(treated, d.Points), topo.Options{})
	return err
}

// thinned returns n of a cloud's points, evenly spread through its order.
func thinned(cloud topo.Cloud, n int) topo.Cloud {
	thin := topo.Cloud{Dim: cloud.Dim}
	for k := range n {
		thin.Data = append(thin.Data, cloud.Point(k*cloud.Len()/n)...)
	}
	return thin
}

// telling returns the trial of a candidate that has most to show.
func telling(store *sweep.Store, search sweep.Search, c sweep.Candidate) sweep.Trial {
	for fold := range search.Folds {
		if r, _ := store.Get(search.Trial(c, fold)); r.Failure != "" {
			return search.Trial(c, fold)
		}
	}
	return search.Trial(c, 0)
}
