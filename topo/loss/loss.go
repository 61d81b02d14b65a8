// Package loss computes TATEE's two penalties on a representation, and their
// gradient: the balance between two clouds, and the difference in their loops.
// It works on plain slices; package op adds it to a GoMLX graph.
package loss

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/vec"
	"github.com/tatee-go/tatee/topo/transport"
)

// Form is a way to compare two H1 diagrams.
type Form string

const (
	// Landscape is the Sinkhorn divergence between the diagrams' sets of
	// landscape levels, each level being one point. It is the default.
	Landscape Form = "landscape"
	// Diagram is the 2-Wasserstein distance between the diagrams.
	Diagram Form = "diagram"
	// Shuffled is a control for experiments. It is Landscape with each point's
	// gradient dealt to a random point of the same cloud, so it pushes as hard
	// but knows nothing of the loops.
	Shuffled Form = "shuffled"
)

// Distance is a way to measure the balance between two clouds.
type Distance string

// The distances. See [transport.Sinkhorn], the default, [transport.Exact] and [transport.MMD].
const (
	Sinkhorn    Distance = "sinkhorn"
	Wasserstein Distance = "wasserstein"
	MMD         Distance = "mmd"
)

// Settings defines the penalty Balance * L_balance + Topo * L_topo. A term whose
// weight is zero is not computed.
type Settings struct {
	Balance, Topo float64
	// Distance is that of L_balance.
	Distance Distance
	// Form is that of L_topo.
	Form Form
	// Levels and Samples size the landscapes. The defaults are 5 and 100.
	Levels, Samples int
	// Min and Max, if Min < Max, fix the range of the landscapes. By default it
	// spans both diagrams. Either way the gradient treats it as a constant.
	Min, Max float64
	// Blur and Polish are as in [transport.Sinkhorn].
	Blur   float64
	Polish int
}

// Value is a penalty: its terms before weighting, and their weighted sum.
type Value struct{ Balance, Topo, Total float64 }

// Evaluator computes a penalty, reusing its buffers from one call to the next.
// It serves one goroutine at a time.
type Evaluator struct {
	settings Settings
	pair     transport.Pair
	alone    topo.Distances
	sinkhorn transport.Sinkhorn
	balance  transport.Measure
	rips     [2]topo.Workspace
	gradient topo.Cloud

	landscapes            [2]topo.Landscape
	levels, levelGradient topo.Cloud
	levelPair             transport.Pair
	slopes                [2][]topo.Slope

	dealer   *rand.Rand
	unsorted topo.Cloud
}

// New checks the settings and returns an evaluator for them.
func New(s Settings) (*Evaluator, error) {
	s.Form, s.Levels, s.Samples = cmp.Or(s.Form, Landscape), cmp.Or(s.Levels, 5), cmp.Or(s.Samples, 100)
	switch {
	case math.IsNaN(s.Balance+s.Topo) || math.IsInf(s.Balance+s.Topo, 0):
		return nil, fmt.Errorf("the weights of balance and topology are %v and %v; they must be finite", s.Balance, s.Topo)
	case s.Form != Landscape && s.Form != Diagram && s.Form != Shuffled:
		return nil, fmt.Errorf("unknown form %q of the topological loss; use %q, %q or %q", s.Form, Landscape, Diagram, Shuffled)
	case s.Levels < 1 || s.Samples < 2:
		return nil, fmt.Errorf("a landscape of %d levels and %d samples is too small; the least is 1 and 2", s.Levels, s.Samples)
	}
	e := &Evaluator{settings: s, sinkhorn: transport.Sinkhorn{Blur: s.Blur, Polish: s.Polish}, dealer: rand.New(rand.NewPCG(0, 0))}
	switch cmp.Or(s.Distance, Sinkhorn) {
	case Sinkhorn:
		e.balance = &e.sinkhorn
	case Wasserstein:
		e.balance = new(transport.Exact)
	case MMD:
		e.balance = new(transport.MMD)
	default:
		return nil, fmt.Errorf("unknown distance %q; use %q, %q or %q", s.Distance, Sinkhorn, Wasserstein, MMD)
	}
	return e, nil
}

// Between returns the penalty between the first split points of z and the rest,
// and its gradient with respect to z, which is valid until the next call.
func (e *Evaluator) Between(ctx context.Context, z topo.Cloud, split int) (v Value, gradient topo.Cloud, err error) {
	return e.BetweenWeighted(ctx, z, split, nil)
}

// BetweenWeighted is Between with a weight for each point, which only the balance term heeds.
func (e *Evaluator) BetweenWeighted(ctx context.Context, z topo.Cloud, split int, weights []float64) (v Value, gradient topo.Cloud, err error) {
	if err := e.pair.Set(ctx, z, split, weights); err != nil {
		return Value{}, topo.Cloud{}, err
	}
	zeroLike(&e.gradient, z)
	if e.settings.Balance != 0 {
		if v.Balance, err = e.balance.Divergence(&e.pair, e.gradient, e.settings.Balance); err != nil {
			return Value{}, topo.Cloud{}, err
		}
	}
	if e.settings.Topo != 0 {
		if v.Topo, err = e.topoBetween(ctx, z, split); err != nil {
			return Value{}, topo.Cloud{}, err
		}
	}
	v.Total = e.settings.Balance*v.Balance + e.settings.Topo*v.Topo
	return v, e.gradient, nil
}

// WeightGradient fills dst with the gradient of the last penalty from
// BetweenWeighted with respect to the weights.
func (e *Evaluator) WeightGradient(dst []float64) {
	e.pair.WeightGradient(dst)
	floats.Scale(e.settings.Balance, dst)
}

func (e *Evaluator) topoBetween(ctx context.Context, z topo.Cloud, split int) (float64, error) {
	var loops [2]topo.Diagram
	cuts := [3]int{0, split, z.Len()}
	for k := range loops {
		within := e.pair.Distances().Slice(cuts[k], cuts[k+1])
		found, err := e.rips[k].Rips(ctx, &within, topo.Options{})
		if err != nil {
			return 0, err
		}
		loops[k] = found.H1
	}
	value, err := e.compare(ctx, loops)
	if err != nil {
		return 0, err
	}
	for k, d := range loops {
		e.addGradient(e.gradient.Slice(cuts[k], cuts[k+1]), z.Slice(cuts[k], cuts[k+1]), d, e.slopes[k])
	}
	return value, nil
}

// addGradient adds to dst the topological term's gradient, for the loops d of z.
func (e *Evaluator) addGradient(dst, z topo.Cloud, d topo.Diagram, slopes []topo.Slope) {
	if e.settings.Form != Shuffled {
		d.AddGradient(dst, z, slopes, e.settings.Topo)
		return
	}
	zeroLike(&e.unsorted, z)
	d.AddGradient(e.unsorted, z, slopes, e.settings.Topo)
	for from, to := range e.dealer.Perm(z.Len()) {
		floats.Add(dst.Point(to), e.unsorted.Point(from))
	}
}

// Toward returns the topological penalty between the loops of z and a fixed H1
// diagram, and its gradient with respect to z, which is valid until the next
// call. An empty target closes every loop. There is no balance term.
func (e *Evaluator) Toward(ctx context.Context, z topo.Cloud, target topo.Diagram) (Value, topo.Cloud, error) {
	for k, bar := range target {
		if !bar.Finite() {
			return Value{}, topo.Cloud{}, fmt.Errorf("bar %d of the target never dies, so no cloud can match it", k)
		}
	}
	if err := e.alone.Measure(ctx, z); err != nil {
		return Value{}, topo.Cloud{}, err
	}
	found, err := e.rips[0].Rips(ctx, &e.alone, topo.Options{})
	if err != nil {
		return Value{}, topo.Cloud{}, err
	}
	value, err := e.compare(ctx, [2]topo.Diagram{found.H1, target})
	if err != nil {
		return Value{}, topo.Cloud{}, err
	}
	zeroLike(&e.gradient, z)
	e.addGradient(e.gradient, z, found.H1, e.slopes[0])
	return Value{Topo: value, Total: e.settings.Topo * value}, e.gradient, nil
}

// compare returns L_topo between two diagrams, and sets e.slopes.
func (e *Evaluator) compare(ctx context.Context, loops [2]topo.Diagram) (float64, error) {
	s := e.settings
	if s.Form == Diagram {
		c, err := topo.Wasserstein(loops[0], loops[1])
		e.slopes = [2][]topo.Slope{c.A, c.B}
		return c.Distance, err
	}
	grid := topo.Grid{Min: s.Min, Max: s.Max, Samples: s.Samples}
	if s.Min >= s.Max {
		grid = topo.GridOver(s.Samples, loops[0], loops[1])
	}
	e.levels = topo.Cloud{Data: e.levels.Data[:0], Dim: s.Samples}
	for k, d := range loops {
		e.landscapes[k].Sample(d, grid, s.Levels)
		e.levels.Data = append(e.levels.Data, e.landscapes[k].Values...)
	}
	if err := e.levelPair.Set(ctx, e.levels, s.Levels, nil); err != nil {
		return 0, err
	}
	zeroLike(&e.levelGradient, e.levels)
	value, err := e.sinkhorn.Divergence(&e.levelPair, e.levelGradient, 1)
	for k, d := range loops {
		e.slopes[k] = e.landscapes[k].Slopes(e.slopes[k], d, e.levelGradient.Slice(k*s.Levels, (k+1)*s.Levels).Data)
	}
	return value, err
}

func zeroLike(dst *topo.Cloud, c topo.Cloud) {
	*dst = topo.Cloud{Data: vec.Resize(dst.Data, len(c.Data)), Dim: c.Dim}
	clear(dst.Data)
}
