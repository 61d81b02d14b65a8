package learn

import (
	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/splines"
)

// budget is how much work Auto's models get, in one part of a fit.
type budget struct {
	splines splines.Effort
	// networkShare is the share of its training that a network gets. With 0 the splines have no rival.
	networkShare float64
	// networkRows and linearRows are the most rows that those learn from.
	networkRows, linearRows int
}

// folds returns their number. On a large table time, not rows, limits the models. Fewer folds then give each more.
func (m Auto) folds(d design.Design) int {
	switch {
	case m.Folds > 0:
		return m.Folds
	case len(d.Rows) > 100_000:
		return 2
	case len(d.Rows) > 30_000:
		return 3
	}
	return 5
}

// foldBudget is that of cross-fitting, on a table of so many rows. A score's bias is the product of
// two models' errors, and must fall faster than its standard error. So their rows and sweeps grow with the table.
func foldBudget(rows int) budget {
	most := min(max(40_000, rows/4), mostRows)
	sweeps := 100 + min(rows/5000, 100)
	return budget{splines.Effort{Sweeps: sweeps, Draws: 12, MostRows: most}, 1, most, linearRows}
}

// roughBudget is that of the nuisances by which a search compares models. Their errors are shared by all that are
// compared. A small table is quick anyway, and keeps its whole chains.
func roughBudget(rows int) budget {
	const leastSweeps, sweptRows = 30, 150_000
	b := foldBudget(rows)
	b.splines.Sweeps, b.networkShare = min(b.splines.Sweeps, max(sweptRows/rows, leastSweeps)), 0
	return b
}

// briefBudget is that of sequential validation.
func briefBudget(rows int) budget {
	b := foldBudget(rows)
	b.splines.Sweeps, b.networkShare, b.linearRows = 60, 0.25, linearRows/4
	return b
}

// mostChains is the most of the folds' chains that go on to all rows, and mostRows the most rows that any chain has.
const mostChains, mostRows = 5, 2_000_000

// finalBudget is that of the model that is kept.
func finalBudget(rows, chains int) budget {
	const sweeps, draws = 240, 150
	seen := min(foldBudget(rows).splines.MostRows, rows)
	return budget{splines.Effort{Sweeps: sweeps, Draws: draws / chains, MostRows: mostRows, Seen: seen}, 1, 250_000, linearRows}
}

// linearRows is the most rows that Auto's linear models learn from. They gain
// little from more, and their copy of them would set the peak of memory.
const linearRows = 100_000

// rival returns the candidate that may compete with the splines: a network, or one that suits an instrument.
func (m Auto) rival(d design.Design, b budget) outcomeModel {
	if !m.AlwaysNetwork && canCompareAsTreated(d) {
		return asTreated{b.splines}
	}
	network := m.Network
	network.Share = b.networkShare
	return sampledModel{network, b.networkRows}
}

func linearModel(b budget) outcomeModel {
	return sampledModel{SLearner{Base: Linear{}, Interactions: true}, b.linearRows}
}

func (b budget) propensityEffort() splines.Effort {
	effort := b.splines
	effort.Sweeps = effort.Sweeps * 3 / 5
	return effort
}

// propensityLearners returns the candidates for the propensity.
// A slight bend that both it and the outcome model miss biases every average, so one has squares, if that is cheap.
func propensityLearners(d design.Design, b budget) []Learner {
	learners := []Learner{Constant{}, sampledLearner{Linear{}, linearRows}, splineLearner{b.propensityEffort()}}
	if d.X.Cols <= 100 {
		learners = append(learners, sampledLearner{Quadratic{}, linearRows / 10})
	}
	return learners
}
