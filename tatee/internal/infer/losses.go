package infer

// The losses in this file judge a model's predicted outcomes for a row, one for
// each arm, with no ground truth. Only differences between models mean anything.

// RLoss is the R-learner's loss (Nie and Wager, 2021). With m = Σ π(a) μ(a), and τ the predicted effects, it is
//
//	(Y − m − Σ (1{A = a} − π(a)) τ(a))²
func (r Row) RLoss(predicted []float64) float64 {
	if r.Slope != nil {
		residual := r.Slope.Outcome - (predicted[1]-predicted[control])*r.Slope.Regressor
		return residual * residual
	}
	residual := r.Y
	for arm, chance := range r.Propensity {
		effect := predicted[arm] - predicted[control]
		residual -= chance*r.Mu[arm] + (indicator(arm == r.Arm)-chance)*effect
	}
	return residual * residual
}

// DRLoss is the squared distance from each predicted effect to its doubly robust score, averaged over the treatments.
func (r Row) DRLoss(predicted []float64) (loss float64) {
	treatments := len(predicted) - 1
	for arm := 1; arm <= treatments; arm++ {
		residual := r.Effect(arm) - (predicted[arm] - predicted[control])
		loss += residual * residual / float64(treatments)
	}
	return loss
}

// FactualLoss is the squared error of the prediction for the row's own arm. For a slope that is the R-loss.
func (r Row) FactualLoss(predicted []float64) float64 {
	if r.Slope != nil {
		return r.RLoss(predicted)
	}
	return (r.Y - predicted[r.Arm]) * (r.Y - predicted[r.Arm])
}
