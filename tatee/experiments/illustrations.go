package experiments

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/topo"
)

// This file holds the figures that explain, and have no trials.

const noTrials = "an illustration, with no trials"

// Filtration is a cloud in the plane, and its Vietoris-Rips persistence. At
// radius r, two points are joined if their discs meet: if they are within 2r.
type Filtration struct {
	Stamp  Stamp
	Points topo.Cloud
	// Radii are the ones worth showing.
	Radii       []float64
	Persistence topo.Persistence
}

// Figure1 returns the filtration of one ring.
func (s *Study) Figure1(ctx context.Context) (*Filtration, error) {
	return s.filtration(ctx, []float64{0.1, 0.3, 0.9}, ring{radius: 1, points: 18})
}

// Figure7 returns the filtration of two rings of different sizes.
func (s *Study) Figure7(ctx context.Context) (*Filtration, error) {
	return s.filtration(ctx, []float64{0.08, 0.15, 0.24, 0.5, 0.9}, ring{radius: 1, points: 22}, ring{centre: 1.8, radius: 0.5, points: 12})
}

type ring struct {
	centre, radius float64
	points         int
}

func (s *Study) filtration(ctx context.Context, radii []float64, rings ...ring) (_ *Filtration, err error) {
	f, rng := &Filtration{Stamp: s.stamp(noTrials), Points: topo.Cloud{Dim: 2}, Radii: radii}, rand.New(rand.NewPCG(0, 0))
	for _, r := range rings {
		for k := range r.points {
			y, x := math.Sincos(2 * math.Pi * float64(k) / float64(r.points))
			f.Points.Data = append(f.Points.Data, r.centre+r.radius*x+0.05*rng.NormFloat64(), r.radius*y+0.05*rng.NormFloat64())
		}
	}
	f.Persistence, err = topo.Rips(ctx, f.Points, topo.Options{})
	return f, err
}

// Architecture is the paper's network, and the weights of its losses on IHDP.
type Architecture struct {
	Stamp         Stamp
	Encoder, Head []int
	Balance, Topo float64
}

// Figure2 returns the architecture that the paper's preset trains.
func (s *Study) Figure2(context.Context) (*Architecture, error) {
	r := learn.TATEERecipe()
	return &Architecture{s.stamp(noTrials), r.Encoder, r.Head, r.Penalty.Balance, r.Penalty.Topo}, nil
}
