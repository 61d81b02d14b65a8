// Package learn holds the estimators. Each turns encoded data into a formula
// whose two outputs are the expected outcome without and with treatment.
package learn

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// Data is what an estimator learns from.
type Data struct {
	X nets.Matrix
	// Y is the outcome, and Treated is 0 or 1, for each row of X.
	Y, Treated []float32
	Binary     bool
	// Arms lists the control rows and the treated rows to learn from.
	Arms [2][]int
}

func (d Data) rows() int { return len(d.Arms[0]) + len(d.Arms[1]) }

// Progress is the state of a stage after an optimiser step.
type Progress struct {
	Stage       string
	Done, Total int
	Loss        nets.Losses
}

// Run is what the parts of one fit share.
type Run struct {
	Seed    uint64
	Threads int
	Backend string
	// Report, if not nil, is called after each step, never concurrently.
	Report func(Progress)
	// Steps counts the optimiser steps taken.
	Steps int

	mu sync.Mutex
}

// rng returns the random stream of one unit of work. It depends on the seed and
// the unit's name alone, so the order in which work is done changes nothing.
func (r *Run) rng(name string, index int) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d/%s/%d", r.Seed, name, index))))
}

// train runs the tasks of one stage, each on a thread of its own.
func (r *Run) train(ctx context.Context, stage string, tasks ...*nets.Task) error {
	progress := Progress{Stage: stage}
	for _, task := range tasks {
		progress.Total += task.Steps
	}
	report := func(losses nets.Losses) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.Steps++
		progress.Done, progress.Loss = progress.Done+1, losses
		if r.Report != nil {
			r.Report(progress)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Threads)
	for k, task := range tasks {
		group.Go(func() error { return nets.Train(ctx, r.Backend, task, r.rng(stage+" batches", k), report) })
	}
	return group.Wait()
}
