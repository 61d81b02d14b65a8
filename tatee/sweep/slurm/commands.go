package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// call runs one of Slurm's commands, and returns its standard output.
func call(ctx context.Context, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	// A filter in the user's profile, such as SQUEUE_PARTITION, would hide the array, and SBATCH_WAIT its progress.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "SQUEUE_") || strings.HasPrefix(v, "SCANCEL_") || strings.HasPrefix(v, "SBATCH_WAIT=")
	})
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s failed (%w): %s", name, err, strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		err = fmt.Errorf("calling Slurm: %w", err)
	}
	return string(out), err
}

var arrayLimits = regexp.MustCompile(`(?:MaxArraySize|max_array_tasks) *= *(\d+)`)

// arrayLimit returns the most tasks that the cluster allows in an array.
func arrayLimit(ctx context.Context) (int, error) {
	config, err := call(ctx, "scontrol", "show", "config")
	if err != nil {
		return 0, cmp.Or(ctx.Err(), err)
	}
	limit := math.MaxInt
	for _, match := range arrayLimits.FindAllStringSubmatch(config, -1) {
		n, _ := strconv.Atoi(match[1]) // digits can only overflow, which gives MaxInt
		limit = min(limit, n)
	}
	if limit == 0 {
		return 0, errors.New("the cluster allows no job arrays (its MaxArraySize is 0); submit shards instead")
	}
	return limit, nil
}
