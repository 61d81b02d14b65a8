package learn

import (
	"math"

	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/topo/loss"
)

// Recipe is the shape of a network and how to train it.
type Recipe struct {
	// Encoder and Head are the widths of the hidden layers.
	Encoder, Head []int
	Activation    nets.Activation

	// Epochs is the number of passes over the rows, unless that would make fewer
	// than LeastSteps steps.
	Epochs, LeastSteps int
	Batch              int
	Rate, Decay        float64
	Cosine             bool
	// Prior over the number of rows (at least 400) adds to Decay, so that it fades as data grow.
	Prior float64

	// Sparsity over the root of the number of rows weighs a group lasso on the inputs.
	Sparsity float64
	// Penalty weighs balance and topology.
	Penalty loss.Settings
}

// DefaultRecipe suits standardised data of any size.
func DefaultRecipe() Recipe {
	return Recipe{
		Encoder: []int{32, 32}, Head: []int{32}, Activation: nets.SiLU,
		Epochs: 5, LeastSteps: 800, Batch: 256, Rate: 0.01, Cosine: true,
		Prior: 2, Sparsity: 0.6, Penalty: loss.Settings{Balance: 0.01, Topo: 0.1},
	}
}

// PaperRecipe is that of the TATEE paper for IHDP.
func PaperRecipe() Recipe {
	return Recipe{
		Encoder: []int{200, 200, 200}, Head: []int{100, 100, 100}, Activation: nets.ELU,
		Epochs: 100, Batch: 256, Rate: 0.01, Decay: 1e-5,
		Penalty: loss.Settings{Balance: math.Sqrt(10), Topo: math.Sqrt(10) / 4},
	}
}

func (r Recipe) schedule(rows int) nets.Schedule {
	steps := max(r.Epochs*((rows+r.Batch-1)/r.Batch), r.LeastSteps)
	return nets.Schedule{Steps: steps, Batch: r.Batch, Rate: r.Rate, Cosine: r.Cosine, Decay: r.Decay + r.Prior/float64(max(rows, 400))}
}
