package nets

import (
	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/topo/loss"
)

// Task is a training problem.
type Task struct {
	// MLPs are trained in place.
	MLPs []*MLP
	// X holds the inputs, and Columns any other values, for each row.
	X       matrix.Matrix
	Columns [][]float32
	// Arms lists the control rows and the treated rows to train on.
	Arms [2][]int

	// Noise is the number of columns of fresh uniform noise, from -1 to 1, in each batch.
	Noise int

	// Encode, if not nil, builds the representation of a batch.
	Encode func(b *Batch) Encoded
	// Loss builds the part of the loss that is in the graph. It returns what to
	// minimise and what to report.
	Loss func(b *Batch, e Encoded) (objective, reported *graph.Node)
	// Penalty is the part of the loss that Go computes, between the
	// representations of the arms. With no weight on either term there is none.
	Penalty loss.Settings

	Schedule
}

// Encoded is the representation Z of a batch. Weights, if not nil, is a column
// that weighs its rows in the penalty.
type Encoded struct{ Z, Weights *graph.Node }

// Schedule says how Adam runs.
type Schedule struct {
	Steps, Batch int
	Rate         float64
	// Cosine lowers the rate to zero along half a cosine.
	Cosine bool
	// Decay times each weight is added to its gradient or, if Decoupled, taken
	// from the weight at the learning rate, as in AdamW.
	Decay     float64
	Decoupled bool
	// Average ends with a moving average of the weights instead of the last.
	Average bool
}

// Losses are the terms of the loss at one step, before weighting.
type Losses struct{ Outcome, Balance, Topo float64 }

// Batch is the inputs of one step's graph. Its controls come first.
type Batch struct {
	X, Noise *graph.Node
	// Columns has an n x 1 node for each of the task's columns.
	Columns []*graph.Node
	// Sizes counts the rows of each arm.
	Sizes [2]int

	weights map[*MLP][]*graph.Node
}

// Apply builds one of the task's networks on x.
func (b *Batch) Apply(s *MLP, x *graph.Node) *graph.Node {
	return s.forward(x, b.weights[s], x != b.X, true)
}

// Frozen is Apply with the network's weights held constant. The network need not be the task's.
func (b *Batch) Frozen(s *MLP, x *graph.Node) *graph.Node {
	var weights []*graph.Node
	for k, p := range parameters(s) {
		if training, ok := b.weights[s]; ok {
			weights = append(weights, graph.StopGradient(training[k]))
		} else {
			weights = append(weights, graph.Reshape(graph.Const(x.Graph(), p.values), p.dims...))
		}
	}
	return s.forward(x, weights, false, false)
}

// Fixed is Apply on an input that needs no gradient.
func (b *Batch) Fixed(s *MLP, x *graph.Node) *graph.Node {
	return s.forward(graph.StopGradient(x), b.weights[s], false, true)
}

// Weights returns the weight matrix of a network's layer.
func (b *Batch) Weights(s *MLP, layer int) *graph.Node { return b.weights[s][2*layer] }

// Arm returns the rows of x that belong to one arm.
func (b *Batch) Arm(x *graph.Node, arm int) *graph.Node {
	start := arm * b.Sizes[0]
	return graph.Slice(x, graph.AxisRange(start, start+b.Sizes[arm]))
}
