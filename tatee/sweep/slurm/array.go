package slurm

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// array is one submission.
type array struct {
	Cluster
	folder
	store string
	tasks int
	name  string // of the job and its folder, and unique
	id    string // empty until sbatch has answered
	// clusters is empty for the local one. It has those that were asked for, and then the one that took the job.
	clusters string
}

func newArray(c Cluster, store string, tasks int) *array {
	name := "tatee-" + rand.Text()[:10]
	return &array{Cluster: c, folder: folder(filepath.Join(store, name)), store: store, tasks: tasks, name: name, clusters: c.clusters()}
}

// run submits the trials and waits for every task to end. After an error nothing
// is left in the queue, unless the error says so.
func (a *array) run(ctx context.Context, w Work, trials int, poll func() error) error {
	arguments, err := a.fill(w)
	if err != nil {
		return err
	}
	err = a.submit(ctx, arguments)
	for isSubmitLimit(err) && a.tasks > 1 {
		a.tasks /= 2
		a.notef("Each task counts against your limit on submitted jobs, so an array of %d is tried.", a.tasks)
		err = a.submit(ctx, arguments)
	}
	if err == nil {
		a.notef("Submitted %d trials as Slurm job %s, an array of %d tasks.", trials, a.id, a.tasks)
		err = a.follow(ctx, poll)
	}
	if err == nil {
		return nil
	}
	// Slurm may have taken a job even though sbatch was stopped, or timed out, before it could say so.
	job := a.onItsCluster(cmp.Or(a.id, "--name="+a.name))
	if _, failure := call(context.WithoutCancel(ctx), "scancel", job...); failure != nil {
		return fmt.Errorf("%s; tasks may still be queued, so run `scancel %s`, which failed here: %w", err.Error(), strings.Join(job, " "), failure)
	}
	return cmp.Or(ctx.Err(), err)
}

// onItsCluster returns the arguments with which squeue or scancel finds the array.
func (a *array) onItsCluster(arguments ...string) []string {
	if a.clusters == "" {
		return arguments
	}
	return append([]string{"--clusters=" + a.clusters}, arguments...)
}

// isSubmitLimit reports whether sbatch gave a reason such as QOSMaxSubmitJobPerUserLimit or AssocGrpSubmitJobsLimit.
func isSubmitLimit(err error) bool { return err != nil && strings.Contains(err.Error(), "SubmitJob") }

// jobID is the answer of sbatch --parsable: a job's number, and perhaps its cluster.
var jobID = regexp.MustCompile(`(?m)^(\d+)(?:;(.*))?$`)

// variables returns those that decide a trial's data and backend, as NAME=VALUE.
// A task gets them as arguments, since sbatch --export=NONE would drop them.
func variables() (set []string) {
	for _, name := range []string{"TATEE_DATA", "TATEE_OFFLINE", "XDG_CACHE_HOME", "GOMLX_BACKEND", "PJRT_PLUGIN_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			set = append(set, name+"="+value)
		}
	}
	return set
}

// submit gives every path as an argument of a fixed script.
func (a *array) submit(ctx context.Context, arguments []string) error {
	answer, err := call(ctx, "sbatch", slices.Concat(
		[]string{"--parsable", "--job-name=" + a.name},
		a.Options,
		[]string{"--open-mode=append", fmt.Sprint("--array=0-", a.tasks-1), "--output=" + a.logPattern(), "--error=" + a.logPattern()},
		[]string{a.path(scriptName)},
		variables(),
		[]string{"--", cmp.Or(a.Command, "tatee"), a.store, strconv.Itoa(a.tasks)},
		arguments,
	)...)
	if err != nil {
		return err
	}
	match := jobID.FindStringSubmatch(answer)
	if match == nil {
		return fmt.Errorf("sbatch gave no job number, but %q", answer)
	}
	a.id, a.clusters = match[1], cmp.Or(match[2], a.clusters)
	return nil
}
