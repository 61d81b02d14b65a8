package tatee

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/topo/loss"
)

// Method names an estimator.
type Method string

// The estimators.
const (
	// Auto is the recommended estimator.
	Auto Method = "auto"
	// TARNet is an encoder with an outcome head for each arm.
	TARNet Method = "tarnet"
	// CFR adds a loss that balances the arms' representations.
	CFR Method = "cfr"
	// TATEE adds to CFR a loss that matches the loops of the arms' representations.
	TATEE Method = "tatee"
)

// Methods returns every method.
func Methods() []Method { return []Method{Auto, TATEE, CFR, TARNet} }

// Limits on settings, past which memory would run out.
const (
	// MaxBatch is the most rows in a batch.
	MaxBatch = 4096
	// MaxLayerWidth is the most units in a layer.
	MaxLayerWidth = 4096
)

// recipe checks the method, preset and settings, and fills in the defaults.
func (c Config) recipe() (learn.Recipe, error) {
	r := learn.DefaultRecipe()
	switch c.Preset {
	case "":
	case Paper:
		r = learn.PaperRecipe()
	default:
		return r, fmt.Errorf("unknown preset %q; the only one is %q", c.Preset, Paper)
	}
	if !slices.Contains(Methods(), c.Method) {
		return r, fmt.Errorf("unknown method %q; the methods are %v", c.Method, Methods())
	}
	if c.Method == TARNet || c.Method == CFR {
		if r.Penalty.Topo = 0; c.Topo != nil && *c.Topo != 0 {
			return r, fmt.Errorf("%s has no topological loss; use %s", c.Method, TATEE)
		}
	}
	if c.Method == TARNet {
		if r.Penalty.Balance = 0; c.Balance != nil && *c.Balance != 0 {
			return r, fmt.Errorf("%s has no balance loss; use %s", c.Method, CFR)
		}
	}
	return r, c.override(&r)
}

// override puts the settings that are given into r.
func (s Settings) override(r *learn.Recipe) error {
	var problems []error
	weight := func(name string, dst, given *float64) {
		if given == nil {
			return
		}
		if *dst = *given; !(*given >= 0 && *given < math.Inf(1)) {
			problems = append(problems, fmt.Errorf("%s is %v; it must be finite and not negative", name, *given))
		}
	}
	weight("rate", &r.Rate, new(cmp.Or(s.Rate, r.Rate)))
	weight("balance", &r.Penalty.Balance, s.Balance)
	weight("topo", &r.Penalty.Topo, s.Topo)
	if weight("decay", &r.Decay, s.Decay); s.Decay != nil {
		r.Prior = 0
	}
	weight("sparsity", &r.Sparsity, s.Sparsity)
	within := func(name string, given, least, most int) {
		if given < least || given > most {
			problems = append(problems, fmt.Errorf("%s is %d; it must be from %d to %d", name, given, least, most))
		}
	}
	if s.Epochs != 0 {
		r.Epochs, r.LeastSteps = s.Epochs, 0
		within("epochs", s.Epochs, 1, 1e7)
	}
	r.Batch = cmp.Or(s.Batch, r.Batch)
	within("batch", r.Batch, 4, MaxBatch)
	if len(s.Encoder) > 0 {
		r.Encoder = s.Encoder
	}
	if len(s.Head) > 0 {
		r.Head = s.Head
	}
	for _, width := range slices.Concat(s.Encoder, s.Head) {
		within("a layer's width", width, 1, MaxLayerWidth)
	}
	r.Penalty.Form = s.TopoForm
	_, err := loss.New(loss.Settings{Form: s.TopoForm})
	return errors.Join(append(problems, err)...)
}
