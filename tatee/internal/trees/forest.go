// Package trees fits Bayesian additive regression trees (Chipman, George and
// McCulloch, 2010), with a prior that favours inputs already in use (Linero, 2018).
// They capture the steps and sparse interactions that networks smooth over.
package trees

import (
	"errors"

	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// Rule adds Value to the two outputs of each row that meets its condition and
// those of the rules above it.
type Rule struct {
	_ struct{} `cbor:",toarray"`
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
// splits, so they are merged into one tree of rules.
type Forest struct {
	Base  [2]float32
	Rules []Rule
}

// Check returns an error unless f is safe on rows of the given number of inputs.
func (f *Forest) Check(inputs int) error {
	if f == nil {
		return errors.New("a forest is missing")
	}
	var depth uint8
	for _, r := range f.Rules {
		if r.Depth < 1 || r.Depth > min(depth+1, maxDepth) || r.Input < 0 || int(r.Input) >= inputs {
			return errors.New("a forest's rules do not fit together")
		}
		depth = r.Depth
	}
	return nil
}

// Apply returns the two outputs for each row of x.
func (f *Forest) Apply(x nets.Matrix) nets.Matrix {
	const block = 256 // rows, so that one byte names a row
	out, columns := nets.NewMatrix(x.Rows, 2), make([][block]float32, x.Cols)
	var (
		members [maxDepth + 1][block]uint8 // the rows that meet the latest rule of each depth
		counts  [maxDepth + 1]int
		sums    [block][2]float32
	)
	for lo := 0; lo < x.Rows; lo += block {
		counts[0] = min(block, x.Rows-lo)
		for i := range counts[0] {
			members[0][i], sums[i] = uint8(i), f.Base
			for j, v := range x.Row(lo + i) {
				columns[j][i] = v
			}
		}
		for k := range f.Rules {
			r := &f.Rules[k]
			column, kept, n := &columns[r.Input], &members[r.Depth], 0
			for _, i := range members[r.Depth-1][:counts[r.Depth-1]] {
				if kept[uint8(n)] = i; column[i] > r.Cut == r.Above {
					n++
				}
			}
			if counts[r.Depth] = n; r.Value != [2]float32{} {
				for _, i := range kept[:n] {
					sums[i][0] += r.Value[0]
					sums[i][1] += r.Value[1]
				}
			}
		}
		for i := range counts[0] {
			copy(out.Row(lo+i), sums[i][:])
		}
	}
	return out
}
