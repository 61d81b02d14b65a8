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
	// Frozen lists any other networks that the loss uses.
	Frozen []*MLP
	// X holds the inputs, and Columns any other values, for each row.
	X       matrix.Matrix
	Columns [][]float32
	// Strata lists the rows to train on, in sets of which every batch has a fixed share.
	Strata [][]int
	// Weight, if not nil, has each row's weight in [Batch.Weighted].
	Weight []float32

	// Noise is the number of columns of fresh uniform noise, from -1 to 1, in each batch.
	Noise int

	// Encoded says that the first of MLPs is an encoder, which makes the representation from X.
	Encoded bool
	// Weigh, if not nil, builds the weights of the representation's rows. It may return nil.
	Weigh func(b *Batch, z *graph.Node) *graph.Node
	// Loss builds the part of the loss that is in the graph. It returns what to
	// minimise and what to report.
	Loss func(b *Batch, e Encoded) (objective, reported *graph.Node)
	// Penalty is the part of the loss that Go computes, between the
	// representations of two strata. With no weight on either term there is none.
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

// Batch is the inputs of one step's graph. Its rows are in order of stratum.
type Batch struct {
	X, Noise *graph.Node
	// Columns has an n x 1 node for each of the task's columns.
	Columns []*graph.Node
	// Weight is a column of the rows' weights, which average 1, or nil if they are all equal.
	Weight *graph.Node
	// Sizes counts the rows of each stratum.
	Sizes []int

	weights  map[*MLP][]*graph.Node
	settings *settings
}

// Setting returns a number as a scalar input. Tasks that differ only in such numbers share a compiled program.
func (b *Batch) Setting(value float64) *graph.Node { return b.settings.add(value) }

// Apply builds one of the task's networks on x.
func (b *Batch) Apply(s *MLP, x *graph.Node) *graph.Node {
	return s.forward(x, b.weights[s], x != b.X, true)
}

// Frozen is Apply with the network's weights held constant.
func (b *Batch) Frozen(s *MLP, x *graph.Node) *graph.Node {
	var weights []*graph.Node
	for _, w := range b.weights[s] {
		weights = append(weights, graph.StopGradient(w))
	}
	return s.forward(x, weights, false, false)
}

// Fixed is Apply on an input that needs no gradient.
func (b *Batch) Fixed(s *MLP, x *graph.Node) *graph.Node {
	return s.forward(graph.StopGradient(x), b.weights[s], false, true)
}

// Weights returns the weight matrix of a network's layer.
func (b *Batch) Weights(s *MLP, layer int) *graph.Node { return b.weights[s][2*layer] }

// Stratum returns the rows of x that belong to stratum k.
func (b *Batch) Stratum(x *graph.Node, k int) *graph.Node {
	start := 0
	for _, size := range b.Sizes[:k] {
		start += size
	}
	return graph.Slice(x, graph.AxisRange(start, start+b.Sizes[k]))
}

// Weighted multiplies each row of x by its weight.
func (b *Batch) Weighted(x *graph.Node) *graph.Node {
	if b.Weight == nil {
		return x
	}
	return graph.Mul(x, b.Weight)
}

// Mean returns the weighted mean of the rows' losses.
func (b *Batch) Mean(losses *graph.Node) *graph.Node { return graph.ReduceAllMean(b.Weighted(losses)) }

// encoded gives the representation z its weights.
func (t *Task) encoded(b *Batch, z *graph.Node) Encoded {
	if t.Weigh == nil {
		return Encoded{Z: z}
	}
	return Encoded{z, t.Weigh(b, z)}
}

// meanWeight returns the mean weight of the given rows, and whether their weights differ.
func (t *Task) meanWeight(rows []int) (mean float32, differ bool) {
	if t.Weight == nil {
		return 1, false
	}
	sum := 0.0
	for _, i := range rows {
		sum += float64(t.Weight[i])
		differ = differ || t.Weight[i] != t.Weight[rows[0]]
	}
	return float32(sum / float64(len(rows))), differ
}
