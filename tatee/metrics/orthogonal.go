package metrics

// Nuisances are estimates for each scored row, best made by models that were
// not fitted to it. Scores are comparable only if they share their Nuisances.
type Nuisances struct {
	// Mu0 and Mu1 are the expected outcomes without and with treatment, and
	// Propensity is the probability of treatment.
	Mu0, Mu1, Propensity []float64
}

// PropensityBound is how near to 0 or 1 [DRScore] lets a propensity come.
const PropensityBound = 0.05

// RScore is the R-learner's loss for the estimated effects. With propensity π
// and m = π Mu1 + (1 − π) Mu0, it is the mean of
//
//	((y − m) − (t − π) effect)²
//
// With true nuisances its expectation is a constant plus the squared error of
// the effects weighted by π (1 − π), so rows of poor overlap count for little.
func RScore(effect, t, y []float64, n Nuisances) (float64, error) {
	return n.score(effect, t, y, func(i int) float64 {
		p := n.Propensity[i]
		return y[i] - mix(n.Mu0[i], n.Mu1[i], p) - (t[i]-p)*effect[i]
	})
}

// DRScore is the mean squared difference between the estimated effects and the
// doubly robust pseudo-outcome
//
//	Mu1 − Mu0 + t (y − Mu1) / π − (1 − t) (y − Mu0) / (1 − π)
//
// where π is the propensity, kept at least [PropensityBound] from 0 and 1. If
// either the outcome models or that π is right, its expectation is a constant
// plus the square of [RootPEHE].
func DRScore(effect, t, y []float64, n Nuisances) (float64, error) {
	return n.score(effect, t, y, func(i int) float64 {
		p := bound(n.Propensity[i], PropensityBound)
		correction := mix((n.Mu0[i]-y[i])/(1-p), (y[i]-n.Mu1[i])/p, t[i])
		return n.Mu1[i] - n.Mu0[i] + correction - effect[i]
	})
}

// score checks a score's arguments, and returns the mean square of its residuals.
func (n Nuisances) score(effect, t, y []float64, residual func(row int) float64) (float64, error) {
	if err := check(numbers("effect", effect), treatment(t), numbers("y", y),
		numbers("Mu0", n.Mu0), numbers("Mu1", n.Mu1), probabilities("Propensity", n.Propensity)); err != nil {
		return 0, err
	}
	return meanSquare(len(y), residual), nil
}
