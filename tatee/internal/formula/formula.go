// Package formula is the form that every fitted estimator takes: a small tree of
// operations that maps rows of inputs to rows of outputs. So prediction, saving
// and the checking of a model file are each written once, for all methods.
package formula

import (
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/tatee/internal/splines"
	"github.com/tatee-go/tatee/tatee/internal/trees"
	"github.com/tatee-go/tatee/tatee/internal/wire"
)

// Formula is a function of a row. It is immutable, and made by the functions of
// this package.
type Formula struct {
	Op      wire.Op
	Args    []*Formula
	MLP     *nets.MLP
	Forest  *trees.Forest
	Splines *splines.Sum
	// Values are those of a constant, or the weights of a sum.
	Values []float32
	Column int
}

// Net applies a stack of layers.
func Net(s *nets.MLP) *Formula { return &Formula{Op: wire.Net, MLP: s} }

// Trees applies a forest, which has two outputs.
func Trees(f *trees.Forest) *Formula { return &Formula{Op: wire.Trees, Forest: f} }

// Splines applies a sum of splines.
func Splines(s *splines.Sum) *Formula { return &Formula{Op: wire.Splines, Splines: s} }

// Chain feeds each formula's output to the next. With none it is the identity.
func Chain(steps ...*Formula) *Formula { return &Formula{Op: wire.Chain, Args: steps} }

// Join puts the outputs of its parts side by side.
func Join(parts ...*Formula) *Formula { return &Formula{Op: wire.Join, Args: parts} }

// Logistic maps each output of f from log-odds to a probability.
func Logistic(f *Formula) *Formula { return &Formula{Op: wire.Logistic, Args: []*Formula{f}} }

// Probit maps each output of f to the chance that a standard normal is below it.
func Probit(f *Formula) *Formula { return &Formula{Op: wire.Probit, Args: []*Formula{f}} }

// Reciprocal gives 1 over each output of f.
func Reciprocal(f *Formula) *Formula { return &Formula{Op: wire.Reciprocal, Args: []*Formula{f}} }

// Constant gives the same values for every row.
func Constant(values ...float32) *Formula { return &Formula{Op: wire.Constant, Values: values} }

// Pick gives one of its inputs.
func Pick(column int) *Formula { return &Formula{Op: wire.Pick, Column: column} }

// Sum adds its terms, each times its weight.
func Sum(weights []float32, terms ...*Formula) *Formula {
	return &Formula{Op: wire.Sum, Values: weights, Args: terms}
}

// Mean averages its terms.
func Mean(terms ...*Formula) *Formula {
	if len(terms) == 1 {
		return terms[0]
	}
	return Sum(slices.Repeat([]float32{1 / float32(len(terms))}, len(terms)), terms...)
}

// Product multiplies two formulas, output by output.
func Product(f, g *Formula) *Formula { return &Formula{Op: wire.Product, Args: []*Formula{f, g}} }

// Affine gives x*weights + bias, where weights has a row for each input.
func Affine(bias []float32, weights ...float32) *Formula {
	return Net(&nets.MLP{Layers: []nets.Layer{{In: len(weights) / len(bias), Weights: weights, Bias: bias}}})
}

// Representation marks f, a network on the covariates, as a learned representation.
func Representation(f *Formula) *Formula {
	return &Formula{Op: wire.Representation, Args: []*Formula{f}}
}

// FindRepresentation returns the first part of f marked by Representation, or nil.
func (f *Formula) FindRepresentation() *Formula {
	if f.Op == wire.Representation {
		return f
	}
	for _, arg := range f.Args {
		if found := arg.FindRepresentation(); found != nil {
			return found
		}
	}
	return nil
}
