// Package settings gives each setting of an estimator the name by which both a
// command's flags and a search's grid know it.
package settings

import (
	"fmt"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/tatee"
)

// Bind adds to f a flag for each setting of cfg, whose present values are the defaults.
func Bind(f *pflag.FlagSet, cfg *tatee.Config) {
	text := func(dst *string, name, usage string) { f.StringVar(dst, name, *dst, usage) }
	text((*string)(&cfg.Method), "method", fmt.Sprint("the estimator's `name`, one of ", tatee.Methods()))
	text((*string)(&cfg.Preset), "preset", "`name` of published settings, for reproduction only: paper or or-paper")
	f.IntVar(&cfg.Epochs, "epochs", cfg.Epochs, "passes over the rows; a small table gets more, up to 800 steps")
	f.IntVar(&cfg.Steps, "steps", cfg.Steps, "exact optimiser steps of each network, in place of --epochs")
	f.IntVar(&cfg.Batch, "batch", cfg.Batch, "rows in a step")
	f.Float64Var(&cfg.Rate, "rate", cfg.Rate, "learning rate")
	optional := func(dst **float64, name, usage string) {
		f.Func(name, usage, func(text string) error {
			v, err := strconv.ParseFloat(text, 64)
			*dst = &v
			return err
		})
	}
	optional(&cfg.Balance, "balance", "`weight` of the balance loss")
	text((*string)(&cfg.Distance), "distance", "`name` of the balance loss: sinkhorn, wasserstein or mmd")
	optional(&cfg.Topo, "topo", "`weight` of the topological loss")
	text((*string)(&cfg.TopoForm), "topo-form", "`form` of the topological loss: landscape, diagram, or the control shuffled")
	optional(&cfg.Decay, "decay", "`weight` decay")
	optional(&cfg.Sparsity, "sparsity", "`weight` of the group lasso on the covariates")
	f.IntSliceVar(&cfg.Encoder, "encoder", cfg.Encoder, "`widths` of the encoder's layers")
	f.IntSliceVar(&cfg.Head, "head", cfg.Head, "`widths` of each head's hidden layers")
	f.IntVar(&cfg.Flow, "flow", cfg.Flow, "make the encoder this many invertible `blocks`")

	text((*string)(&cfg.Base), "base", "`name` of the learner under the S-, T- and X-learners: linear, network or trees")
	text((*string)(&cfg.Stage0), "stage0", "`name` of the representation under an OR-learner (default tarnet)")
	f.IntVar(&cfg.Folds, "folds", cfg.Folds, "folds to cross-fit nuisances over (default 5)")
	text((*string)(&cfg.Target.Loss), "target-loss", fmt.Sprint("`name` of an OR-learner's loss, one of ", tatee.OrthogonalLosses()))
	text((*string)(&cfg.Target.Input), "target-input", "`name` of the target's input: representation, covariates, relearned or outcomes")
	optional(&cfg.Target.Balance, "target-balance", "`weight` of the balance loss on an OR-learner's target")
	optional(&cfg.Target.Topo, "target-topo", "`weight` of the topological loss on an OR-learner's target")

	f.BoolVar(&cfg.KeepTails, "keep-tails", cfg.KeepTails, "take extreme values at face value")
	f.Uint64Var(&cfg.Seed, "seed", cfg.Seed, "fixes every random choice")
}
