package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/table"
)

const searchHelp = `Compare settings by cross-validation, and print them as CSV, best first.

NAME is any flag below from --method to --seed, such as balance, topo, batch or rate.
Join widths with x, as in encoder=64x32,32x16. With --random a value may be a range,
as in rate=1e-4..1e-2. Each result is kept in the store, so a search that was stopped,
or whose grid has grown, does only what is missing.

`

// searchRequest is what the command line asks of a search.
type searchRequest struct {
	sweep.Search
	runner
	grid  []string
	truth string
	out   outputs
}

func searchCommand() *cobra.Command {
	r := &searchRequest{Search: sweep.Search{Config: tatee.Config{Method: tatee.TATEE}}, out: outputs{withModel: true}}
	cmd := &cobra.Command{
		Use:   "search DATA --treatment COL --outcome COL --grid NAME=V1,V2 ... --store DIR",
		Short: "Compare settings by cross-validation, and print them as CSV, best first",
		Long:  searchHelp + dataHelp,
		Args: func(cmd *cobra.Command, args []string) error {
			return arguments(1)(cmd, args[:min(1, len(args))]) // any others are more of the grid
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			r.grid = append(r.grid, args[1:]...)
			return r.run(cmd, args[0])
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringArrayVar(&r.grid, "grid", nil, "a setting and the values to try, as `NAME=V1,V2`; give one for each setting")
	f.IntVar(&r.Random, "random", 0, "draw `N` candidates instead of trying every combination")
	f.BoolVar(&r.Halving, "halving", false, "drop the worse half of the candidates after 1 fold, 2 folds, 4 folds and so on")
	f.StringVar((*string)(&r.Score), "score", string(sweep.DefaultScore), fmt.Sprint("`name` of the score that ranks, one of ", sweep.AllScores()))
	f.IntVar(&r.Folds, "cv-folds", sweep.DefaultFolds, "score each candidate on `N` folds")
	f.Func("noise", "add stable noise to the numeric covariates, as `ALPHA[,BETA[,SCALE]]`", func(text string) (err error) {
		r.Noise, err = parseNoise(text)
		return err
	})
	f.StringVar(&r.truth, "truth", "", "a `column` of true effects, which is shown and is never a covariate")
	f.StringVarP(&r.out.model, "output", "o", "", "refit the winner to all rows and save it in this `file`; it may replace only a model or an empty file")
	r.addStoreFlags(cmd)
	r.addSlurmFlags(cmd)
	g := groupFlags(cmd)
	g.add("The search", func(own *pflag.FlagSet) { own.AddFlagSet(f) })
	addRoleFlags(g, &r.Config.Roles)
	addSettingFlags(g, &r.Config)
	f.Lookup("threads").Usage = trialThreadsHelp
	cobra.CheckErr(cmd.MarkFlagRequired("grid"))
	return cmd
}

func parseNoise(text string) (datasets.Noise, error) {
	var values [3]float64
	for k, field := range strings.SplitN(text, ",", len(values)) {
		var err error
		if values[k], err = strconv.ParseFloat(strings.TrimSpace(field), 64); err != nil {
			return datasets.Noise{}, errors.New("give up to three numbers: ALPHA[,BETA[,SCALE]]")
		}
	}
	noise := datasets.Noise{Alpha: values[0], Beta: values[1], Scale: values[2]}
	_, err := noise.Sample(0, 0)
	return noise, err
}

func (r *searchRequest) run(cmd *cobra.Command, path string) error {
	bar := newProgressBar(cmd.ErrOrStderr())
	defer bar.clear()
	r.Config.Progress = bar.update // only the refit calls it
	if err := r.load(cmd, path); err != nil {
		return err
	}
	store, opt, err := r.open(cmd, bar, r.Config.Threads)
	if err != nil {
		return err
	}
	save := cmd.Flags().Changed("output")
	if save {
		if err := r.out.check(path); err != nil {
			return err
		}
	}

	board, err := r.Run(cmd.Context(), store, opt)
	if bar.clear(); err != nil {
		return r.stopped(cmd, err)
	}
	if !board.Finished() {
		r.noteShard(cmd)
		note(cmd, "Other shards are unfinished. When they are done, run this command without --shard to get the board, and any model.")
		return nil
	}
	if err := writeBoard(cmd, board, r.ran); err != nil || !save {
		return err
	}

	model, err := board.Refit(cmd.Context())
	if bar.clear(); err != nil {
		return r.stopped(cmd, err)
	}
	for _, notice := range model.Summary().Notices {
		note(cmd, notice)
	}
	return model.Save(r.out.model)
}

// load completes the search with its axes and data, and checks its candidates and columns.
func (r *searchRequest) load(cmd *cobra.Command, path string) error {
	for _, text := range r.grid {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return err
		}
		r.Axes = append(r.Axes, axis)
	}
	data, err := dataFile(cmd, path).Read()
	if err != nil {
		return err
	}
	var truth []float64
	if r.truth != "" {
		if truth, err = withholdTruth(data, r.truth, &r.Config); err != nil {
			return fmt.Errorf("--truth: %w", err)
		}
	}
	if r.Data, err = sweep.NewData(filepath.Base(path), data, truth); err != nil {
		return err
	}
	candidates, err := r.Candidates()
	if err != nil {
		return err
	}
	preview, err := candidates[0].Config.Preview(data)
	if err == nil {
		noteUnchosenCovariates(cmd, preview)
	}
	return err
}

// withholdTruth returns a column's values, and keeps cfg from learning from it.
func withholdTruth(data *table.Table, name string, cfg *tatee.Config) ([]float64, error) {
	truth, err := data.Column(name)
	if err != nil {
		return nil, err
	}
	for _, used := range append([]string{cfg.Treatment, cfg.Outcome, cfg.Instrument, cfg.Status}, cfg.Covariates...) {
		if column, err := data.Column(used); err == nil && column.Name() == truth.Name() {
			return nil, fmt.Errorf("column %q cannot also be the treatment, the outcome or a covariate", truth.Name())
		}
	}
	if len(cfg.Covariates) == 0 {
		cfg.Exclude = append(cfg.Exclude, truth.Name())
	}
	return truth.Floats()
}
