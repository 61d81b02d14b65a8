package main

import (
	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee/sweep"
)

func workCommand() *cobra.Command {
	var (
		r       runner
		threads int
	)
	cmd := &cobra.Command{
		Use:   "work JOB --store DIR --shard I/N",
		Short: "Run a share of a job file's trials, as each task of --slurm does",
		Args:  arguments(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			trials, err := sweep.ReadJob(args[0])
			if err != nil {
				return err
			}
			store, opt, err := r.open(cmd, new(progressBar), threads)
			if err != nil {
				return err
			}
			// Success is silent, so a log with any text is that of a task that failed.
			return store.Run(cmd.Context(), trials, opt)
		},
	}
	r.addStoreFlags(cmd)
	cmd.Flags().IntVar(&threads, "threads", 0, trialThreadsHelp)
	return cmd
}
