package learn

import (
	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// stackWeights returns the weights, not negative and adding to 1, of the blend of
// candidates with the least squared error, and each one's own mean squared error.
// miss gives a candidate's error on a row.
func stackWeights(d Data, candidates int, miss func(candidate, row int) float64) (weights, errors []float64) {
	products, misses := make([][]float64, candidates), make([]float64, candidates)
	for c := range products {
		products[c] = make([]float64, candidates)
	}
	for _, i := range d.rows() {
		for c := range misses {
			misses[c] = miss(c, i)
		}
		for c, row := range products {
			floats.AddScaled(row, misses[c]/float64(d.size()), misses)
		}
	}
	for c, row := range products {
		errors = append(errors, row[c])
	}
	// Start from the best, and move weight between each pair in turn, exactly.
	weights = make([]float64, candidates)
	weights[floats.MinIdx(errors)] = 1
	for range 100 {
		for a := range weights {
			for b := range a {
				if curvature := products[a][a] + products[b][b] - 2*products[a][b]; curvature > 1e-12 {
					move := (floats.Dot(products[b], weights) - floats.Dot(products[a], weights)) / curvature
					move = min(max(move, -weights[a]), weights[b])
					weights[a], weights[b] = weights[a]+move, weights[b]-move
				}
			}
		}
	}
	// A candidate with a trace of weight is not worth its time in prediction.
	for c, w := range weights {
		if w < 0.05 {
			weights[c] = 0
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights, errors
}

// blend returns the weighted sum of predictions.
func blend(weights []float64, predictions []matrix.Matrix) matrix.Matrix {
	sum := matrix.New(predictions[0].Rows, predictions[0].Cols)
	for c, p := range predictions {
		for k, v := range p.Data {
			sum.Data[k] += float32(weights[c]) * v
		}
	}
	return sum
}
