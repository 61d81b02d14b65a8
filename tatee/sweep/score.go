package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/table"
)

// Score names a loss by which fits are ranked. Lower is better.
type Score string

// The scores. See package metrics for their formulas.
const (
	// R is the R-learner's loss.
	R Score = "r"
	// DR is the squared distance to the doubly robust pseudo-outcome.
	DR Score = "dr"
	// Factual is the squared error in the observed outcome.
	Factual Score = "factual"
	// Truth is the squared error in the effect, where that is known.
	Truth Score = "truth"
)

// DefaultScore chooses as well as any; docs/search.md has the figures.
const DefaultScore = DR

// AllScores returns every score.
func AllScores() []Score { return []Score{R, DR, Factual, Truth} }

// Loss is a score over some rows.
type Loss struct {
	Mean float64
	// Constant is the mean for one constant effect, estimated from the other folds.
	Constant float64
	// Variance is that of a cluster's loss less the constant's. With no clusters, each row is one.
	Variance float64
}

// Scores are a fit's losses on the Rows that were held out from it.
type Scores struct {
	Rows int
	// Clusters counts theirs, and Weight adds up their weights. Each is 0 if it equals Rows.
	Clusters       int     `json:",omitzero"`
	Weight         float64 `json:",omitzero"`
	R, DR, Factual Loss
	// Truth is nil unless the data have true effects.
	Truth *Loss `json:",omitempty"`
}

func (s *Scores) clusters() int   { return cmp.Or(s.Clusters, s.Rows) }
func (s *Scores) weight() float64 { return cmp.Or(s.Weight, float64(s.Rows)) }

// count records the size of the rows.
func (s *Scores) count(rows, clusters int, weight float64) {
	s.Rows, s.Clusters, s.Weight = rows, 0, 0
	if clusters != rows {
		s.Clusters = clusters
	}
	if weight != float64(rows) {
		s.Weight = weight
	}
}

// Of returns one of the losses, or nil if there is none.
func (s *Scores) Of(score Score) *Loss {
	return map[Score]*Loss{R: &s.R, DR: &s.DR, Factual: &s.Factual, Truth: s.Truth}[score]
}

// loss returns a score of the outcomes that are predicted for row i of the scores.
func (q question) loss(score Score, i int, predicted, truth []float64) float64 {
	row := q.Row(i)
	switch score {
	case R:
		return row.RLoss(predicted)
	case DR:
		return row.DRLoss(predicted)
	case Factual:
		return row.FactualLoss(predicted)
	}
	residual := predicted[1] - predicted[0] - truth[q.TableRows[i]]
	return residual * residual
}

// modelOutcomes returns the model's outcome under each arm, for each of the held rows.
func (q question) modelOutcomes(model *tatee.Model, held []int) ([][]float64, error) {
	p, err := model.Predict(q.rowsOf(held))
	if err != nil {
		return nil, err
	}
	if p.Y0 == nil { // only a slope is predicted, and only it is scored
		p.Y0, p.Treatments = make([]float64, len(held)), []tatee.ArmPrediction{{Arm: q.Labels[1], Y: p.Effect}}
	}
	byArm := [][]float64{p.Y0}
	for _, label := range q.Labels[1:] {
		k := slices.IndexFunc(p.Treatments, func(t tatee.ArmPrediction) bool { return table.Fold(t.Arm) == table.Fold(label) })
		if k < 0 {
			return nil, fmt.Errorf("the model has no arm %q", label)
		}
		byArm = append(byArm, p.Treatments[k].Y)
	}
	outcomes := make([][]float64, len(q.TableRows))
	for k, i := range held {
		for _, y := range byArm {
			outcomes[i] = append(outcomes[i], y[k])
		}
	}
	return outcomes, nil
}

// constantOutcomes returns the same for the rival that gives every row the overlap-weighted
// effects of the training rows. It keeps the nuisances' expected outcome, Σ π(a) μ(a).
func (q question) constantOutcomes(train, held []int) [][]float64 {
	effects, trained := make([]float64, q.Arms), q.Select(train)
	for arm := 1; arm < q.Arms; arm++ {
		effects[arm] = infer.OverOverlap(arm).Of(trained).Value
	}
	outcomes := make([][]float64, len(q.TableRows))
	for _, i := range held {
		row := q.Row(i)
		outcomes[i] = slices.Clone(effects)
		floats.AddConst(floats.Dot(row.Propensity, row.Mu)-floats.Dot(row.Propensity, effects), outcomes[i])
	}
	return outcomes
}

// score returns the losses of a model, fitted to the rows train, on the rows held.
func (q question) score(model *tatee.Model, train, held []int, truth []float64) (scores Scores, err error) {
	ours, err := q.modelOutcomes(model, held)
	if err != nil {
		return scores, err
	}
	constant, rows, weight := q.constantOutcomes(train, held), q.Select(held), 0.0
	for _, i := range held {
		weight += q.Weight[i]
	}
	scores.count(len(held), q.Clusters(held), weight)
	if truth != nil {
		scores.Truth = new(Loss)
	}
	for _, score := range AllScores() {
		loss := scores.Of(score)
		if loss == nil {
			continue
		}
		loss.Mean = infer.Mean(rows, func(i int) float64 { return q.loss(score, i, ours[i], truth) }).Value
		excess := infer.Mean(rows, func(i int) float64 { return q.loss(score, i, ours[i], truth) - q.loss(score, i, constant[i], truth) })
		loss.Constant, loss.Variance = loss.Mean-excess.Value, excess.StandardError*excess.StandardError*float64(scores.clusters()-1)
		if !(loss.Mean+loss.Variance < math.Inf(1)) {
			return Scores{}, errors.New("the held-out loss is not finite")
		}
	}
	return scores, nil
}
