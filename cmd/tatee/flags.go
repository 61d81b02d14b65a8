package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/internal/settings"
	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

const threadsHelp = "most networks to train at once (default: the number of cores)"

// addDesignFlags adds the flags that say how the rows were sampled and assigned.
func addDesignFlags(f *pflag.FlagSet, r *tatee.Roles) {
	f.StringVar(&r.Cluster, "cluster", "", "the `column` whose equal values mark rows that are not independent, such as a school or a person")
	f.StringVar(&r.Weights, "weights", "", "the `column` of sampling weights")
	f.StringVar(&r.KnownPropensity, "propensity", "", "the known chance of treatment, as a `column or number`")
	f.BoolVar(&r.Randomised, "randomised", false, "the chances are the arms' shares, within any --strata")
	f.StringVar(&r.Strata, "strata", "", "the `column` within whose levels arms are compared")
}

// methodsHelp tabulates what each method takes, with alike methods on one line.
func methodsHelp() string {
	var names, features []string
	for _, method := range tatee.Methods() {
		var each []string
		for _, feature := range method.Features() {
			each = append(each, string(feature))
		}
		if k := slices.Index(features, strings.Join(each, ", ")); k >= 0 {
			names[k] += ", " + string(method)
		} else {
			names, features = append(names, string(method)), append(features, strings.Join(each, ", "))
		}
	}
	text := "Each method takes what is listed, and refuses the rest. --base network adds a network's\nsettings, and --stage0 those of its method.\n"
	for k := range names {
		text += fmt.Sprintf("  %s\n      %s\n", names[k], features[k])
	}
	return text
}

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
	f.StringVar(&cfg.Treated, "treated", "", "the `label` of the treated arm; rows of any third arm are then left out")
	f.StringVar(&cfg.Control, "control", "", "the `label` of the control arm")
	f.StringVar(&cfg.Event, "event", "", "the `label` that counts as 1 in an outcome of two labels")
	addDesignFlags(f, &cfg.Roles)

	cfg.Method = cmp.Or(cfg.Method, tatee.Auto)
	settings.Bind(f, cfg)

	f.IntVar(&cfg.Threads, "threads", 0, threadsHelp)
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
