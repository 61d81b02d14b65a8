package main

import (
	"runtime"
	"runtime/debug"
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
		Long:  "Fit a model to a table, save it, and print what it found.\n\n" + dataHelp + "\n\n" + methodsHelp(),
		Args:  arguments(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := out.check(args[0]); err != nil {
				return err
			}
			cfg.Analyse = cfg.Analyse || out.report != nil || out.scores != nil
			if cfg.Threads > 0 {
				runtime.GOMAXPROCS(min(cfg.Threads, runtime.NumCPU()))
			}
			read := table.Read
			if out.scores != nil {
				read = table.ReadVerbatim
			}
			data, err := read(args[0])
			if err != nil {
				return err
			}
			var kept *table.Table // only if it is needed, since it is large
			if out.scores != nil {
				kept = data
			}
			f, err := fit(cmd, data, cfg)
			if err != nil {
				return err
			}
			if asJSON || terminalOf(cmd.OutOrStdout()) == nil { // or the summary shows them
				for _, notice := range f.model.Summary().Notices {
					note(cmd, notice)
				}
			}
			noteUnchosenCovariates(cmd, f.model.Summary())
			if err := out.write(f.model); err != nil {
				return err
			}
			if err := out.writeScores(f.scores, kept); err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), f.model, f.elapsed)
			}
			return writeSummary(cmd.OutOrStdout(), f.model, f.elapsed)
		},
	}
	cmd.Flags().StringVarP(&out.model, "output", "o", "", "the model `file` to write; it may replace only a model or an empty file")
	addConfigFlags(cmd, &cfg)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary and the analysis as one JSON object")
	cmd.Flags().Func("report", "write the analysis, with figures, to this HTML `file` (implies --analyse)", func(path string) error {
		out.report = &path
		return nil
	})
	cmd.Flags().Func("scores", "write DATA with each row's fold, out-of-fold outcomes, propensity and score to this CSV `file` (implies --analyse)", func(path string) error {
		out.scores = &path
		return nil
	})
	cmd.Flags().StringVar(&cfg.By, "by", "", "also give the effect by the values of this `column` (implies --analyse)")
	cmd.Flags().BoolVar(&cfg.Analyse, "analyse", false, "give intervals and checks, at the cost of a fit for each fold (auto always does)")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

// fitted is a finished fit. It has scores if an analysis was asked for.
type fitted struct {
	model   *tatee.Model
	scores  *tatee.Scores
	elapsed time.Duration
}

// fit fits a model, showing its progress.
func fit(cmd *cobra.Command, data *table.Table, cfg tatee.Config) (f fitted, err error) {
	// Go lets the heap double between collections. That of a large fit is numbers, which cost nothing to scan.
	const manyCells, spareHeapPercent = 20_000_000, 5
	if data.Rows()*len(data.Columns()) > manyCells {
		debug.SetGCPercent(spareHeapPercent)
	}
	bar := newProgressBar(cmd.ErrOrStderr())
	cfg.Progress = bar.update
	start := time.Now()
	if cfg.Analyse {
		f.model, f.scores, err = tatee.FitWithScores(cmd.Context(), data, cfg)
	} else {
		f.model, err = tatee.Fit(cmd.Context(), data, cfg)
	}
	f.elapsed = time.Since(start)
	bar.clear()
	return f, err
}
