package tatee

import (
	"cmp"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/topo/loss"
)

// Roles say what each column of a table is for, and how the study was designed:
//
//	Treatment, Outcome       those columns
//	Covariates, Exclude      the columns to learn from, or to leave out; by default all with no other role
//	Categorical              numeric columns whose numbers are codes
//	Treated, Control         the labels of arms, where they are not evident or only two are wanted
//	Event                    the label that counts as 1 in an outcome of two labels
//	Cluster                  a column whose equal values mark rows that are not independent
//	Weights                  a column that says how much of the population each row stands for
//	KnownPropensity          the chance of treatment: a column, or a number such as "0.5"
//	Randomised               true if the chances are the arms' shares, within any strata
//	Strata                   a column within whose levels the arms are compared
//
// Column names and labels are matched whatever their letter case and stray spaces.
type Roles = encode.Roles

// Config says what to fit. Only Treatment and Outcome are needed, as in
// Config{Treatment: "quit", Outcome: "weight"}. A setting that the method would ignore is an error.
type Config struct {
	Roles
	// KeepTails takes extreme values at face value. By default they are pulled in.
	KeepTails bool `json:",omitzero"`

	// Method is the estimator. The default is [Auto].
	Method Method `json:",omitzero"`
	// Preset replaces the defaults of Settings.
	Preset Preset `json:",omitzero"`
	Settings

	// Base is the learner under the S-, T- and X-learners. The default is [Linear].
	Base Base `json:",omitzero"`
	// Stage0 is the representation learner under an OR-learner, to which Settings
	// then apply. The default is [TARNet].
	Stage0 Method `json:",omitzero"`
	// Folds is the number of folds over which nuisances are cross-fitted. The default is 5,
	// or fewer for the analysis of over 30,000 rows. 1 means no cross-fitting.
	Folds int `json:",omitzero"`
	// Propensity adjusts the network that predicts the treatment in an OR-learner
	// and in [BWCFR]. For chances that are known, see KnownPropensity.
	Propensity Settings `json:",omitzero"`
	// Target is the last stage of an OR-learner. If set, it is added to [Auto] too.
	Target Target `json:",omitzero"`

	Questions

	// Seed fixes every random choice.
	Seed uint64 `json:",omitzero"`
	// Threads is the most networks to train at once. The default is the number of cores.
	Threads int `json:",omitzero"`
	// Backend runs the training: "go", or in a build with XLA "xla:cpu",
	// "xla:cuda" or "xla:/path/to/plugin.so". The default is the environment's
	// GOMLX_BACKEND, or else "go".
	Backend string `json:",omitzero"`
	// Progress, if not nil, is called after each optimiser step, never concurrently.
	Progress func(Progress) `json:"-"`
}

// Preset is a named set of settings.
type Preset string

// The presets are for reproducing the papers. Their settings are those published
// for IHDP, and are far less accurate than the defaults.
const (
	// Paper follows the method's own paper. For [TATEE], [CFR] and [TARNet] that
	// is one large network on numbers as they come, which predicts a nearly
	// constant effect.
	Paper Preset = "paper"
	// ORPaper follows the OR-learners paper, even for [TATEE], [CFR] and [TARNet].
	ORPaper Preset = "or-paper"
)

// Settings adjust a method. Where zero is a meaningful value the field is a
// pointer, so write Balance: new(0.5). docs/methods.md lists the defaults.
type Settings struct {
	// Epochs is the number of passes over the rows. Without a preset, a small table
	// gets more: 160 steps for each epoch, up to the default's 800.
	Epochs int `json:",omitzero"`
	// Steps, in place of Epochs, is the exact number of optimiser steps of each network.
	Steps int `json:",omitzero"`
	// Batch is the number of rows in a step, at most 4,096.
	Batch int `json:",omitzero"`
	// Rate is Adam's learning rate.
	Rate float64 `json:",omitzero"`
	// Balance and Topo weigh the losses between the arms' representations.
	Balance, Topo *float64 `json:",omitzero"`
	// Distance is that of the balance loss.
	Distance loss.Distance `json:",omitzero"`
	// TopoForm is the form of the topological loss.
	TopoForm loss.Form `json:",omitzero"`
	// Decay is the weight decay.
	Decay *float64 `json:",omitzero"`
	// Sparsity, over the root of the number of rows, weighs a group lasso that
	// drops useless covariates.
	Sparsity *float64 `json:",omitzero"`
	// Encoder and Head are the widths of the hidden layers of the encoder and of
	// each outcome head. The last of Encoder is the representation's.
	Encoder, Head []int `json:",omitzero"`
	// Flow, if positive, makes the encoder invertible: that many residual blocks,
	// each with a hidden layer as wide as the first of Encoder.
	Flow int `json:",omitzero"`
}

// Progress is the state of a fit after an optimiser step. Stage names the part
// of the fit, of whose Total steps Done are done, and Loss is the last step's. For [Auto],
// Left estimates the time until the whole fit ends.
type Progress = learn.Progress

// Losses are the Outcome, Balance and Topo terms of one step's loss, before
// weighting. A term with no weight is 0.
type Losses = nets.Losses

// Check returns the error, if any, that [Fit] would give for the method and its
// settings, whatever the data.
func (c Config) Check() error {
	c.Method = c.method()
	_, err := c.estimator(1)
	return err
}

// method returns the method in its usual spelling. With a preset, Auto means that paper's own.
func (c Config) method() Method {
	if m := c.Method.orElse(Auto); m != Auto {
		return m
	}
	return cmp.Or(map[Preset]Method{Paper: TATEE, ORPaper: ORDR}[c.Preset], Auto)
}

func (c Config) analysed() bool {
	return c.Method == Auto || c.asked()
}
