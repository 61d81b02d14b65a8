package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/internal/atomicfile"
	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/plotting/tables"
	"github.com/tatee-go/tatee/tatee/experiments"
	"github.com/tatee-go/tatee/tatee/sweep/slurm"
)

// reproduction is a run of "tatee reproduce".
type reproduction struct {
	runner
	profile, output   string
	threads           int
	dryRun, recompute bool
	// keysFile lists the only trials to run. The tasks of an array share one.
	keysFile string
	names    []experiments.Name
}

func reproduceCommand() *cobra.Command {
	var r reproduction
	cmd := &cobra.Command{
		Use:   "reproduce [NAME...] --profile quick|standard|paper --store DIR",
		Short: "Reproduce the papers' figures and tables",
		Long: "Run the named experiments, or all, and write figures as PNG, SVG and PDF, and\n" +
			"tables as CSV, LaTeX and Markdown. Each file's path is printed. Finished trials are\n" +
			"kept, so the same command goes on after an interruption. Trials that are shipped\n" +
			"with TATEE are run again only with --recompute. An experiment whose data cannot\n" +
			"be had is skipped.\n\n" +
			fmt.Sprint("The names are ", experiments.Names(), "."),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, arg := range args {
				if err := experiments.Name(arg).Check(); err != nil {
					return err
				}
				r.names = append(r.names, experiments.Name(arg))
			}
			return r.stopped(cmd, r.run(cmd))
		},
	}
	f := cmd.Flags()
	f.StringVar(&r.profile, "profile", string(experiments.Quick), "the `size` of the experiments: quick, standard or paper")
	f.StringVarP(&r.output, "output", "o", "", "the `folder` for figures and tables (default: one named for the profile, in the store)")
	f.IntVar(&r.threads, "threads", 0, trialThreadsHelp)
	f.BoolVar(&r.dryRun, "dry-run", false, "only say what the missing trials would cost")
	f.BoolVar(&r.recompute, "recompute", false, "ignore the shipped trials, and run all that the store lacks")
	f.StringVar(&r.keysFile, "keys", "", "")
	cobra.CheckErr(f.MarkHidden("keys"))
	r.addStoreFlags(cmd)
	r.addSlurmFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("shard", "slurm")
	return cmd
}

func (r *reproduction) run(cmd *cobra.Command) error {
	ctx, bar := cmd.Context(), newProgressBar(cmd.ErrOrStderr())
	defer bar.clear()
	if err := r.prepareCluster(cmd, bar); err != nil {
		return err
	}
	study, err := experiments.Open(r.store, experiments.Profile(r.profile))
	if err != nil {
		return err
	}
	study.Threads, study.Recompute = r.threads, r.recompute
	if r.dryRun {
		cost, err := study.Cost(ctx, r.names...)
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), cost)
		}
		return err
	}
	share := experiments.Share{Shard: r.shard, Shards: r.shards}
	if r.keysFile != "" {
		keys, err := os.ReadFile(r.keysFile)
		if err != nil {
			return err
		}
		share.Keys = strings.Fields(string(keys))
	} else if err := r.skipAbsent(cmd, study); err != nil {
		return err
	}
	// A shard writes no figures and says nothing, so only a failure leaves text in a cluster's log.
	output := cmp.Or(r.output, filepath.Join(r.store, r.profile))
	if r.shards == 0 {
		study.Starting = func(cost experiments.Cost) { note(cmd, cost.String()) }
		if err := os.MkdirAll(output, 0o777); err != nil {
			return err
		}
	}
	if r.onSlurm {
		share.Elsewhere = func(ctx context.Context, poll func() error) error {
			return r.cluster.RunWork(ctx, r.work(ctx, study), poll)
		}
	}
	study.Progress = bar.trials
	if err := study.Run(ctx, share, r.names...); err != nil || r.shards > 0 {
		return err
	}
	bar.clear()
	return r.write(cmd, study, output)
}

// skipAbsent keeps the experiments that can be finished here, and names the others. It is an error if there are none.
func (r *reproduction) skipAbsent(cmd *cobra.Command, study *experiments.Study) error {
	runnable, skipped, err := study.Runnable(cmd.Context(), r.names...)
	if err != nil {
		return err
	}
	if r.names = runnable; len(runnable) == 0 {
		return skipped[0].Cause
	}
	for _, s := range skipped {
		note(cmd, fmt.Sprintf("Skipping %s, since %v", s.Name, s.Cause))
	}
	return nil
}

// work has each task of an array run this command on a shard of the missing trials.
func (r *reproduction) work(ctx context.Context, study *experiments.Study) slurm.Work {
	missing := func() []string {
		keys, _ := study.Missing(ctx, r.names...) // it has succeeded once
		return keys
	}
	return slurm.Work{
		Store:   study.Dir(),
		Missing: func() int { return len(missing()) },
		Arguments: func(file string) ([]string, error) {
			arguments := []string{"reproduce", "--profile", r.profile, fmt.Sprint("--recompute=", r.recompute), "--keys", file}
			for _, name := range r.names {
				arguments = append(arguments, string(name))
			}
			return arguments, os.WriteFile(file, []byte(strings.Join(missing(), "\n")), 0o600)
		},
	}
}

// write saves the experiments' files, and prints their paths.
func (r *reproduction) write(cmd *cobra.Command, study *experiments.Study, folder string) error {
	for _, name := range r.names {
		e, err := exhibitors()[name](study, cmd.Context())
		if err != nil {
			return err
		}
		for _, f := range e.files(filepath.Join(folder, string(name))) {
			if err := atomicfile.Write(f.path, f.write); err != nil {
				return err
			}
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), f.path); err != nil {
				return err
			}
		}
	}
	return nil
}

type exhibitFile struct {
	path  string
	write func(io.Writer) error
}

// files returns each form of the exhibit, under a path that starts with stem.
func (e exhibit) files(stem string) (files []exhibitFile) {
	for _, format := range []plotting.Format{plotting.PNG, plotting.SVG, plotting.PDF} {
		if e.figure != nil {
			files = append(files, exhibitFile{stem + "." + string(format), func(w io.Writer) error { return e.figure.Write(w, format) }})
		}
	}
	for _, t := range e.tables {
		t.Label = filepath.Base(stem) + t.suffix
		add := func(extension string, write func(io.Writer, experiments.Table) error) {
			files = append(files, exhibitFile{stem + t.suffix + extension, func(w io.Writer) error { return write(w, t.Table) }})
		}
		add(".csv", tables.WriteCSV)
		add(".tex", tables.WriteLaTeX)
		add(".md", tables.WriteMarkdown)
	}
	return files
}
