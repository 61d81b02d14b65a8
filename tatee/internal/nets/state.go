package nets

import (
	"slices"
)

// state is what a step changes. T is a parameter on the host, a buffer on the device, or a node in a graph.
type state[T any] struct {
	// first and second are Adam's moments. averages is empty unless the schedule keeps them.
	weights, first, second, averages []T
	// probes has one for each bounded matrix.
	probes []T
	// cursor counts the steps taken in this block, and losses has the reported loss of each.
	cursor, losses T
}

func initialState(weights []parameter, average bool, blockSteps int) state[parameter] {
	s := state[parameter]{weights: weights, cursor: zeros(), losses: zeros(blockSteps)}
	for _, p := range weights {
		s.first = append(s.first, zeros(p.dims...))
		if p.bounded {
			s.probes = append(s.probes, parameter{values: slices.Repeat([]float32{1}, p.dims[1]), dims: []int{p.dims[1], 1}})
		}
	}
	s.second = s.first
	if average {
		s.averages = weights
	}
	return s
}

func zeros(dims ...int) parameter {
	size := 1
	for _, dim := range dims {
		size *= dim
	}
	return parameter{values: make([]float32, size), dims: dims}
}

// list returns the state in the order of a program's inputs and outputs.
func (s state[T]) list() []T {
	return slices.Concat(s.weights, s.first, s.second, s.averages, s.probes, []T{s.cursor, s.losses})
}

// stateLike is the inverse of list, for a state with the same parts as model.
func stateLike[T any](model state[parameter], list []T) state[T] {
	take := func(n int) (part []T) {
		part, list = list[:n], list[n:]
		return part
	}
	n := len(model.weights)
	return state[T]{take(n), take(n), take(n), take(len(model.averages)), take(len(model.probes)), take(1)[0], take(1)[0]}
}
