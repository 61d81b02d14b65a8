package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/internal/settings"
	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

// addConfigFlags gives cmd a flag for each field of cfg that shapes the model.
// A method that cfg already has is the default.
func addConfigFlags(cmd *cobra.Command, cfg *tatee.Config) {
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVar(&cfg.Treatment, "treatment", "", "the treatment `column`")
	f.StringVar(&cfg.Outcome, "outcome", "", "the outcome `column`")
	f.StringSliceVar(&cfg.Covariates, "covariates", nil, "the `columns` to learn from (default: all the others)")
	f.StringSliceVar(&cfg.Exclude, "exclude", nil, "`columns` to leave out, such as those measured after treatment")
	f.StringSliceVar(&cfg.Categorical, "categorical", nil, "numeric `columns` whose numbers are codes")
	f.StringVar(&cfg.Treated, "treated", "", "the `label` of the treated arm")
	f.StringVar(&cfg.Control, "control", "", "the `label` of the control arm")
	f.StringVar(&cfg.Event, "event", "", "the `label` that counts as 1 in an outcome of two labels")

	cfg.Method = cmp.Or(cfg.Method, tatee.Auto)
	settings.Bind(f, cfg)

	f.IntVar(&cfg.Threads, "threads", 0, "most networks to train at once (default: the number of cores)")
	f.StringVar(&cfg.Backend, "backend", "", "`name` of the backend: go, xla:cpu or xla:cuda (default: GOMLX_BACKEND, or go)")
	cobra.CheckErr(cmd.MarkFlagRequired("treatment"))
	cobra.CheckErr(cmd.MarkFlagRequired("outcome"))
}

// noteUnchosenCovariates names the covariates if no flag chose them, since one may be another outcome.
func noteUnchosenCovariates(cmd *cobra.Command, s tatee.Summary) {
	if f := cmd.Flags(); !f.Changed("covariates") && !f.Changed("exclude") {
		note(cmd, "By default the covariates are "+report.Names(s.Covariates)+". Use --exclude for any measured after treatment, such as another outcome.")
	}
}
