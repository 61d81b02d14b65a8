//go:build unix

package slurm

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// These tests use stand-ins for Slurm's commands, to bring about faults that a
// healthy cluster does not have. The tests of cmd/tatee use the real ones.

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// commands are the bodies of shell scripts. An empty one acts as on a healthy cluster.
type commands struct{ scontrol, sbatch, squeue, scancel string }

// install makes them the only programs on PATH, and returns the file that lists their calls.
func (c commands) install(t *testing.T) (calls string) {
	bin := t.TempDir()
	calls = filepath.Join(bin, "calls")
	t.Setenv("PATH", bin)
	t.Setenv("CALLS", calls)
	for name, body := range map[string]string{
		"scontrol": cmp.Or(c.scontrol, "echo 'MaxArraySize   = 1001'"), "sbatch": cmp.Or(c.sbatch, "echo 7"), "squeue": c.squeue, "scancel": c.scancel,
	} {
		must(0, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\necho "+name+` "$@" >>"$CALLS"`+"\n"+body), 0o700))
	}
	return calls
}

func TestFaultsOfTheCluster(t *testing.T) {
	data := must(sweep.FromDataset(must(datasets.Simulate(datasets.Simulation{Rows: 60, Covariates: 4}))))
	var trials []sweep.Trial
	for seed := range uint64(maxSubmissions + 1) {
		trials = append(trials, sweep.Trial{Data: data, Folds: 2, Config: tatee.Config{Treatment: "t", Outcome: "y", Method: "s-learner", Seed: seed}})
	}
	const down = "echo no controller >&2; exit 1"
	for name, c := range map[string]struct {
		commands
		perPoll      int    // trials that finish before each look at the queue
		calls, cause string // patterns; no cause means success
	}{
		"a passing fault of squeue": {commands{squeue: `[ -e "$CALLS.up" ] || { : >"$CALLS.up"; exit 1; }; echo 77`}, 3, `--array=0-5 .*\n(squeue.*\n){2}$`, ""},
		"a filter in the profile":   {commands{squeue: `[ -z "$SQUEUE_PARTITION" ]`}, 6, `sbatch.*\nsqueue.*\n$`, ""},
		"a limit on tasks":          {commands{scontrol: "echo MaxArraySize = 9; echo SchedulerParameters = max_array_tasks=2"}, 6, `--array=0-1 .* 2 work `, ""},
		"slow progress":             {commands{}, 1, `^scontrol.*\n(sbatch.*\nsqueue.*\n){5}$`, `^1 trials have no result .*submission 5`},
		"no progress":               {commands{}, 0, `^scontrol.*\nsbatch.*\nsqueue.*\n$`, "no task wrote a log"},
		"no arrays":                 {commands{scontrol: "echo MaxArraySize = 0"}, 0, `^scontrol.*\n$`, "no job arrays"},
		"a lasting fault of squeue": {commands{squeue: down}, 0, `(squeue.*\n){60}scancel 7\n$`, "in a row.*no controller"},
		"no answer from sbatch":     {commands{sbatch: down}, 0, `scancel --name=tatee-\w+\n$`, "^sbatch failed.*no controller"},
		"a limit on submitted jobs": {commands{sbatch: `case "$*" in *--array=0-0*) echo 7 ;; *) echo sbatch: error: QOSMaxSubmitJobPerUserLimit >&2; exit 1 ;; esac`},
			6, `--array=0-5 .*\n.*--array=0-2 .*\n.*--array=0-0 .* 1 work .*\nsqueue`, ""},
		"another cluster":    {commands{sbatch: "echo '7;far'", squeue: down}, 0, `squeue --clusters=far .*\nscancel --clusters=far 7\n$`, "in a row"},
		"a fault of scancel": {commands{squeue: down, scancel: down}, 0, `scancel 7\n$`, "may still be queued.*scancel 7"},
	} {
		t.Run(name, func(t *testing.T) {
			calls, store := c.install(t), must(sweep.Open(t.TempDir()))
			t.Setenv("SQUEUE_PARTITION", "other")
			err := Cluster{Interval: time.Millisecond}.Run(t.Context(), store, trials, func() error {
				missing := store.Missing(trials)
				return store.Run(t.Context(), missing[:min(c.perPoll, len(missing))], sweep.Options{})
			})
			if (err == nil) != (c.cause == "") || err != nil && !regexp.MustCompile(c.cause).MatchString(err.Error()) {
				t.Errorf("the error is %v; want %q", err, c.cause)
			}
			if made := must(os.ReadFile(calls)); !regexp.MustCompile(c.calls).Match(made) {
				t.Errorf("the calls do not match %q:\n%s", c.calls, made)
			}
			if left := must(filepath.Glob(filepath.Join(store.Dir(), "tatee-*"))); left != nil {
				t.Errorf("the store still has %v", left)
			}
		})
	}

	t.Run("a passing fault of the store", func(t *testing.T) {
		calls, store, polls := commands{}.install(t), must(sweep.Open(t.TempDir())), 0
		err := Cluster{Interval: time.Millisecond}.Run(t.Context(), store, trials, func() error {
			if polls++; polls == 1 {
				return errors.New("stale file handle")
			}
			return store.Run(t.Context(), trials, sweep.Options{})
		})
		if made := must(os.ReadFile(calls)); err != nil || !regexp.MustCompile(`^scontrol.*\nsbatch.*\n(squeue.*\n){2}$`).Match(made) {
			t.Errorf("the error is %v, and the calls are:\n%s", err, made)
		}
	})

	t.Run("no answer from another cluster", func(t *testing.T) {
		calls := commands{sbatch: down}.install(t)
		t.Setenv("SBATCH_CLUSTERS", "far,farther")
		err := Cluster{}.Run(t.Context(), must(sweep.Open(t.TempDir())), trials, nil)
		if made := string(must(os.ReadFile(calls))); err == nil || !strings.Contains(made, "scancel --clusters=far,farther --name=tatee-") {
			t.Errorf("the error is %v, and the calls are:\n%s", err, made)
		}
	})

	t.Run("no environment on the nodes", func(t *testing.T) {
		calls := commands{sbatch: `while [ "${1#-}" != "$1" ]; do shift; done; unset TATEE_DATA; /bin/sh "$@"; echo 7`}.install(t)
		command := filepath.Join(filepath.Dir(calls), "tatee")
		must(0, os.WriteFile(command, []byte("#!/bin/sh\n"+`echo "task sees $TATEE_DATA" >>"$CALLS"`), 0o700))
		t.Setenv("TATEE_DATA", "/a b=$c")
		_ = Cluster{Interval: time.Millisecond}.Run(t.Context(), must(sweep.Open(t.TempDir())), trials, func() error { return nil })
		if made := string(must(os.ReadFile(calls))); !strings.Contains(made, "task sees /a b=$c\n") {
			t.Errorf("the calls are:\n%s", made)
		}
	})

	t.Run("a time limit", func(t *testing.T) {
		const line = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2027-01-01T00:00:00 DUE TO TIME LIMIT ***"
		commands{sbatch: `for a; do case $a in --output=*) printf '%s\ntatee: interrupted\n' '` + line + `' >"${a#*=}" ;; esac; done; echo 7`}.install(t)
		err := Cluster{Interval: time.Millisecond}.Run(t.Context(), must(sweep.Open(t.TempDir())), trials, func() error { return nil })
		if err == nil || !strings.HasSuffix(err.Error(), line) {
			t.Errorf("the error is %v", err)
		}
	})

	t.Run("an interrupt during sbatch", func(t *testing.T) {
		calls := commands{sbatch: `: >"$CALLS.taken"; while :; do :; done`}.install(t)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for _, err := os.Stat(calls + ".taken"); err != nil && ctx.Err() == nil; _, err = os.Stat(calls + ".taken") {
				time.Sleep(time.Millisecond)
			}
			cancel()
		}()
		err := Cluster{}.Run(ctx, must(sweep.Open(t.TempDir())), trials, nil)
		made := must(os.ReadFile(calls))
		if names := regexp.MustCompile(`name=(\S+)`).FindAllString(string(made), -1); !errors.Is(err, context.Canceled) || len(names) != 2 || names[0] != names[1] {
			t.Errorf("the error is %v, and the calls are:\n%s", err, made)
		}
	})
}
