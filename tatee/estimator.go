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

func (c Config) source() source {
	_, staged := c.Method.orthogonal()
	switch {
	case c.Preset == "":
		return ours
	case c.Preset == ORPaper || staged || slices.Contains([]Method{BNN, RCFR, CFRISW, BWCFR}, c.Method):
		return orPaper
	}
	return tateePaper
}

func (c Config) scaling() encode.Scaling {
	if c.KeepTails && c.source() == ours {
		return encode.Standard
	}
	return [...]encode.Scaling{ours: encode.Robust, tateePaper: encode.Raw, orPaper: encode.Standard}[c.source()]
}

func (c Config) defaults(inputs int) learn.Recipe {
	return [...]learn.Recipe{ours: learn.DefaultRecipe(), tateePaper: learn.TATEERecipe(), orPaper: learn.ORRecipe(min(inputs, MaxLayerWidth/2))}[c.source()]
}

// check refuses unknown names, and options that the method would ignore.
func (c Config) check() error {
	_, staged := c.Method.orthogonal()
	switch {
	case !slices.Contains(Methods(), c.Method):
		return fmt.Errorf("unknown method %q; the methods are %v", c.Method, Methods())
	case c.Preset != "" && c.Preset != Paper && c.Preset != ORPaper:
		return fmt.Errorf("unknown preset %q; use %q or %q", c.Preset, Paper, ORPaper)
	case c.Base != "" && !slices.Contains([]Method{SLearner, TLearner, XLearner}, c.Method):
		return fmt.Errorf("%s has no base learner; that is for %s, %s and %s", c.Method, SLearner, TLearner, XLearner)
	case !staged && (c.Stage0 != "" || c.Method != Auto && !reflect.ValueOf(c.Target).IsZero()):
		return fmt.Errorf("%s has no stage 0 or target; those are for %s, %s and %s", c.Method, ORDR, ORR, ORIVW)
	case c.Folds < 0 || c.Folds > 100:
		return fmt.Errorf("folds is %d; it must be from 1 to 100", c.Folds)
	case c.Folds == 1 && c.analysed():
		return errors.New("an analysis needs at least 2 folds")
	}
	return nil
}

// estimator returns the method, for rows of the given number of inputs.
func (c Config) estimator(inputs int) (learn.Estimator, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	switch c.Method {
	case Auto:
		return c.auto(inputs)
	case ORDR, ORR, ORIVW:
		return c.orLearner(inputs)
	case DragonNet:
		r, err := c.plain(inputs)
		return learn.DragonNet{Recipe: r}, err
	case GANITE:
		r, err := c.plain(inputs)
		return learn.GANITE{Recipe: r}, err
	case SLearner:
		base, err := c.base(inputs)
		return learn.SLearner{Base: base, Interactions: c.Preset == "" && cmp.Or(c.Base, Linear) == Linear}, err
	case TLearner:
		base, err := c.base(inputs)
		return learn.TLearner{Base: base}, err
	case XLearner:
		base, err := c.base(inputs)
		return learn.XLearner{Base: base}, err
	}
	return c.representation(c.Method, inputs)
}

// auto returns the default stack. Its network has no penalty, and it has no target, unless they are asked for.
func (c Config) auto(inputs int) (learn.Auto, error) {
	c.Balance, c.Topo = cmp.Or(c.Balance, new(0.0)), cmp.Or(c.Topo, new(0.0))
	network, err := c.representation(TATEE, inputs)
	m := learn.Auto{Network: network, Folds: cmp.Or(c.Folds, 5)}
	if err != nil || c.Method != Auto || reflect.ValueOf(c.Target).IsZero() {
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

func weighs(weight *float64) bool { return weight != nil && *weight != 0 }

// plain returns the recipe of a method that has no penalty and no flow.
func (c Config) plain(inputs int) (learn.Recipe, error) {
	r := c.defaults(inputs).Unbalanced()
	if weighs(c.Balance) || weighs(c.Topo) || c.Flow != 0 {
		return r, fmt.Errorf("%s has no balance loss, topological loss or flow", c.Method)
	}
	err := c.override(&r)
	return r, err
}

func (c Config) base(inputs int) (learn.Base, error) {
	r, err := c.plain(inputs)
	switch cmp.Or(c.Base, Linear) {
	case Linear:
		return learn.Linear{Plain: c.Preset != ""}, err
	case Network:
		return learn.Network{Recipe: r}, err
	case Trees:
		return learn.Trees{Count: 200, Sweeps: 1000}, err
	}
	return nil, fmt.Errorf("unknown base learner %q; use %q, %q or %q", c.Base, Linear, Network, Trees)
}

// representation returns one of the methods that can be a stage 0.
func (c Config) representation(method Method, inputs int) (learn.Representation, error) {
	m := learn.Representation{Recipe: c.defaults(inputs)}
	penalty, published := &m.Penalty, c.source() == orPaper
	switch method {
	case TATEE:
		if published { // TATEE's losses, at our weights
			*penalty = learn.DefaultRecipe().Penalty
		}
	case CFR:
	case TARNet:
		if penalty.Balance = 0; weighs(c.Balance) {
			return m, fmt.Errorf("%s has no balance loss; use %s", method, CFR)
		}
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
	default:
		return m, fmt.Errorf("%q cannot be a stage 0; use one of %v", method, []Method{TARNet, CFR, TATEE, BNN, RCFR, CFRISW, BWCFR})
	}
	if method != TATEE {
		if penalty.Topo = 0; weighs(c.Topo) {
			return m, fmt.Errorf("%s has no topological loss; use %s", method, TATEE)
		}
	}
	m.Propensity = c.defaults(inputs).Unbalanced()
	m.Propensity.Encoder, m.Propensity.Head = nil, m.Propensity.Encoder[:1]
	if published {
		m.Propensity.Batch = 64
	}
	if c.Propensity.Flow != 0 || weighs(c.Propensity.Balance) || weighs(c.Propensity.Topo) {
		return m, errors.New("the propensity network has no balance loss, topological loss or flow")
	}
	if err := c.override(&m.Recipe); err != nil {
		return m, err
	}
	err := c.inherited(c.Propensity).override(&m.Propensity)
	return m, err
}

// inherited returns the settings of a further network, with the epochs and batch of the main one unless it has its own.
func (c Config) inherited(s Settings) Settings {
	s.Epochs, s.Batch = cmp.Or(s.Epochs, c.Epochs), cmp.Or(s.Batch, c.Batch)
	return s
}
