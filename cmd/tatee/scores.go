package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

const scoresShort = "Print each row's fold, out-of-fold outcomes, propensity and score, as CSV"

func scoresCommand() *cobra.Command {
	var cfg tatee.Config
	cmd := &cobra.Command{
		Use:   "scores DATA --treatment COL --outcome COL",
		Short: scoresShort,
		Long:  scoresShort + ". It fits no model.\n\n" + dataHelp,
		Args:  arguments(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return printScores(cmd, args[0], cfg) },
	}
	g := groupFlags(cmd)
	addRoleFlags(g, &cfg.Roles)
	g.add(designHeading, func(f *pflag.FlagSet) { addDesignFlags(f, &cfg.Roles) })
	addRunningFlags(g, &cfg.Seed, &cfg.Threads)
	return cmd
}

func printScores(cmd *cobra.Command, path string, cfg tatee.Config) error {
	data, err := dataFile(cmd, path).Read()
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd.ErrOrStderr())
	cfg.Progress = bar.update
	scores, err := tatee.CrossFit(cmd.Context(), data, cfg)
	if bar.clear(); err != nil {
		return err
	}
	noteData(cmd, scores.Data, true)
	// A stand-in for the data keeps their names from changing those of the scores.
	standIn, err := table.New(table.Numbers("row", make([]float64, data.Rows())))
	if err != nil {
		return err
	}
	scored, err := scores.Table(standIn)
	if err != nil {
		return err
	}
	own, err := table.New(scored.Columns()[1:]...)
	if err != nil {
		return err
	}
	return own.WriteCSV(cmd.OutOrStdout())
}
