package tatee

import (
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/topo/loss"
)

// Config says what to fit. Only Treatment and Outcome are needed. Column names
// and labels are matched whatever their letter case and stray spaces.
type Config struct {
	// Treatment and Outcome name those columns.
	Treatment, Outcome string
	// Covariates names the columns to learn from. By default they are all the
	// others, less those in Exclude and any that is constant or an identifier.
	Covariates, Exclude []string
	// Categorical names numeric columns whose numbers are codes.
	Categorical []string
	// Treated and Control are the labels of the arms. One is needed if it is not
	// evident which arm is the control, and both to pick two of several arms.
	Treated, Control string
	// Event is the label that counts as 1 in an outcome of two labels. It is
	// not needed for yes and no, or true and false.
	Event string

	// Method is the estimator. The default is [Auto].
	Method Method
	// Preset replaces the defaults of Settings.
	Preset Preset
	Settings

	// Seed fixes every random choice.
	Seed uint64
	// Threads is the most networks to train at once. The default is the number of cores.
	Threads int
	// Backend runs the training: "go", or in a build with XLA "xla:cpu",
	// "xla:cuda" or "xla:/path/to/plugin.so". The default is the environment's
	// GOMLX_BACKEND, or else "go".
	Backend string
	// Progress, if not nil, is called after each optimiser step, never concurrently.
	Progress func(Progress)
}

// Preset is a named set of settings.
type Preset string

// Paper reproduces the method's paper: for [TATEE], [CFR] and [TARNet], one
// network with the published IHDP settings, on numbers as they come. Those
// settings predict a nearly constant effect, so use them only to reproduce.
const Paper Preset = "paper"

// Settings adjust a method. Where zero is a meaningful value the field is a
// pointer, so write Balance: new(0.5). docs/methods.md lists the defaults.
type Settings struct {
	// Epochs is the number of passes over the rows.
	Epochs int
	// Batch is the number of rows in a step, at most [MaxBatch].
	Batch int
	// Rate is Adam's learning rate.
	Rate float64
	// Balance and Topo weigh the losses between the arms' representations.
	Balance, Topo *float64
	// TopoForm is the form of the topological loss.
	TopoForm loss.Form
	// Decay is the weight decay.
	Decay *float64
	// Sparsity, over the root of the number of rows, weighs a group lasso that
	// drops useless covariates.
	Sparsity *float64
	// Encoder and Head are the widths of the hidden layers of the encoder and of
	// each outcome head. The last of Encoder is the representation's.
	Encoder, Head []int
}

// Progress is the state of a fit after an optimiser step.
type Progress struct {
	// Stage names the part of the fit, of whose Total steps Done are done.
	Stage       string
	Done, Total int
	Loss        Losses
}

// Losses are the terms of one step's loss, before weighting. A term with no weight is 0.
type Losses struct{ Outcome, Balance, Topo float64 }

func (c Config) spec() encode.Spec {
	return encode.Spec{
		Treatment: c.Treatment, Outcome: c.Outcome,
		Covariates: c.Covariates, Exclude: c.Exclude, Categorical: c.Categorical,
		Control: c.Control, Treated: c.Treated, Event: c.Event,
		Raw: c.Preset == Paper,
	}
}
