package tatee

import (
	"cmp"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/topo/loss"
)

// Config says what to fit. Only Treatment and Outcome are needed. Column names
// and labels are matched whatever their letter case and stray spaces.
type Config struct {
	// Treatment and Outcome name those columns.
	Treatment, Outcome string `json:",omitzero"`
	// Covariates names the columns to learn from. By default they are all the
	// others, less those in Exclude and any that is constant or an identifier.
	Covariates, Exclude []string `json:",omitzero"`
	// Categorical names numeric columns whose numbers are codes.
	Categorical []string `json:",omitzero"`
	// Treated and Control are the labels of the arms. One is needed if it is not
	// evident which arm is the control, and both to pick two of several arms.
	Treated, Control string `json:",omitzero"`
	// Event is the label that counts as 1 in an outcome of two labels. It is
	// not needed for yes and no, or true and false.
	Event string `json:",omitzero"`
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
	// Folds is the number of folds over which nuisances are cross-fitted. The
	// default is 5, and 1 means no cross-fitting.
	Folds int `json:",omitzero"`
	// Propensity adjusts the network that predicts the treatment in an OR-learner
	// and in [BWCFR]. [Auto] and the analysis use no such network.
	Propensity Settings `json:",omitzero"`
	// Target is the last stage of an OR-learner. If set, it is added to [Auto] too.
	Target Target `json:",omitzero"`

	// Analyse asks for an [Analysis], which takes a further fit for each fold.
	// [Auto] has one anyway.
	Analyse bool `json:",omitzero"`
	// By names a column, which need not be a covariate, by whose values the
	// analysis also gives the effect. It implies Analyse.
	By string `json:",omitzero"`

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
	// Epochs is the number of passes over the rows.
	Epochs int `json:",omitzero"`
	// Batch is the number of rows in a step, at most [MaxBatch].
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
// of the fit, of whose Total steps Done are done, and Loss is the last step's.
type Progress = learn.Progress

// Losses are the Outcome, Balance and Topo terms of one step's loss, before
// weighting. A term with no weight is 0.
type Losses = nets.Losses

// Question returns c without its choice of estimator: it keeps the roles of the
// columns, the folds, the seed and how to run.
func (c Config) Question() Config {
	c.Method, c.Preset, c.Settings, c.KeepTails = "", "", Settings{}, false
	c.Base, c.Stage0, c.Propensity, c.Target, c.Analyse, c.By = "", "", Settings{}, Target{}, false, ""
	return c
}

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

func (c Config) analysed() bool { return c.Method == Auto || c.Analyse || c.By != "" }

func (c Config) spec() encode.Spec {
	return encode.Spec{
		Treatment: c.Treatment, Outcome: c.Outcome,
		Covariates: c.Covariates, Exclude: c.Exclude, Categorical: c.Categorical,
		Control: c.Control, Treated: c.Treated, Event: c.Event,
		Scaling: c.scaling(),
	}
}
