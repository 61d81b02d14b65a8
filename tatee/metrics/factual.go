package metrics

import "math"

// FactualMSE is the mean squared error of the prediction for the arm that each
// row was in: mu1 if it was treated, and otherwise mu0.
func FactualMSE(mu0, mu1, t, y []float64) (float64, error) {
	if err := check(numbers("mu0", mu0), numbers("mu1", mu1), treatment(t), numbers("y", y)); err != nil {
		return 0, err
	}
	return meanSquare(len(y), func(i int) float64 { return y[i] - mix(mu0[i], mu1[i], t[i]) }), nil
}

// leastProbability keeps one confident mistake from making the cross-entropy
// infinite. It is about the gap between 1 and the float32 below it.
const leastProbability = 1e-7

// FactualCrossEntropy is the mean cross-entropy, in nats, of the probability
// predicted for the arm that each row was in. Predictions are clamped to
// [1e-7, 1 − 1e-7].
func FactualCrossEntropy(mu0, mu1, t, y []float64) (float64, error) {
	if err := check(probabilities("mu0", mu0), probabilities("mu1", mu1), treatment(t), probabilities("y", y)); err != nil {
		return 0, err
	}
	var sum float64
	for i := range y {
		p := bound(mix(mu0[i], mu1[i], t[i]), leastProbability)
		sum -= mix(math.Log1p(-p), math.Log(p), y[i])
	}
	return sum / float64(len(y)), nil
}

// mix is a at weight 0, b at weight 1, and linear between.
func mix(a, b, weight float64) float64 { return (1-weight)*a + weight*b }

// bound clamps a probability to [margin, 1 − margin].
func bound(p, margin float64) float64 { return min(max(p, margin), 1-margin) }

func meanSquare(rows int, residual func(row int) float64) float64 {
	var sum float64
	for i := range rows {
		r := residual(i)
		sum += r * r
	}
	return sum / float64(rows)
}
