package wording

import (
	"fmt"
	"math"
	"strings"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// Score names a score of a search.
func Score(score sweep.Score) string {
	switch score {
	case sweep.Factual:
		return "Factual loss"
	case sweep.Truth:
		return "True squared error"
	}
	return strings.ToUpper(string(score)) + " score"
}

// PrecisionOfBoard returns the precision for a board's scores: two digits of the leader's standard error.
func PrecisionOfBoard(board *sweep.Board) Precision {
	var leader tatee.Estimate
	if len(board.Entries) > 0 {
		if s := board.Entries[0].Standing(board.Score); !math.IsNaN(s.Excess) {
			leader = tatee.Estimate{Value: s.Excess, Lower: -s.StandardError, Upper: s.StandardError, HasInterval: true}
		}
	}
	return PrecisionOf(leader)
}

// Candidate names a candidate by its settings, as in "balance 0.1 and topo 1".
func Candidate(search sweep.Search, c sweep.Candidate) string {
	var settings []string
	for k, axis := range search.Axes {
		settings = append(settings, axis.Name+" "+c.Values[k])
	}
	if len(settings) == 0 {
		return "its default settings"
	}
	return List(settings)
}

// List joins items as in "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Noise names a noise cell.
func Noise(n datasets.Noise) string {
	if n.Alpha == 0 {
		return "none"
	}
	return fmt.Sprintf("α = %g, β = %g", n.Alpha, n.Beta)
}
