// Package splines fits Bayesian adaptive regression splines: a sum of terms, each a product of up to
// three lines, hinges and steps. The terms, their number and their cuts are all sampled.
//
// With several outputs, one for each arm of a study, the terms of the baseline and those of the
// effects have priors of their own, as in Bayesian causal forests (Hahn, Murray and Carvalho, 2020).
// So the variation in an effect can shrink to nothing, however rich the baseline is.
package splines

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/tatee-go/tatee/tatee/internal/avx"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Shape is the form of a factor. Its values are stored in model files.
type Shape uint8

// The shapes, for an input x and a cut c.
const (
	Line  Shape = 0 // x
	Above Shape = 1 // 1 if x > c, and otherwise 0
	Below Shape = 2 // 1 if x ≤ c, and otherwise 0
	Rise  Shape = 3 // max(x − c, 0)
	Fall  Shape = 4 // max(c − x, 0)

	shapes = 5
)

// mostFactors is the most factors in a term.
const mostFactors = 3

// Factor is a function of one input.
type Factor struct {
	Input int32
	Shape Shape
	Cut   float32
}

func (f Factor) at(x float32) float32 {
	switch f.Shape {
	case Line:
		return x
	case Rise:
		return max(x-f.Cut, 0)
	case Fall:
		return max(f.Cut-x, 0)
	}
	if (x > f.Cut) == (f.Shape == Above) {
		return 1
	}
	return 0
}

// Term adds the product of its factors, times a coefficient, to each output.
type Term struct {
	Factors      []Factor
	Coefficients []float32
}

// Sum is a function with an output for each of its intercepts. It must not change once it has been applied.
type Sum struct {
	Intercepts []float32
	Terms      []Term

	// The first use parts the terms into boxes, and the sloped ones that have a line or a hinge.
	parting sync.Once
	boxes   *boxes
	sloped  []Term
}

// Check returns an error unless s is safe on rows of the given number of inputs.
func (s *Sum) Check(inputs int) error {
	invalid := func(f Factor) bool {
		return f.Input < 0 || int(f.Input) >= inputs || f.Shape >= shapes || math.IsNaN(float64(f.Cut))
	}
	misfit := func(t Term) bool {
		return len(t.Coefficients) != len(s.Intercepts) || len(t.Factors) == 0 || len(t.Factors) > mostFactors || slices.ContainsFunc(t.Factors, invalid)
	}
	if s == nil || len(s.Intercepts) == 0 || slices.ContainsFunc(s.Terms, misfit) {
		return errors.New("the terms of a spline do not fit together")
	}
	return nil
}

// block is the number of rows that go through together.
const block = 1024

// column holds a value for each row of a block.
type column [block]float32

// Apply returns the outputs for each row of x. It is safe for concurrent use.
func (s *Sum) Apply(x matrix.Matrix) matrix.Matrix {
	s.parting.Do(func() {
		s.sloped = slices.DeleteFunc(slices.Clone(s.Terms), isBox)
		s.boxes = newBoxes(slices.DeleteFunc(slices.Clone(s.Terms), func(t Term) bool { return !isBox(t) }), len(s.Intercepts))
	})
	out := matrix.New(x.Rows, len(s.Intercepts))
	outputs, sets, inputs := make([]column, out.Cols), make([]rowSet, s.boxes.sets), make([]*column, x.Cols)
	for _, t := range s.Terms {
		for _, f := range t.Factors {
			if inputs[f.Input] == nil { // those that no term reads stay nil
				inputs[f.Input] = new(column)
			}
		}
	}
	for lo := 0; lo < x.Rows; lo += block {
		rows := min(block, x.Rows-lo)
		for j, input := range inputs {
			for i := 0; input != nil && i < rows; i++ {
				input[i] = x.Data[(lo+i)*x.Cols+j]
			}
		}
		clear(outputs)
		s.boxes.addTo(outputs, inputs, rows, sets)
		addProducts(outputs, s.sloped, inputs, rows)
		for i := range rows {
			for output, intercept := range s.Intercepts {
				out.Row(lo + i)[output] = intercept + outputs[output][i]
			}
		}
	}
	return out
}

// addProducts adds terms to the outputs, for so many rows of the inputs.
func addProducts(outputs []column, terms []Term, inputs []*column, rows int) {
	defer avx.Leave()
	var products [mostFactors + 1]column // of the first so many factors of the latest term
	for i := range rows {
		products[0][i] = 1
	}
	var latest []Factor
	for _, t := range terms {
		for k := sharedPrefix(latest, t.Factors); k < len(t.Factors); k++ {
			f := t.Factors[k]
			multiply(&products[k+1], &products[k], inputs[f.Input], f, rows)
		}
		for output, c := range t.Coefficients {
			if c != 0 {
				addScaled(&outputs[output], c, &products[len(t.Factors)], rows)
			}
		}
		latest = t.Factors
	}
}

func sharedPrefix(a, b []Factor) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
