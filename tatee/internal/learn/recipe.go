package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/topo/loss"
)

// Recipe is the shape of a network and how to train it.
type Recipe struct {
	// Encoder and Head are the widths of the layers, apart from a head's output.
	Encoder, Head []int
	Activation    nets.Activation
	// LinearEnd leaves the activation off the encoder's last layer.
	LinearEnd bool
	// Flow, if positive, makes the encoder that many invertible blocks, each with
	// a hidden layer as wide as the first of Encoder.
	Flow int

	// Epochs is the number of passes over the rows, unless that would make fewer
	// than LeastSteps steps. The schedule's own Steps is not used.
	Epochs, LeastSteps int
	// Share, if positive, is the share of those steps that are taken.
	Share float64
	nets.Schedule
	// Prior over the number of rows (at least 400) adds to Decay, so that it fades as data grow.
	Prior float64
	// Sparsity over the root of the number of rows weighs a group lasso on the inputs.
	Sparsity float64

	// Penalty weighs balance and topology.
	Penalty loss.Settings
	// Pooled averages the loss over all rows, instead of over each arm first.
	Pooled bool
	// DropRare gives no weight to a row whose propensity is under 0.05, as the
	// OR-learners paper does. Otherwise such a propensity is raised to the design's bound.
	DropRare bool
}

// DefaultRecipe suits standardised data of any size.
func DefaultRecipe() Recipe {
	return Recipe{
		Encoder: []int{32, 32}, Head: []int{32}, Activation: nets.SiLU,
		Epochs: 5, LeastSteps: 800, Schedule: nets.Schedule{Batch: 256, Rate: 0.01, Cosine: true},
		Prior: 2, Sparsity: 0.6, Penalty: loss.Settings{Balance: 0.01, Topo: 0.1},
	}
}

// TATEERecipe is that of the TATEE paper for IHDP.
func TATEERecipe() Recipe {
	return Recipe{
		Encoder: []int{200, 200, 200}, Head: []int{100, 100, 100}, Activation: nets.ELU,
		Epochs: 100, Schedule: nets.Schedule{Batch: 256, Rate: 0.01, Decay: 1e-5},
		Penalty: loss.Settings{Balance: math.Sqrt(10), Topo: math.Sqrt(10) / 4},
	}
}

// ORRecipe is that of the OR-learners paper for IHDP, for rows of the given width.
func ORRecipe(inputs int) Recipe {
	return Recipe{
		Encoder: []int{max(4, 3*inputs/2), 12}, Head: []int{12}, Activation: nets.ELU, LinearEnd: true,
		Epochs: 200, Schedule: nets.Schedule{Batch: 128, Rate: 0.001, Decay: 0.1, Decoupled: true},
		Penalty: loss.Settings{Balance: 1, Distance: loss.Wasserstein}, Pooled: true, DropRare: true,
	}
}

// Unbalanced returns r with no penalty.
func (r Recipe) Unbalanced() Recipe {
	r.Penalty = loss.Settings{}
	return r
}

func (r Recipe) schedule(rows int) nets.Schedule {
	s := r.Schedule
	s.Steps = max(r.Epochs*((rows+r.Batch-1)/r.Batch), r.LeastSteps)
	if r.Share > 0 {
		s.Steps = int(math.Ceil(r.Share * float64(s.Steps)))
	}
	s.Decay += r.Prior / float64(max(rows, 400))
	return s
}

func (r Recipe) newEncoder(rng *rand.Rand, inputs int) *nets.MLP {
	if r.Flow > 0 {
		return nets.NewFlow(rng, r.Activation, inputs, r.Encoder[0], r.Flow)
	}
	last := r.Activation
	if r.LinearEnd {
		last = nets.Linear
	}
	return nets.NewMLP(rng, r.Activation, last, append([]int{inputs}, r.Encoder...)...)
}

func (r Recipe) newHead(rng *rand.Rand, inputs, outputs int) *nets.MLP {
	return nets.NewMLP(rng, r.Activation, nets.Linear, slices.Concat([]int{inputs}, r.Head, []int{outputs})...)
}
