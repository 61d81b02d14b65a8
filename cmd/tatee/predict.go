package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/policy"
	"github.com/tatee-go/tatee/tatee/table"
)

const predictShort = "Print each row's effect, and its outcome without and with treatment, as CSV"

const chooseHelp = `With more than two arms the columns are effect_ARM for each treatment, y0, and y_ARM.
For a dose or an instrument there is only effect.
--interval adds lower and upper, or lower_ARM and upper_ARM. They bound the mean effect among
rows with those covariates, not what would happen to one of them.

--choose and --evaluate take one model of all the arms, or several with one control.
A row gets the treatment whose predicted benefit most exceeds its cost, or else the control.
--evaluate adjusts for the models' covariates. It takes their columns of clusters, weights,
strata and propensities where DATA has them, unless others are named.

`

// predictRequest is what the command line asks of a prediction.
type predictRequest struct {
	policy.Options
	out                        listing
	interval, choose, evaluate bool
	// design is that of the rows on which choices are evaluated.
	design          tatee.Config
	evaluationFlags []*pflag.Flag
}

func predictCommand() *cobra.Command {
	r := new(predictRequest)
	cmd := &cobra.Command{
		Use:   "predict MODEL... DATA",
		Short: predictShort,
		Long:  predictShort + ".\n\n" + chooseHelp + dataHelp,
		Args: func(cmd *cobra.Command, args []string) error {
			return arguments(2)(cmd, args[:min(2, len(args))]) // any others are more models
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return r.run(cmd, args[:len(args)-1], args[len(args)-1])
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringSliceVar(&r.out.keep, "keep", nil, "`columns` of DATA to print first, such as an identifier")
	f.BoolVar(&r.out.keepAll, "keep-all", false, "print every column of DATA first")
	f.BoolVar(&r.interval, "interval", false, "also print the lower and upper ends of a 95% interval for each effect; it needs the method auto")
	f.BoolVar(&r.choose, "choose", false, "print the best arm for each row, its predicted gain, and each treatment's effect")
	f.BoolVar(&r.evaluate, "evaluate", false, "print what those choices gain over each single arm; no model may have been fitted to DATA")
	f.Float64SliceVar(&r.Costs, "cost", nil, "the `costs` of treating a row, in the outcome's units: one for all treatments, or one for each in the order of the output (default: the fit's, or 0)")
	f.Lookup("cost").DefValue = "" // or the help would give the default as []
	f.BoolVar(&r.LowerIsBetter, "lower-is-better", false, "choose for a low outcome, unless the fit was told which is good")
	evaluation := pflag.NewFlagSet("", pflag.ContinueOnError)
	evaluation.SortFlags = false
	addDesignFlags(evaluation, &r.design.Roles)
	evaluation.StringSliceVar(&r.design.Covariates, "covariates", nil, "the `columns` to adjust for (default: the models')")
	evaluation.Uint64Var(&r.design.Seed, "seed", 0, "fixes the folds and the nuisances")
	evaluation.IntVar(&r.design.Threads, "threads", 0, threadsHelp)
	evaluation.VisitAll(func(flag *pflag.Flag) {
		flag.Usage = "with --evaluate: " + flag.Usage
		r.evaluationFlags = append(r.evaluationFlags, flag)
	})
	f.AddFlagSet(evaluation)
	cmd.MarkFlagsMutuallyExclusive("interval", "choose", "evaluate")
	cmd.MarkFlagsMutuallyExclusive("keep", "keep-all", "evaluate")
	return cmd
}

func (r *predictRequest) run(cmd *cobra.Command, modelPaths []string, dataPath string) error {
	deciding := r.choose || r.evaluate
	if !deciding && (len(modelPaths) > 1 || r.Costs != nil || r.LowerIsBetter) {
		return errors.New("several models, --cost and --lower-is-better need --choose or --evaluate")
	}
	for _, flag := range r.evaluationFlags {
		if flag.Changed && !r.evaluate {
			return fmt.Errorf("--%s needs --evaluate", flag.Name)
		}
	}
	models := make([]*tatee.Model, len(modelPaths))
	for k, path := range modelPaths {
		var err error
		if models[k], err = tatee.Load(path); err != nil {
			return err
		}
	}
	if !deciding {
		return r.out.write(cmd, dataPath, effects(models[0], r.interval))
	}
	p, err := policy.New(models, r.Options)
	if err != nil {
		return err
	}
	noteAssumedDirection(cmd, models, r.Options)
	if r.evaluate {
		return writeEvaluation(cmd, p, models, dataPath, r.design)
	}
	noteDoubtfulModels(cmd, models)
	return r.out.write(cmd, dataPath, choices(p))
}

// effects gives a model's predictions.
func effects(model *tatee.Model, withIntervals bool) columnsFor {
	predict := model.Predict
	if withIntervals {
		predict = model.PredictWithIntervals
	}
	return func(rows *table.Table) ([]table.Column, []tatee.Unseen, error) {
		p, err := predict(rows)
		if err != nil {
			return nil, nil, err
		}
		var effects, outcomes, bounds []table.Column
		for _, t := range p.Treatments {
			suffix, outcome := "_"+t.Arm, "y_"+t.Arm
			if len(p.Treatments) == 1 {
				suffix, outcome = "", "y1"
			}
			effects, outcomes = append(effects, table.Numbers("effect"+suffix, t.Effect)), append(outcomes, table.Numbers(outcome, t.Y))
			if withIntervals {
				bounds = append(bounds, table.Numbers("lower"+suffix, t.Lower), table.Numbers("upper"+suffix, t.Upper))
			}
		}
		if p.Y0 == nil { // a dose or an instrument
			return slices.Concat(effects, bounds), p.Unseen, nil
		}
		return slices.Concat(effects, []table.Column{table.Numbers("y0", p.Y0)}, outcomes, bounds), p.Unseen, nil
	}
}
