package learn

import (
	"math"
	"slices"
	"time"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/splines"
)

// The stages of Auto. Those that fit folds are followed by one whose name adds rivalStage.
const (
	propensityStage = "propensities"
	outcomeStage    = "outcomes"
	validationStage = "validating"
	trainingStage   = "training"

	rivalStage = ", other models"
)

// plan lists the stages of a whole fit, so that the time left can be told.
type plan struct {
	start  time.Time
	stages []plannedStage
}

// plannedStage has a stage's work on the busiest thread, in sweeps of the causal splines over one row.
type plannedStage struct {
	name string
	work float64
}

// rounds is how many of so many equal jobs the busiest thread does.
func rounds(jobs, threads int) float64 { return math.Ceil(float64(jobs) / float64(threads)) }

func rivalWork(jobs []job, threads int) float64 {
	const ofAStep = 400
	if len(jobs) == 0 {
		return 0
	}
	return rounds(len(jobs), threads) * float64(jobs[0].steps) * ofAStep
}

// Plan tells the run that CrossFit, Validate and Refit are to follow.
func (m Auto) Plan(run *Run, d design.Design) {
	const ofAPropensity = 0.8 // a sweep with one family of terms, and the linear models
	n, folds := len(d.Rows), m.folds(d)
	chains := min(folds, mostChains)
	work := func(jobs int, effort splines.Effort, rows int) float64 {
		return rounds(jobs, run.Threads) * effort.Work(rows)
	}
	outside, final := n-n/folds, finalBudget(n, chains)
	propensities := ofAPropensity * work(folds, foldBudget(n).propensityEffort(), outside)
	if d.Propensity != nil {
		propensities = 0
	} else if d.Arms > 2 {
		propensities *= float64(d.Arms)
	}
	run.plan = plan{time.Now(), []plannedStage{
		{propensityStage, propensities},
		{outcomeStage, work(folds, foldBudget(n).splines, outside)}, {outcomeStage + rivalStage, 0},
		{validationStage, work(folds-2, briefBudget(n).splines, n/2)}, {validationStage + rivalStage, 0},
		{trainingStage, work(chains, final.splines, n)},
	}}
}

func (p plan) find(stage string) int {
	return slices.IndexFunc(p.stages, func(s plannedStage) bool { return s.name == stage })
}

// replan sets the work of a stage, if it is planned.
func (r *Run) replan(stage string, work float64) {
	if k := r.plan.find(stage); k >= 0 {
		r.plan.stages[k].work = work
	}
}

// left returns the time left at the pace so far, when a share of a stage is done. It is 0 if that is not known.
func (p plan) left(stage string, share float64) time.Duration {
	const leastDone = 0.02 // before that, the pace is mostly that of setting up
	current := p.find(stage)
	var done, total float64
	for k, s := range p.stages {
		total += s.work
		if k < current {
			done += s.work
		} else if k == current {
			done += share * s.work
		}
	}
	if done <= leastDone*total {
		return 0
	}
	return time.Duration(float64(time.Since(p.start)) * (total - done) / done)
}
