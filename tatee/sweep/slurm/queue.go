package slurm

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
)

// maxFailures in a row outlast the restart of a controller, or of a file server.
const maxFailures = 60

// patience counts the failures in a row to read something.
type patience struct {
	what     string
	failures int
}

// bear returns an error only once reading has failed too often.
func (p *patience) bear(c Cluster, failure error) error {
	if failure == nil {
		p.failures = 0
		return nil
	}
	switch p.failures++; p.failures {
	case 1:
		c.notef("The %s cannot be read, and will be tried again: %v", p.what, failure)
	case maxFailures:
		return fmt.Errorf("the %s could not be read %d times in a row: %w", p.what, p.failures, failure)
	}
	return nil
}

// follow waits until the array has left the queue, and the store has been read after that. A requeued task is still in the queue.
func (a *array) follow(ctx context.Context, poll func() error) error {
	queue, store := patience{what: "queue"}, patience{what: "store"}
	longest, told := cmp.Or(a.Interval, defaultInterval), map[string]bool{}
	for wait := longest / 20; ; wait = min(wait+wait/4, longest) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
		reasons, queueErr := a.reasons(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		storeErr := poll()
		if err := cmp.Or(queue.bear(a.Cluster, queueErr), store.bear(a.Cluster, storeErr)); err != nil {
			return err
		}
		if queueErr == nil && storeErr == nil && len(reasons) == 0 {
			return nil
		}
		for _, reason := range reasons {
			if advice, worthTelling := a.advice(reason); worthTelling && !told[reason] {
				a.notef("Slurm job %s is waiting, for the reason %s. %s", a.id, reason, advice)
				told[reason] = true
			}
		}
	}
}

// reasons has one for each of the array's lines in the queue: why it is in its state, or None.
func (a *array) reasons(ctx context.Context) (reasons []string, _ error) {
	// To ask for the job by its number is an error once Slurm has forgotten it.
	queue, err := call(ctx, "squeue", a.onItsCluster("--me", "--all", "--noheader", "--format=%F %r")...)
	for line := range strings.Lines(queue) {
		if id, reason, _ := strings.Cut(strings.TrimSpace(line), " "); id == a.id {
			reasons = append(reasons, reason)
		}
	}
	return reasons, err
}

// advice explains one of squeue's job reason codes. It reports false for a job that only waits its turn.
func (a *array) advice(reason string) (string, bool) {
	switch {
	case reason == "", reason == "None", reason == "Priority", reason == "Resources", reason == "Prolog":
		return "", false
	case strings.HasPrefix(reason, "JobHeld"):
		return "It will not start until it is released, as by `scontrol release " + a.id + "`.", true
	case strings.HasPrefix(reason, "Partition") && strings.HasSuffix(reason, "Limit"), strings.Contains(reason, "PerJob"):
		return "It asks for more than a job may have, so it will not start. Interrupt it, and ask for less.", true
	}
	return "`man squeue` explains that. Ctrl-C cancels the job.", true
}
