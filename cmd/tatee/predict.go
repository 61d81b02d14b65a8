package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/policy"
	"github.com/tatee-go/tatee/tatee/table"
)

const predictShort = "Print each row's effect, and its outcome without and with treatment, as CSV"

const chooseHelp = `--choose and --evaluate take a model for each treatment, all fitted against one control.
A row gets the treatment whose predicted benefit most exceeds its cost, or else the control.

`

// predictRequest is what the command line asks of a prediction.
type predictRequest struct {
	policy.Options
	out              listing
	choose, evaluate bool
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
	f.BoolVar(&r.choose, "choose", false, "print the best arm for each row, its predicted gain, and each model's effect")
	f.BoolVar(&r.evaluate, "evaluate", false, "print what those choices gain over each single arm; DATA must be randomised rows that no model was fitted to")
	f.Float64SliceVar(&r.Costs, "cost", nil, "the `costs` of treating a row, in the outcome's units: one for all models, or one for each")
	f.Lookup("cost").DefValue = "" // or the help would give the default as []
	f.BoolVar(&r.LowerIsBetter, "lower-is-better", false, "choose for a low outcome")
	cmd.MarkFlagsMutuallyExclusive("choose", "evaluate")
	cmd.MarkFlagsMutuallyExclusive("keep", "keep-all", "evaluate")
	return cmd
}

func (r *predictRequest) run(cmd *cobra.Command, modelPaths []string, dataPath string) error {
	deciding := r.choose || r.evaluate
	if !deciding && (len(modelPaths) > 1 || r.Costs != nil || r.LowerIsBetter) {
		return errors.New("several models, --cost and --lower-is-better need --choose or --evaluate")
	}
	models := make([]*tatee.Model, len(modelPaths))
	for k, path := range modelPaths {
		var err error
		if models[k], err = tatee.Load(path); err != nil {
			return err
		}
	}
	if !deciding {
		return r.out.write(cmd, dataPath, effects(models[0]))
	}
	p, err := policy.New(models, r.Options)
	if err != nil {
		return err
	}
	if r.evaluate {
		return writeEvaluation(cmd, p, models, dataPath)
	}
	noteDoubtfulModels(cmd, models)
	return r.out.write(cmd, dataPath, choices(p))
}

// effects gives a model's predictions.
func effects(model *tatee.Model) columnsFor {
	return func(rows *table.Table) ([]table.Column, []tatee.Unseen, error) {
		p, err := model.Predict(rows)
		if err != nil {
			return nil, nil, err
		}
		return []table.Column{table.Numbers("effect", p.Effect), table.Numbers("y0", p.Y0), table.Numbers("y1", p.Y1)}, p.Unseen, nil
	}
}
