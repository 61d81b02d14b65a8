package main

import (
	"errors"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// fitRequest is what the command line asks of a fit.
type fitRequest struct {
	tatee.Config
	by     []string
	out    outputs
	asJSON bool
}

func fitCommand() *cobra.Command {
	r := &fitRequest{out: outputs{withModel: true}}
	cmd := &cobra.Command{
		Use:   "fit DATA --treatment COL --outcome COL -o MODEL",
		Short: "Fit a model to a table, and save it",
		Long:  "Fit a model to a table, save it, and print what it found.\n\n" + dataHelp,
		Args:  arguments(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return r.run(cmd, args[0]) },
	}
	g := groupFlags(cmd)
	addRoleFlags(g, &r.Roles)
	g.add(outputHeading, func(f *pflag.FlagSet) {
		f.StringVarP(&r.out.model, "output", "o", "", "the model `file` to write; it may replace only a model or an empty file")
		addReportFlags(f, &r.out)
		optionalPath(f, &r.out.scores, "scores", "write DATA with each row's fold, out-of-fold outcomes, propensity and score to this CSV `file`")
		f.BoolVar(&r.asJSON, "json", false, "print the summary and the analysis as one JSON object")
	})
	addDirectionFlags(g, "Questions", &r.Better)
	g.add("Questions", func(f *pflag.FlagSet) {
		f.Float64SliceVar(&r.Costs, "cost", nil, "the least benefit that is worth treating a row for, in the outcome's units: one of these `numbers` for all treatments, or one for each in order of label")
		f.Lookup("cost").DefValue = "" // or the help would give the default as []
		f.StringArrayVar(&r.by, "by", nil, "also give the effect by the values of each of these `columns`, and test whether it differs")
		f.StringSliceVar(&r.Project, "project", nil, "also give the best linear projection of the effect on these `columns`")
		f.BoolVar(&r.Analyse, "analyse", false, "give intervals and checks, at the cost of a fit for each fold. Auto always does, and these questions, --report, --tables and --scores imply it")
	})
	addSettingFlags(g, &r.Config)
	g.footer = "\n" + methodsHelp()
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (r *fitRequest) run(cmd *cobra.Command, path string) error {
	if err := r.out.check(path); err != nil {
		return err
	}
	r.Analyse = r.Analyse || r.out.report != nil || r.out.tables != nil || r.out.scores != nil
	if r.Threads > 0 {
		runtime.GOMAXPROCS(min(r.Threads, runtime.NumCPU()))
	}
	file := dataFile(cmd, path)
	file.Verbatim = r.out.scores != nil
	data, err := file.Read()
	if err != nil {
		return err
	}
	r.AlsoBy = columnNames(data, r.by)
	var kept *table.Table // only if it is needed, since it is large
	if r.out.scores != nil {
		kept = data
	}
	f, err := fit(cmd, data, r.Config)
	if err != nil {
		return err
	}
	noteData(cmd, f.model.Summary(), r.asJSON)
	if err := f.model.Save(r.out.model); err != nil {
		return err
	}
	account := report.New(f.model.Summary(), f.model.Analysis()).From(path, time.Now())
	if err := errors.Join(r.out.writeReport(account), r.out.writeScores(f.scores, kept)); err != nil {
		return err
	}
	if r.asJSON {
		return writeJSON(cmd.OutOrStdout(), f.model, f.elapsed)
	}
	return writeSummary(cmd.OutOrStdout(), account, f.elapsed)
}

// columnNames parts each list at its commas, unless it is itself the name of a column.
func columnNames(data *table.Table, lists []string) (names []string) {
	for _, list := range lists {
		if _, err := data.Column(list); err == nil {
			names = append(names, list)
		} else {
			names = append(names, strings.Split(list, ",")...)
		}
	}
	return names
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
