package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

func fitCommand() *cobra.Command {
	var (
		cfg    tatee.Config
		output string
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "fit DATA --treatment COL --outcome COL -o MODEL",
		Short: "Fit a model to a table, and save it",
		Args:  arguments(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkOutput(output, args[0]); err != nil {
				return err
			}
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
			if err := model.Save(output); err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), model.Summary(), elapsed)
			}
			return writeSummary(cmd.OutOrStdout(), model.Summary(), elapsed)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the model `file` to write")
	addConfigFlags(cmd, &cfg)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as one JSON object")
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
		cmd.PrintErrln("Note:", notice)
	}
	return model, elapsed, nil
}

// checkOutput refuses, before any long work, a file that could not be written or that is the input.
func checkOutput(output, input string) error {
	if folder, err := os.Stat(filepath.Dir(output)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", output, filepath.Dir(output))
	}
	existing, err := os.Stat(output)
	if output == "" || err == nil && existing.IsDir() {
		return fmt.Errorf("cannot write %q: name a file", output)
	}
	if data, _ := os.Stat(input); os.SameFile(existing, data) {
		return fmt.Errorf("%s is the data, and would be overwritten; name another file", output)
	}
	return nil
}
