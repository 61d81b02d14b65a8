package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/sweep/slurm"
)

const trialThreadsHelp = "most trials to run at once (default: the number of cores)"

// runner is where a command's trials run and are kept, and how far they have got.
type runner struct {
	store         string
	shard, shards int
	onSlurm       bool
	cluster       slurm.Cluster

	latest sweep.Progress
	ran    int // trials that had no result at the start, over all rounds
}

func (r *runner) addStoreFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.store, "store", "", "the `folder` that keeps each trial's result")
	cmd.Flags().Func("shard", "run only share `I/N` of the trials, with I from 0 to N-1", func(text string) error {
		i, n, _ := strings.Cut(text, "/")
		var err1, err2 error
		r.shard, err1 = strconv.Atoi(i)
		r.shards, err2 = strconv.Atoi(n)
		if err1 != nil || err2 != nil || r.shard < 0 || r.shard >= r.shards {
			return errors.New("write I/N, with I from 0 to N-1")
		}
		return nil
	})
	cobra.CheckErr(cmd.MarkFlagRequired("store"))
}

func (r *runner) addSlurmFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.BoolVar(&r.onSlurm, "slurm", false, "run the missing trials as a Slurm job array")
	f.StringArrayVar(&r.cluster.Options, "sbatch", nil, "an `option` for sbatch, as in --sbatch=--time=30; give one for each")
	f.IntVar(&r.cluster.Tasks, "tasks", slurm.DefaultTasks, "at most `N` tasks in the job array")
}

// open returns the store, and the options with which to run trials in it.
func (r *runner) open(cmd *cobra.Command, bar *progressBar, threads int) (*sweep.Store, sweep.Options, error) {
	opt := sweep.Options{Threads: threads, Shard: r.shard, Shards: r.shards, Progress: func(p sweep.Progress) {
		// A round of halving starts again with nothing fresh.
		r.ran += max(0, (p.Done-p.Reused)-(r.latest.Done-r.latest.Reused))
		r.latest = p
		bar.trials(p)
	}}
	if err := r.prepareCluster(cmd, bar); err != nil {
		return nil, opt, err
	}
	if r.onSlurm {
		opt.Elsewhere = r.cluster.Run
	}
	store, err := sweep.Open(r.store)
	return store, opt, err
}

// prepareCluster checks Slurm's flags, and has its tasks run this same program.
func (r *runner) prepareCluster(cmd *cobra.Command, bar *progressBar) (err error) {
	if !r.onSlurm {
		if cmd.Flags().Changed("sbatch") || cmd.Flags().Changed("tasks") {
			return errors.New("--sbatch and --tasks need --slurm")
		}
		return nil
	}
	r.cluster.Note = func(text string) {
		bar.clear()
		note(cmd, text)
	}
	r.cluster.Command, err = os.Executable()
	return errors.Join(err, r.cluster.Check())
}

// stopped returns err, having said what an interruption leaves.
func (r *runner) stopped(cmd *cobra.Command, err error) error {
	if errors.Is(err, context.Canceled) {
		note(cmd, fmt.Sprintf("Finished trials are kept in %s. Run the same command to go on.", r.store))
	}
	return err
}

func (r *runner) noteShard(cmd *cobra.Command) {
	note(cmd, fmt.Sprintf("Shard %d/%d is done. Reused %d of its %d trials; %d failed.",
		r.shard, r.shards, r.latest.Reused, r.latest.Total, r.latest.Failed))
}
