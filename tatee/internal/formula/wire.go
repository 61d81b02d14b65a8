package formula

import (
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/tatee/internal/splines"
	"github.com/tatee-go/tatee/tatee/internal/trees"
	"github.com/tatee-go/tatee/tatee/internal/wire"
)

// ToWire returns f as a model file stores it.
func ToWire(f *Formula) *wire.Formula {
	if f == nil {
		return nil
	}
	stored := &wire.Formula{Op: f.Op, Args: wire.Each(f.Args, ToWire), Values: f.Values, Column: f.Column}
	if f.MLP != nil {
		stored.MLP = &wire.MLP{Flow: f.MLP.Flow, Layers: wire.Each(f.MLP.Layers, func(l nets.Layer) wire.Layer {
			return wire.Layer{In: l.In, Weights: l.Weights, Bias: l.Bias, Activation: uint8(l.Activation)}
		})}
	}
	if f.Forest != nil {
		stored.Forest = &wire.Forest{Base: f.Forest.Base, Rules: wire.Each(f.Forest.Rules, func(r trees.Rule) wire.Rule {
			return wire.Rule{Depth: r.Depth, Input: r.Input, Cut: r.Cut, Above: r.Above, Value: r.Value}
		})}
	}
	if f.Splines != nil {
		stored.Splines = &wire.SplineSum{Intercepts: f.Splines.Intercepts, Terms: wire.Each(f.Splines.Terms, termToWire)}
	}
	return stored
}

// FromWire returns a stored formula, which is not safe to apply until [Formula.Width] has checked it.
func FromWire(stored *wire.Formula) *Formula {
	if stored == nil {
		return nil
	}
	f := &Formula{Op: stored.Op, Args: wire.Each(stored.Args, FromWire), Values: stored.Values, Column: stored.Column}
	if stored.MLP != nil {
		f.MLP = &nets.MLP{Flow: stored.MLP.Flow, Layers: wire.Each(stored.MLP.Layers, func(l wire.Layer) nets.Layer {
			return nets.Layer{In: l.In, Weights: l.Weights, Bias: l.Bias, Activation: nets.Activation(l.Activation)}
		})}
	}
	if stored.Forest != nil {
		f.Forest = &trees.Forest{Base: stored.Forest.Base, Rules: wire.Each(stored.Forest.Rules, func(r wire.Rule) trees.Rule {
			return trees.Rule{Depth: r.Depth, Input: r.Input, Cut: r.Cut, Above: r.Above, Value: r.Value}
		})}
	}
	if stored.Splines != nil {
		f.Splines = &splines.Sum{Intercepts: stored.Splines.Intercepts, Terms: wire.Each(stored.Splines.Terms, termFromWire)}
	}
	return f
}

func termToWire(t splines.Term) wire.Term {
	return wire.Term{Coefficients: t.Coefficients, Factors: wire.Each(t.Factors, func(f splines.Factor) wire.Factor {
		return wire.Factor{Input: f.Input, Shape: uint8(f.Shape), Cut: f.Cut}
	})}
}

func termFromWire(t wire.Term) splines.Term {
	return splines.Term{Coefficients: t.Coefficients, Factors: wire.Each(t.Factors, func(f wire.Factor) splines.Factor {
		return splines.Factor{Input: f.Input, Shape: splines.Shape(f.Shape), Cut: f.Cut}
	})}
}
