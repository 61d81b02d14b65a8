// Package trees fits Bayesian additive regression trees (Chipman, George and
// McCulloch, 2010), with a prior that favours inputs already in use (Linero, 2018).
// They capture the steps and sparse interactions that networks smooth over.
package trees

import (
	"errors"
	"sync"
)

// Rule adds Value to the two outputs of each row that meets its condition and
// those of the rules above it.
type Rule struct {
	// Depth is 1 for a rule with none above it. A rule's parent is the nearest
	// earlier one that is one less deep.
	Depth uint8
	// The condition is that the input is above Cut or, if not Above, at most Cut.
	Input int32
	Cut   float32
	Above bool
	Value [2]float32
}

// Forest is a posterior mean. Many draws of many trees share most of their
// splits, so they are merged into one tree of rules. A model file may use both its outputs.
type Forest struct {
	Base  [2]float32
	Rules []Rule

	once  sync.Once
	index index
}

// Check returns an error unless f is safe on rows of the given number of inputs.
func (f *Forest) Check(inputs int) error {
	if f == nil {
		return errors.New("a forest is missing")
	}
	var depth uint8
	for _, r := range f.Rules {
		if r.Depth < 1 || r.Depth > min(depth+1, maxDepth) || r.Input < 0 || int(r.Input) >= inputs || r.Cut-r.Cut != 0 {
			return errors.New("a forest's rules do not fit together")
		}
		depth = r.Depth
	}
	return nil
}
