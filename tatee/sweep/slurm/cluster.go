package slurm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tatee-go/tatee/tatee/sweep"
)

const (
	// DefaultTasks is the size of an array where none is given.
	DefaultTasks = 100
	// defaultInterval is the longest wait between two looks at the queue, where none is given.
	defaultInterval = 10 * time.Second
	// maxSubmissions is the most arrays that one call of [Cluster.Run] submits.
	maxSubmissions = 5
)

// Cluster says how to submit trials. The zero value takes the cluster's defaults.
type Cluster struct {
	// Command is the tatee command: a path, or a name on PATH. The default
	// is "tatee". It must be built from the same code as the calling program.
	Command string
	// Options are passed to sbatch, one argument each, as in "--time=30".
	Options []string
	// Tasks is the most tasks in an array, and defaults to DefaultTasks. An array
	// has fewer if there are fewer trials, or if the cluster's limit is lower.
	Tasks int
	// Interval defaults to defaultInterval. The first waits are shorter.
	Interval time.Duration
	// Note, if not nil, is told of each submission, of why a job waits, and of a queue or store that cannot be read.
	Note func(string)
}

// reserved are the options of sbatch that would hide an array, or its logs, from Run.
var reserved = []string{"--array", "-a", "--output", "-o", "--error", "-e", "--wait", "-W", "--wrap"}

// Check returns the error, if any, that Run would give for c before calling Slurm.
func (c Cluster) Check() error {
	if c.Tasks < 0 {
		return fmt.Errorf("an array cannot have %d tasks", c.Tasks)
	}
	for _, option := range c.Options {
		name, _, _ := strings.Cut(option, "=")
		if len(name) < 2 || name[0] != '-' || name == "--" {
			return fmt.Errorf("%q is not an option of sbatch; write an option with its value, as in --time=30", option)
		}
		if name[1] != '-' {
			name = name[:2]
		}
		if slices.Contains(reserved, name) {
			return fmt.Errorf("sbatch's %s cannot be given, since TATEE lays out and follows the array itself", name)
		}
	}
	return nil
}

// clusters returns those that sbatch is told to choose from, or "" for the local one.
func (c Cluster) clusters() string {
	clusters := os.Getenv("SBATCH_CLUSTERS")
	for _, option := range c.Options {
		for _, prefix := range []string{"--clusters=", "--cluster=", "-M"} {
			if named, ok := strings.CutPrefix(option, prefix); ok {
				clusters = named
			}
		}
	}
	return clusters
}

// Run is a [sweep.Executor]. It is RunWork for the trials of a sweep.
func (c Cluster) Run(ctx context.Context, store *sweep.Store, missing []sweep.Trial, poll func() error) error {
	return c.RunWork(ctx, Work{
		Store:   store.Dir(),
		Missing: func() int { return len(store.Missing(missing)) },
		Arguments: func(file string) ([]string, error) {
			return []string{"work", file}, sweep.WriteJob(file, store.Missing(missing))
		},
	}, poll)
}

// Work is trials that the tatee command can run in shards.
type Work struct {
	// Store is the absolute path of the folder that gets the results.
	Store string
	// Missing counts the trials that had no result at the last poll.
	Missing func() int
	// Arguments returns those of the command, to which each task adds --store, --shard
	// and --threads. It may write the given file, which lasts as long as the array.
	Arguments func(file string) ([]string, error)
}

// RunWork submits an array, and calls poll now and then until it ends. What an
// array leaves undone is submitted again, as long as each array adds a result. If
// ctx ends, RunWork cancels the array. It leaves nothing but results in the store,
// unless tasks fail: then it keeps their logs, and its error says where.
func (c Cluster) RunWork(ctx context.Context, w Work, poll func() error) error {
	if err := c.Check(); err != nil {
		return err
	}
	limit, err := arrayLimit(ctx)
	if err != nil {
		return err
	}
	for submission, missing := 1, w.Missing(); missing > 0; submission++ {
		a := newArray(c, w.Store, min(cmp.Or(c.Tasks, DefaultTasks), limit, missing))
		if err := a.run(ctx, w, missing, poll); err != nil {
			a.remove()
			return err
		}
		left := w.Missing()
		if left == missing || left > 0 && submission == maxSubmissions {
			return fmt.Errorf("%d trials have no result after Slurm job %s (submission %d); %s", left, a.id, submission, a.keepLogs())
		}
		if missing = left; left > 0 {
			c.notef("Slurm job %s left %d trials undone, so they are submitted again.%s", a.id, left, a.cause())
		}
		a.remove()
	}
	return nil
}

func (c Cluster) notef(format string, args ...any) {
	if c.Note != nil {
		c.Note(fmt.Sprintf(format, args...))
	}
}
