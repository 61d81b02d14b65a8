package sweep

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/metrics"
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

// DefaultScore is the score whose choices were best; docs/search.md has the figures.
const DefaultScore = DR

// AllScores returns every score.
func AllScores() []Score { return []Score{R, DR, Factual, Truth} }

// Loss is a score over some rows.
type Loss struct {
	Mean float64
	// Constant is the mean for one constant effect, estimated from the other folds.
	Constant float64
	// Variance is that of a row's loss less the constant's.
	Variance float64
}

// Scores are a fit's losses on the Rows that were held out from it.
type Scores struct {
	Rows           int
	R, DR, Factual Loss
	// Truth is nil unless the data have true effects.
	Truth *Loss `json:",omitempty"`
}

// Of returns one of the losses, or nil if there is none.
func (s *Scores) Of(score Score) *Loss {
	return map[Score]*Loss{R: &s.R, DR: &s.DR, Factual: &s.Factual, Truth: s.Truth}[score]
}

// constant returns the overlap-weighted effect outside a fold.
func (s setting) constant(fold int) float64 {
	var outside infer.Sample
	for i, p := range s.Propensity {
		if s.Fold[i] != fold {
			outside.Rows = append(outside.Rows, infer.Row{Treated: s.Treated[i], Y: s.Y[i], Mu: [2]float64{s.Mu0[i], s.Mu1[i]}, Propensity: p})
		}
	}
	return outside.OverlapEffect().Value
}

// losses returns each score of the predicted outcomes at position i, in the order of AllScores.
func (s setting) losses(i int, y0, y1 float64, truth []float64) (losses [4]float64, err error) {
	effect, t, y := []float64{y1 - y0}, s.Treated[i:i+1], s.Y[i:i+1]
	nuisances := metrics.Nuisances{Mu0: s.Mu0[i : i+1], Mu1: s.Mu1[i : i+1], Propensity: s.Propensity[i : i+1]}
	var problems [3]error
	losses[0], problems[0] = metrics.RScore(effect, t, y, nuisances)
	losses[1], problems[1] = metrics.DRScore(effect, t, y, nuisances)
	losses[2], problems[2] = metrics.FactualMSE([]float64{y0}, []float64{y1}, t, y)
	if truth != nil {
		miss := effect[0] - truth[s.Rows[i]]
		losses[3] = miss * miss
	}
	return losses, errors.Join(problems[:]...)
}

func (s setting) score(model *tatee.Model, held []int, truth []float64) (Scores, error) {
	rows := make([]int, len(held))
	for k, i := range held {
		rows[k] = s.Rows[i]
	}
	p, err := model.Predict(s.table.Select(rows))
	if err != nil {
		return Scores{}, err
	}
	scores, constant := Scores{Rows: len(held)}, s.constant(s.Fold[held[0]])
	if truth != nil {
		scores.Truth = new(Loss)
	}
	var own, excess [4][]float64
	for k, i := range held {
		// The constant's outcomes keep the nuisances' expected outcome.
		y0 := s.Mu0[i] + s.Propensity[i]*(s.Mu1[i]-s.Mu0[i]-constant)
		ours, err1 := s.losses(i, p.Y0[k], p.Y1[k], truth)
		theirs, err2 := s.losses(i, y0, y0+constant, truth)
		if err := errors.Join(err1, err2); err != nil {
			return Scores{}, err
		}
		for j := range ours {
			own[j], excess[j] = append(own[j], ours[j]), append(excess[j], ours[j]-theirs[j])
		}
	}
	for j, name := range AllScores() {
		if loss := scores.Of(name); loss != nil {
			gap, variance := stat.PopMeanVariance(excess[j], nil)
			mean := stat.Mean(own[j], nil)
			if *loss = (Loss{mean, mean - gap, variance}); !(mean+variance < math.Inf(1)) {
				return Scores{}, errors.New("the held-out loss is not finite")
			}
		}
	}
	return scores, nil
}
