package tatee

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/topo/loss"
)

// This file turns a Config into the estimator that it describes.

// source is where a fit's default settings come from.
type source int

const (
	ours source = iota
	tateePaper
	orPaper
)

const defaultFolds = 5

func (c Config) source() source {
	switch c.Preset {
	case "":
		return ours
	case ORPaper:
		return orPaper
	}
	return c.Method.entry().paper
}

func (c Config) scaling() encode.Scaling {
	switch {
	case c.source() == tateePaper:
		return encode.Raw
	case c.source() == orPaper || c.KeepTails:
		return encode.Standard
	}
	return encode.Robust
}

func (c Config) defaults(inputs int) learn.Recipe {
	switch c.source() {
	case tateePaper:
		return learn.TATEERecipe()
	case orPaper:
		return learn.ORRecipe(min(inputs, maxLayerWidth/2))
	}
	return learn.DefaultRecipe()
}

// estimator returns the method, for rows of the given number of inputs.
func (c Config) estimator(inputs int) (learn.Estimator, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	return c.Method.entry().build(c, inputs)
}

// auto returns the default ensemble. Its network has no penalty, and it has no target, unless they are asked for.
// Any setting is the network's, and so has it trained whatever the data.
func (c Config) auto(inputs int) (learn.Auto, error) {
	network, err := c.representation(Auto, inputs)
	m := learn.Auto{Network: network, AlwaysNetwork: !reflect.ValueOf(c.Settings).IsZero(), Folds: c.Folds}
	if err != nil || !c.hasTarget() {
		return m, err
	}
	c.Target.Loss, c.Target.Input = cmp.Or(c.Target.Loss, R), cmp.Or(c.Target.Input, FromOutcomes)
	if c.Target.Input == FromRepresentation {
		return m, fmt.Errorf("%s has no one representation for a target to read", Auto)
	}
	target, err := c.target(c.Target, network.Recipe)
	m.Target = &target
	return m, err
}

// unbalanced returns the recipe of a network that has no penalty.
func (c Config) unbalanced(inputs int) (learn.Recipe, error) {
	r := c.defaults(inputs).Unbalanced()
	err := c.override(&r)
	return r, err
}

func (c Config) dragonNet(inputs int) (learn.DragonNet, error) {
	r, err := c.unbalanced(inputs)
	return learn.DragonNet{Recipe: r, HeadsOnly: c.Preset != ""}, err
}

func (c Config) ganite(inputs int) (learn.GANITE, error) {
	r, err := c.unbalanced(inputs)
	return learn.GANITE{Recipe: r}, err
}

func (c Config) base(inputs int) (learn.Learner, error) {
	switch c.Base {
	case Network:
		r, err := c.unbalanced(inputs)
		return learn.Network{Recipe: r}, err
	case Trees:
		return learn.Trees{Count: 200, Sweeps: 1000}, nil
	}
	return learn.Linear{Plain: c.Preset != ""}, nil
}

func (c Config) sLearner(inputs int) (learn.SLearner, error) {
	base, err := c.base(inputs)
	return learn.SLearner{Base: base, Interactions: c.Preset == "" && cmp.Or(c.Base, Linear) == Linear}, err
}

func (c Config) tLearner(inputs int) (learn.TLearner, error) {
	base, err := c.base(inputs)
	return learn.TLearner{Base: base}, err
}

func (c Config) xLearner(inputs int) (learn.XLearner, error) {
	base, err := c.base(inputs)
	return learn.XLearner{Base: base}, err
}

// stage0Methods are the representation learners.
var stage0Methods = []Method{TARNet, CFR, TATEE, BNN, RCFR, CFRISW, BWCFR}

func (c Config) ownRepresentation(inputs int) (learn.Representation, error) {
	return c.representation(c.Method, inputs)
}

// representation returns one of the stage0Methods, or the network of Auto.
func (c Config) representation(method Method, inputs int) (learn.Representation, error) {
	m := learn.Representation{Recipe: c.defaults(inputs)}
	penalty, published := &m.Penalty, c.source() == orPaper
	if method != TATEE {
		penalty.Topo = 0
	}
	switch method {
	case TATEE:
		if published { // TATEE's losses, at our weights
			*penalty = learn.DefaultRecipe().Penalty
		}
	case TARNet, Auto:
		penalty.Balance = 0
	case BNN:
		m.OneHead, penalty.Distance = true, loss.MMD
		if published {
			m.Head, m.Decay, penalty.Balance = []int{24}, 0.001, 0.1
		}
	case RCFR:
		m.Weighting = learn.Learned
	case CFRISW:
		m.Weighting, penalty.Balance = learn.ByRepresentation, 0
	case BWCFR:
		m.Weighting, penalty.Balance = learn.ByCovariates, 0
	}
	if err := c.override(&m.Recipe); err != nil {
		return m, err
	}
	var err error
	m.Propensity, err = c.propensityNetwork(inputs)
	return m, err
}

func (c Config) propensityNetwork(inputs int) (learn.Network, error) {
	m := learn.Network{Recipe: c.defaults(inputs).Unbalanced(), ByClass: c.Preset != ""}
	m.Encoder, m.Head = nil, slices.Clone(m.Encoder[:1])
	if c.source() == orPaper {
		m.Batch = 64
	}
	if c.Propensity.Flow != 0 || weighs(c.Propensity.Balance) || weighs(c.Propensity.Topo) {
		return m, errors.New("the propensity network has no balance loss, topological loss or flow")
	}
	err := c.inherited(c.Propensity).override(&m.Recipe)
	return m, err
}

// inherited returns the settings of a further network, with the length and batch of the main one unless it has its own.
func (c Config) inherited(s Settings) Settings {
	if s.Epochs == 0 && s.Steps == 0 {
		s.Epochs, s.Steps = c.Epochs, c.Steps
	}
	s.Batch = cmp.Or(s.Batch, c.Batch)
	return s
}
