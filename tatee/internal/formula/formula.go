// Package formula is the form that every fitted estimator takes: a small tree of
// operations that maps rows of inputs to rows of outputs. So prediction, saving
// and the checking of a model file are each written once, for all methods.
package formula

import (
	"errors"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// op is the kind of a formula. Model files store these numbers.
type op uint8

const (
	opNet op = iota
	opChain
	opJoin
	opLogistic
	opRepresentation
)

// Formula is a function of a row. It is immutable, and made by the functions of
// this package; its fields are exported for the model file.
type Formula struct {
	Op    op
	Args  []*Formula  `cbor:",omitempty"`
	Stack *nets.Stack `cbor:",omitempty"`
}

// Net applies a stack of layers.
func Net(s *nets.Stack) *Formula { return &Formula{Op: opNet, Stack: s} }

// Chain feeds each formula's output to the next. With none it is the identity.
func Chain(steps ...*Formula) *Formula { return &Formula{Op: opChain, Args: steps} }

// Join puts the outputs of its parts side by side.
func Join(parts ...*Formula) *Formula { return &Formula{Op: opJoin, Args: parts} }

// Logistic maps each output of f from log-odds to a probability.
func Logistic(f *Formula) *Formula { return &Formula{Op: opLogistic, Args: []*Formula{f}} }

// Representation marks f, a function of the covariates, as a learned representation.
func Representation(f *Formula) *Formula { return &Formula{Op: opRepresentation, Args: []*Formula{f}} }

// FindRepresentation returns the first part of f marked by Representation, or nil.
func (f *Formula) FindRepresentation() *Formula {
	if f.Op == opRepresentation {
		return f
	}
	for _, arg := range f.Args {
		if found := arg.FindRepresentation(); found != nil {
			return found
		}
	}
	return nil
}

var errMalformed = errors.New("the parts of the predictor do not fit together")

// Width returns the number of outputs for rows of the given number of inputs.
// If it returns no error, Apply is safe on such rows.
func (f *Formula) Width(in int) (int, error) {
	if f == nil {
		return 0, errMalformed
	}
	widths := make([]int, len(f.Args))
	total := 0
	for k, arg := range f.Args {
		width, err := arg.Width(in)
		if err != nil {
			return 0, err
		}
		if widths[k], total = width, total+width; f.Op == opChain {
			in = width
		}
	}
	switch {
	case f.Op == opNet:
		if err := f.Stack.Check(in); err != nil {
			return 0, err
		}
		return f.Stack.Width(in), nil
	case f.Op == opChain:
		return in, nil
	case f.Op == opJoin && total > 0, (f.Op == opLogistic || f.Op == opRepresentation) && len(widths) == 1:
		return total, nil
	}
	return 0, errMalformed
}

// Apply returns the outputs for each row of x, which may share memory with x.
func (f *Formula) Apply(x nets.Matrix) (nets.Matrix, error) {
	parts := make([]nets.Matrix, len(f.Args))
	for k, arg := range f.Args {
		var err error
		if parts[k], err = arg.Apply(x); err != nil {
			return nets.Matrix{}, err
		}
		if f.Op == opChain || f.Op == opRepresentation {
			x = parts[k]
		}
	}
	switch f.Op {
	case opNet:
		return f.Stack.Apply(x)
	case opJoin:
		return join(parts), nil
	case opLogistic:
		x = parts[0]
		x.Data = slices.Clone(x.Data)
		for k, v := range x.Data {
			x.Data[k] = float32(1 / (1 + math.Exp(-float64(v))))
		}
	}
	return x, nil
}

func join(parts []nets.Matrix) nets.Matrix {
	cols := 0
	for _, part := range parts {
		cols += part.Cols
	}
	out := nets.NewMatrix(parts[0].Rows, cols)
	for i := range out.Rows {
		row := out.Row(i)
		for _, part := range parts {
			row = row[copy(row, part.Row(i)):]
		}
	}
	return out
}
