// Package learn fits formulas. A [Learner] fits a weighted regression, and knows
// nothing of treatments. An [Estimator] fits a design, and its formula gives the
// expected outcome under each arm. Cross-fitting gives the [Nuisances] of scores.
package learn

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// Progress is the state of a stage after a step.
type Progress struct {
	Stage       string
	Done, Total int
	Loss        nets.Losses
	// Left estimates the time until the whole fit ends. It is 0 if that is not known.
	Left time.Duration
}

// Run is what the parts of one fit share.
type Run struct {
	Seed    uint64
	Threads int
	Backend string
	// Report, if not nil, is called after each step, never concurrently.
	Report func(Progress)
	// Steps counts the steps taken.
	Steps int

	part string // begins the name of each stage
	plan plan
}

// rng returns the random stream of one unit of work. It depends on the seed and
// the unit's name alone, so the order in which work is done changes nothing.
func (r *Run) rng(name string, index int) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d/%s/%d", r.Seed, r.part+name, index))))
}

// job fits one formula, on one thread, and reports the given number of steps.
type job struct {
	steps int
	fit   func(context.Context, worker) (*formula.Formula, error)
}

// then returns the job that goes on to wrap the formula.
func (j job) then(wrap func(*formula.Formula) *formula.Formula) job {
	return job{j.steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		f, err := j.fit(ctx, w)
		return wrap(f), err
	}}
}

// joined returns the job that does the given ones in turn, and puts their outputs side by side.
func joined(jobs []job) job {
	steps := 0
	for _, j := range jobs {
		steps += j.steps
	}
	return job{steps, func(ctx context.Context, w worker) (_ *formula.Formula, err error) {
		parts := make([]*formula.Formula, len(jobs))
		for k, j := range jobs {
			if parts[k], err = j.fit(ctx, w); err != nil {
				return nil, err
			}
		}
		return formula.Join(parts...), nil
	}}
}

// worker is what a job runs with.
type worker struct {
	rng     *rand.Rand
	backend string
	report  func(nets.Losses)
}

// netJob trains the task that build makes, and gives the formula that goes with it.
func netJob(s nets.Schedule, build func(*rand.Rand) (*nets.Task, *formula.Formula)) job {
	return job{s.Steps, func(ctx context.Context, w worker) (*formula.Formula, error) {
		task, f := build(w.rng)
		task.Schedule = s
		return f, nets.Train(ctx, w.backend, task, w.rng, w.report)
	}}
}

// do runs the jobs of one stage, several at once. Stages of one fit have distinct names.
func (r *Run) do(ctx context.Context, stage string, jobs ...job) ([]*formula.Formula, error) {
	progress := Progress{Stage: r.part + stage}
	for _, j := range jobs {
		progress.Total += j.steps
	}
	var mu sync.Mutex
	report := func(losses nets.Losses) {
		mu.Lock()
		defer mu.Unlock()
		r.Steps++
		progress.Done, progress.Loss = progress.Done+1, losses
		if r.Report != nil {
			progress.Left = r.plan.left(progress.Stage, float64(progress.Done)/float64(progress.Total))
			r.Report(progress)
		}
	}
	fitted := make([]*formula.Formula, len(jobs))
	return fitted, r.each(ctx, len(jobs), func(ctx context.Context, k int) (err error) {
		fitted[k], err = jobs[k].fit(ctx, worker{r.rng(stage, k), r.Backend, report})
		return err
	})
}

// one is do for a single job.
func (r *Run) one(ctx context.Context, stage string, j job) (*formula.Formula, error) {
	fitted, err := r.do(ctx, stage, j)
	return fitted[0], err
}

// each calls work for 0 to n-1 on the run's threads, and stops at the first error or panic.
func (r *Run) each(ctx context.Context, n int, work func(context.Context, int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(r.Threads)
	for k := range n {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error: %v", cause)
				}
			}()
			if inner.Err() != nil {
				return inner.Err()
			}
			return work(inner, k)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
