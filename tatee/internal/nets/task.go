package nets

import (
	"context"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/loss"
)

// Task is a training problem.
type Task struct {
	// Stacks are trained in place.
	Stacks []*Stack
	// X holds the inputs, and Columns any other values, for each row.
	X       Matrix
	Columns [][]float32
	// Arms lists the control rows and the treated rows to train on.
	Arms [2][]int

	// Encode builds the representation of a batch.
	Encode func(b *Batch) *graph.Node
	// Loss builds the part of the loss that is in the graph, given the
	// representation. It returns what to minimise and what to report.
	Loss func(b *Batch, z *graph.Node) (objective, reported *graph.Node)
	// Penalty, if not nil, is the part of the loss that Go computes.
	Penalty Penalty

	Schedule
}

// Penalty is a loss between the representations of the arms, with its gradient.
type Penalty interface {
	Between(ctx context.Context, z topo.Cloud, controls int) (loss.Value, topo.Cloud, error)
}

// Schedule says how Adam runs.
type Schedule struct {
	Steps, Batch int
	Rate         float64
	// Cosine lowers the rate to zero along half a cosine.
	Cosine bool
	// Decay times each weight is added to its gradient.
	Decay float64
}

// Losses are the terms of the loss at one step, before weighting.
type Losses struct{ Outcome, Balance, Topo float64 }

// Batch is the inputs of one step's graph. Its controls come first.
type Batch struct {
	X *graph.Node
	// Columns has an n x 1 node for each of the task's columns.
	Columns []*graph.Node
	// Sizes counts the rows of each arm.
	Sizes [2]int

	weights map[*Stack][]*graph.Node
}

// Apply builds one of the task's stacks on x.
func (b *Batch) Apply(s *Stack, x *graph.Node) *graph.Node {
	return s.forward(x, b.weights[s], x != b.X, true)
}

// Weights returns the weight matrix of a stack's layer.
func (b *Batch) Weights(s *Stack, layer int) *graph.Node { return b.weights[s][2*layer] }

// Arm returns the rows of x that belong to one arm.
func (b *Batch) Arm(x *graph.Node, arm int) *graph.Node {
	start := arm * b.Sizes[0]
	return graph.Slice(x, graph.AxisRange(start, start+b.Sizes[arm]))
}
