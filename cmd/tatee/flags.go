package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/internal/settings"
	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

const threadsHelp = "most networks to train at once (default: the number of cores)"

// The headings of flags that several commands have.
const (
	columnsHeading = "Columns"
	outputHeading  = "Output"
	designHeading  = "Design"
	runningHeading = "Running"
)

// addRoleFlags adds the flags that say what each column is for.
func addRoleFlags(g *flagGroups, r *tatee.Roles) {
	g.add(columnsHeading, func(f *pflag.FlagSet) {
		f.StringVar(&r.Treatment, "treatment", "", "the treatment `column`")
		f.StringVar(&r.Outcome, "outcome", "", "the outcome `column`")
		f.StringSliceVar(&r.Covariates, "covariates", nil, "the `columns` to learn from (default: all the others)")
		f.StringSliceVar(&r.Exclude, "exclude", nil, "`columns` to leave out, such as those measured after treatment")
		f.StringSliceVar(&r.Categorical, "categorical", nil, "numeric `columns` whose numbers are codes")
		f.StringVar(&r.Treated, "treated", "", "the `label` of the treated arm; rows of any third arm are then left out")
		f.StringVar(&r.Control, "control", "", "the `label` of the control arm")
		f.StringVar(&r.Event, "event", "", "the `label` that counts as 1 in an outcome of two labels, or that marks the event in --status")
		f.BoolVar(&r.Dose, "dose", false, "the treatment is an amount, such as a price; the effect is then the slope for one unit")
		f.StringVar(&r.Instrument, "instrument", "", "a `column` of two values, such as what was assigned, that moves the outcome only through the treatment")
		f.StringVar(&r.Status, "status", "", "the `column` that is 1 where the outcome is the time of an event, and 0 where it is censored")
		f.Float64Var(&r.Horizon, "horizon", 0, "with --status, the `time` up to which to compare")
	})
	cobra.CheckErr(g.cmd.MarkFlagRequired("treatment"))
	cobra.CheckErr(g.cmd.MarkFlagRequired("outcome"))
}

const higherFlag, lowerFlag = "higher-is-better", "lower-is-better"

// addDirectionFlags adds the flags that say which outcomes are good.
func addDirectionFlags(g *flagGroups, heading string, better *tatee.Direction) {
	g.add(heading, func(f *pflag.FlagSet) {
		add := func(name string, direction tatee.Direction, usage string) {
			f.BoolFunc(name, usage, func(text string) error {
				given, err := strconv.ParseBool(text)
				if given {
					*better = direction
				}
				return err
			})
		}
		add(higherFlag, tatee.HigherIsBetter, "a high outcome is good, as with sales")
		add(lowerFlag, tatee.LowerIsBetter, "a low outcome is good, as with churn")
	})
	g.cmd.MarkFlagsMutuallyExclusive(higherFlag, lowerFlag)
}

// optionalPath adds a flag whose destination stays nil unless it is given.
func optionalPath(f *pflag.FlagSet, dst **string, name, usage string) {
	f.Func(name, usage, func(path string) error {
		*dst = &path
		return nil
	})
}

func addReportFlags(f *pflag.FlagSet, out *outputs) {
	optionalPath(f, &out.report, "report", "write the report, with figures, to this HTML `file`")
	optionalPath(f, &out.tables, "tables", "write the report's tables as CSV and LaTeX in this `folder`, in place of any earlier ones")
}

// addDesignFlags adds the flags that say how the rows were sampled and assigned.
func addDesignFlags(f *pflag.FlagSet, r *tatee.Roles) {
	f.StringVar(&r.Cluster, "cluster", "", "the `column` whose equal values mark rows that are not independent, such as a school or a person")
	f.StringVar(&r.Weights, "weights", "", "the `column` of sampling weights")
	f.StringVar(&r.KnownPropensity, "propensity", "", "the known chance of treatment, as a `column or number`")
	f.BoolVar(&r.Randomised, "randomised", false, "the chances are the arms' shares, within any --strata")
	f.StringVar(&r.Strata, "strata", "", "the `column` within whose levels arms are compared")
}

// addRunningFlags adds those of a command that uses only the default's nuisances.
func addRunningFlags(g *flagGroups, seed *uint64, threads *int) {
	g.add(runningHeading, func(f *pflag.FlagSet) {
		f.Uint64Var(seed, "seed", 0, "fixes every random choice")
		f.IntVar(threads, "threads", 0, threadsHelp)
	})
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

// addSettingFlags adds those of the design, of how to run, and of the method. A method that cfg already has is the default.
func addSettingFlags(g *flagGroups, cfg *tatee.Config) {
	g.add(designHeading, func(f *pflag.FlagSet) { addDesignFlags(f, &cfg.Roles) })
	cfg.Method = cmp.Or(cfg.Method, tatee.Auto)
	all := pflag.NewFlagSet("", pflag.ContinueOnError)
	all.SortFlags = false
	settings.Bind(all, cfg)
	g.add(runningHeading, func(f *pflag.FlagSet) {
		f.AddFlag(all.Lookup("seed"))
		f.IntVar(&cfg.Threads, "threads", 0, threadsHelp)
		f.StringVar(&cfg.Backend, "backend", "", "`name` of the backend: go, xla:cpu or xla:cuda (default: GOMLX_BACKEND, or go)")
	})
	g.add("Method and settings, which the default does not need", func(f *pflag.FlagSet) {
		all.VisitAll(func(flag *pflag.Flag) {
			if flag.Name != "seed" {
				f.AddFlag(flag)
			}
		})
	})
}

// noteData prints the notices, unless a terminal is about to show them. It also names
// the covariates if no flag chose them, since one may be another outcome.
func noteData(cmd *cobra.Command, s tatee.Summary, asJSON bool) {
	if asJSON || terminalOf(cmd.OutOrStdout()) == nil {
		for _, notice := range s.Notices {
			note(cmd, notice)
		}
	}
	noteUnchosenCovariates(cmd, s)
}

func noteUnchosenCovariates(cmd *cobra.Command, s tatee.Summary) {
	if f := cmd.Flags(); !f.Changed("covariates") && !f.Changed("exclude") {
		note(cmd, "By default the covariates are "+report.Names(s.Covariates)+". Use --exclude for any measured after treatment, such as another outcome.")
	}
}
