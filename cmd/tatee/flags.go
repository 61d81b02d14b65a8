package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee"
)

// addConfigFlags gives cmd a flag for each field of cfg that shapes the model.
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

	f.StringVar((*string)(&cfg.Method), "method", string(tatee.Auto), fmt.Sprint("the estimator's `name`, one of ", tatee.Methods()))
	f.StringVar((*string)(&cfg.Preset), "preset", "", "`name` of published settings, for reproduction only: paper or or-paper")
	f.IntVar(&cfg.Epochs, "epochs", 0, "passes over the rows")
	f.IntVar(&cfg.Batch, "batch", 0, "rows in a step")
	f.Float64Var(&cfg.Rate, "rate", 0, "learning rate")
	optional := func(dst **float64, name, usage string) {
		f.Func(name, usage, func(text string) error {
			v, err := strconv.ParseFloat(text, 64)
			*dst = &v
			return err
		})
	}
	optional(&cfg.Balance, "balance", "`weight` of the balance loss")
	f.StringVar((*string)(&cfg.Distance), "distance", "", "`name` of the balance loss: sinkhorn, wasserstein or mmd")
	optional(&cfg.Topo, "topo", "`weight` of the topological loss")
	f.StringVar((*string)(&cfg.TopoForm), "topo-form", "", "`form` of the topological loss: landscape or diagram")
	optional(&cfg.Decay, "decay", "`weight` decay")
	optional(&cfg.Sparsity, "sparsity", "`weight` of the group lasso on the covariates")
	f.IntSliceVar(&cfg.Encoder, "encoder", nil, "`widths` of the encoder's layers")
	f.IntSliceVar(&cfg.Head, "head", nil, "`widths` of each head's hidden layers")
	f.IntVar(&cfg.Flow, "flow", 0, "make the encoder this many invertible `blocks`")

	f.StringVar((*string)(&cfg.Base), "base", "", "`name` of the learner under the S-, T- and X-learners: linear, network or trees")
	f.StringVar((*string)(&cfg.Stage0), "stage0", "", "`name` of the representation under an OR-learner (default tarnet)")
	f.IntVar(&cfg.Folds, "folds", 0, "folds to cross-fit nuisances over (default 5)")
	f.StringVar((*string)(&cfg.Target.Loss), "target-loss", "", fmt.Sprint("`name` of an OR-learner's loss, one of ", tatee.OrthogonalLosses()))
	f.StringVar((*string)(&cfg.Target.Input), "target-input", "", "`name` of the target's input: representation, covariates, relearned or outcomes")
	optional(&cfg.Target.Balance, "target-balance", "`weight` of the balance loss on an OR-learner's target")
	optional(&cfg.Target.Topo, "target-topo", "`weight` of the topological loss on an OR-learner's target")

	f.Uint64Var(&cfg.Seed, "seed", 0, "fixes every random choice")
	f.IntVar(&cfg.Threads, "threads", 0, "most networks to train at once (default: the number of cores)")
	f.StringVar(&cfg.Backend, "backend", "", "`name` of the backend: go, xla:cpu or xla:cuda (default: GOMLX_BACKEND, or go)")
	cobra.CheckErr(cmd.MarkFlagRequired("treatment"))
	cobra.CheckErr(cmd.MarkFlagRequired("outcome"))
}
