package slurm

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxQueueFailures in a row outlast the restart of a controller.
const maxQueueFailures = 60

// array is one submission.
type array struct {
	Cluster
	folder
	store string
	tasks int
	name  string // of the job and its folder, and unique
	id    string // empty until sbatch has answered
}

func newArray(c Cluster, store string, tasks int) *array {
	name := "tatee-" + rand.Text()[:10]
	return &array{Cluster: c, folder: folder(filepath.Join(store, name)), store: store, tasks: tasks, name: name}
}

// run submits the trials and waits for every task to end. After an error nothing
// is left in the queue, unless the error says so.
func (a *array) run(ctx context.Context, w Work, trials int, poll func() error) error {
	arguments, err := a.fill(w)
	if err != nil {
		return err
	}
	err = a.submit(ctx, arguments)
	if err == nil {
		a.notef("Submitted %d trials as Slurm job %s, an array of %d tasks.", trials, a.id, a.tasks)
		err = a.follow(ctx, poll)
	}
	if err == nil {
		return nil
	}
	// Slurm may have taken a job even though sbatch was stopped, or timed out, before it could say so.
	job := cmp.Or(a.id, "--name="+a.name)
	if _, failure := call(context.WithoutCancel(ctx), "scancel", job); failure != nil {
		return fmt.Errorf("%s; tasks may still be queued, so run `scancel %s`, which failed here: %w", err.Error(), job, failure)
	}
	return cmp.Or(ctx.Err(), err)
}

var jobID = regexp.MustCompile(`(?m)^(\d+)(;.*)?$`)

// submit gives every path as an argument of a fixed script.
func (a *array) submit(ctx context.Context, arguments []string) error {
	answer, err := call(ctx, "sbatch", slices.Concat(
		[]string{"--parsable", "--job-name=" + a.name},
		a.Options,
		[]string{"--open-mode=append", fmt.Sprint("--array=0-", a.tasks-1), "--output=" + a.logPattern(), "--error=" + a.logPattern()},
		[]string{a.path(scriptName), cmp.Or(a.Command, "tatee"), a.store, strconv.Itoa(a.tasks)},
		arguments,
	)...)
	if err != nil {
		return err
	}
	match := jobID.FindStringSubmatch(answer)
	if match == nil {
		return fmt.Errorf("sbatch gave no job number, but %q", answer)
	}
	a.id = match[1]
	return nil
}

// follow waits until the array has left the queue. A requeued task is still in it.
func (a *array) follow(ctx context.Context, poll func() error) error {
	longest, failures := cmp.Or(a.Interval, defaultInterval), 0
	for wait := longest / 20; ; wait = min(wait+wait/4, longest) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
		// To ask for the job by its number is an error once Slurm has forgotten it.
		queue, failure := call(ctx, "squeue", "--me", "--all", "--noheader", "--format=%F")
		if err := cmp.Or(ctx.Err(), poll()); err != nil {
			return err
		}
		if failure == nil {
			if failures = 0; !slices.Contains(strings.Fields(queue), a.id) {
				return nil
			}
		} else if failures++; failures == 1 {
			a.notef("The queue cannot be read, and will be tried again: %v", failure)
		} else if failures == maxQueueFailures {
			return fmt.Errorf("the queue could not be read %d times in a row: %w", failures, failure)
		}
	}
}
