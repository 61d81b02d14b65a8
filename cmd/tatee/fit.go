package main

import (
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

func fitCommand() *cobra.Command {
	var (
		cfg    tatee.Config
		out    outputs
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "fit DATA --treatment COL --outcome COL -o MODEL",
		Short: "Fit a model to a table, and save it",
		Long:  "Fit a model to a table, save it, and print what it found.\n\n" + dataHelp,
		Args:  arguments(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := out.check(args[0]); err != nil {
				return err
			}
			cfg.Analyse = cfg.Analyse || out.report != nil
			if cfg.Threads > 0 {
				runtime.GOMAXPROCS(min(cfg.Threads, runtime.NumCPU()))
			}
			data, err := table.Read(args[0])
			if err != nil {
				return err
			}
			model, elapsed, err := fit(cmd, data, cfg)
			if err != nil {
				return err
			}
			noteUnchosenCovariates(cmd, model.Summary())
			if err := out.write(model); err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), model, elapsed)
			}
			return writeSummary(cmd.OutOrStdout(), model, elapsed)
		},
	}
	cmd.Flags().StringVarP(&out.model, "output", "o", "", "the model `file` to write; it may replace only a model or an empty file")
	addConfigFlags(cmd, &cfg)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary and the analysis as one JSON object")
	cmd.Flags().Func("report", "write the analysis, with figures, to this HTML `file` (implies --analyse)", func(path string) error {
		out.report = &path
		return nil
	})
	cmd.Flags().StringVar(&cfg.By, "by", "", "also give the effect by the values of this `column` (implies --analyse)")
	cmd.Flags().BoolVar(&cfg.Analyse, "analyse", false, "give intervals and checks, at the cost of a fit for each fold (auto always does)")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

// fit fits a model, showing its progress and then its notices.
func fit(cmd *cobra.Command, data *table.Table, cfg tatee.Config) (*tatee.Model, time.Duration, error) {
	bar := newProgressBar(cmd.ErrOrStderr())
	cfg.Progress = bar.update
	start := time.Now()
	model, err := tatee.Fit(cmd.Context(), data, cfg)
	elapsed := time.Since(start)
	bar.clear()
	if err != nil {
		return nil, 0, err
	}
	for _, notice := range model.Summary().Notices {
		note(cmd, notice)
	}
	return model, elapsed, nil
}
