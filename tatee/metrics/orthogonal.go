package metrics

import "github.com/tatee-go/tatee/tatee/internal/infer"

// Nuisances are estimates for each scored row, best made by models that were
// not fitted to it. Scores are comparable only if they share their Nuisances.
type Nuisances struct {
	// Mu0 and Mu1 are the expected outcomes without and with treatment, and
	// Propensity is the probability of treatment.
	Mu0, Mu1, Propensity []float64
}

// PropensityBound is the least chance by which [DRScore] divides.
const PropensityBound = 0.05

// RScore is the R-learner's loss for the estimated effects. With propensity π
// and m = π Mu1 + (1 − π) Mu0, it is the mean of
//
//	((y − m) − (t − π) effect)²
//
// With true nuisances its expectation is a constant plus the squared error of
// the effects weighted by π (1 − π), so rows of poor overlap count for little.
func RScore(effect, t, y []float64, n Nuisances) (float64, error) {
	return n.score(effect, t, y, infer.Row.RLoss)
}

// DRScore is the mean squared difference between the estimated effects and the
// doubly robust pseudo-outcome
//
//	Mu1 − Mu0 + t (y − Mu1) / π − (1 − t) (y − Mu0) / (1 − π)
//
// where each divisor is at least [PropensityBound]. If
// either the outcome models or that π is right, its expectation is a constant
// plus the square of [RootPEHE].
func DRScore(effect, t, y []float64, n Nuisances) (float64, error) {
	return n.score(effect, t, y, infer.Row.DRLoss)
}

// score checks a score's arguments, and returns the mean of its loss.
func (n Nuisances) score(effect, t, y []float64, loss func(infer.Row, []float64) float64) (float64, error) {
	if err := check(numbers("effect", effect), treatment(t), numbers("y", y),
		numbers("Mu0", n.Mu0), numbers("Mu1", n.Mu1), probabilities("Propensity", n.Propensity)); err != nil {
		return 0, err
	}
	row := infer.Row{Mu: make([]float64, 2), Propensity: make([]float64, 2), Clip: infer.Clip{Bound: PropensityBound}}
	predicted, sum := make([]float64, 2), 0.0
	for i := range y {
		row.Arm, row.Y = int(t[i]), y[i]
		row.Mu[0], row.Mu[1] = n.Mu0[i], n.Mu1[i]
		row.Propensity[0], row.Propensity[1] = 1-n.Propensity[i], n.Propensity[i]
		predicted[1] = effect[i]
		sum += loss(row, predicted)
	}
	return sum / float64(len(y)), nil
}
