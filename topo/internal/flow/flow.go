// Package flow solves the transportation problem exactly, by successive
// shortest paths. Optimal transport between weighted clouds and the Wasserstein
// distance between diagrams are both instances of it.
package flow

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/topo/internal/vec"
)

// Shipment is the mass that one source sends to one sink.
type Shipment struct {
	Source int
	Mass   float64
}

// Solver keeps its buffers between problems. The zero value is ready to use.
type Solver struct {
	// Plan lists, for each sink, what it receives in the last solution.
	Plan [][]Shipment
	// SourcePrice and SinkPrice solve the dual: their sum is at most the cost
	// of each pair, and equals it wherever mass is shipped.
	SourcePrice, SinkPrice []float64

	room     []float64 // demand not yet met
	costs    []float64
	distance []float64 // of each sink from the source being shipped
	from     []int     // the source before each sink on its shortest path
	via      []int     // the sink before each reached source, or unreached
	sinks    []int     // unsettled sinks, then settled ones
	reached  []int
}

const unreached = -1

// Solve finds the cheapest way to ship supply to demand, whose totals must be
// equal. costRow fills dst with the finite cost from one source to each sink.
func (s *Solver) Solve(supply, demand []float64, costRow func(dst []float64, source int)) {
	m, n := len(supply), len(demand)
	s.Plan = vec.Resize(s.Plan, n)
	s.SourcePrice, s.SinkPrice = vec.Resize(s.SourcePrice, m), vec.Resize(s.SinkPrice, n)
	s.costs, s.distance = vec.Resize(s.costs, n), vec.Resize(s.distance, n)
	s.from, s.via, s.sinks = vec.Resize(s.from, n), vec.Resize(s.via, m), vec.Resize(s.sinks, n)
	s.room = append(s.room[:0], demand...)
	clear(s.SourcePrice)
	clear(s.SinkPrice)
	total := 0.0
	for j := range n {
		s.Plan[j], s.sinks[j] = s.Plan[j][:0], j
		total += demand[j]
	}
	for i := range s.via {
		s.via[i] = unreached
	}
	dust := total * 1e-13 // what rounding leaves behind
	// Any starting prices will do. Each sink's mean cost evens out how popular
	// the sinks are, which makes the paths several times shorter.
	for source, mass := range supply {
		if mass > 0 {
			costRow(s.costs, source)
			floats.AddScaled(s.SinkPrice, mass/total, s.costs)
		}
	}
	for source, left := range supply {
		for left > dust {
			sink := s.nearestRoom(source, dust, costRow)
			if sink == unreached {
				break
			}
			left -= s.ship(source, sink, left)
			for _, i := range s.reached {
				s.via[i] = unreached
			}
		}
	}
	for source, mass := range supply {
		if mass <= dust { // it shipped nothing, but still needs a price
			costRow(s.costs, source)
			s.SourcePrice[source] = floats.Min(floats.SubTo(s.costs, s.costs, s.SinkPrice))
		}
	}
}

// nearestRoom runs Dijkstra's search from source to the nearest sink with room,
// and updates the prices so that the path to it costs nothing.
func (s *Solver) nearestRoom(source int, dust float64, costRow func([]float64, int)) int {
	for j := range s.distance {
		s.distance[j] = math.Inf(1)
	}
	s.reached = append(s.reached[:0], source)
	open, scanned, radius := len(s.sinks), 0, 0.0
	for open > 0 {
		for ; scanned < len(s.reached); scanned++ {
			i := s.reached[scanned]
			costRow(s.costs, i)
			base := radius - s.SourcePrice[i]
			for _, j := range s.sinks[:open] {
				if d := base + s.costs[j] - s.SinkPrice[j]; d < s.distance[j] {
					s.distance[j], s.from[j] = d, i
				}
			}
		}
		at := 0
		radius = math.Inf(1)
		for k, j := range s.sinks[:open] {
			if d := s.distance[j]; d < radius || d == radius && s.room[j] > dust {
				at, radius = k, d
			}
		}
		open--
		sink := s.sinks[at]
		s.sinks[at], s.sinks[open] = s.sinks[open], sink
		if s.room[sink] > dust {
			s.SourcePrice[source] += radius
			for _, i := range s.reached[1:] {
				s.SourcePrice[i] += radius - s.distance[s.via[i]]
			}
			for _, j := range s.sinks[open:] {
				s.SinkPrice[j] -= radius - s.distance[j]
			}
			return sink
		}
		for _, arrival := range s.Plan[sink] {
			if i := arrival.Source; i != source && s.via[i] == unreached {
				s.via[i] = sink
				s.reached = append(s.reached, i)
			}
		}
	}
	for _, i := range s.reached {
		s.via[i] = unreached
	}
	return unreached
}

// ship sends as much as the path to sink can carry, up to most, and returns the amount.
func (s *Solver) ship(source, sink int, most float64) float64 {
	mass := min(most, s.room[sink])
	for i := s.from[sink]; i != source; i = s.from[s.via[i]] {
		mass = min(mass, s.Plan[s.via[i]][s.find(i, s.via[i])].Mass)
	}
	s.room[sink] -= mass
	for j := sink; ; {
		i := s.from[j]
		s.add(i, j, mass)
		if i == source {
			return mass
		}
		j = s.via[i]
		s.add(i, j, -mass)
	}
}

func (s *Solver) find(source, sink int) int {
	return slices.IndexFunc(s.Plan[sink], func(a Shipment) bool { return a.Source == source })
}

func (s *Solver) add(source, sink int, mass float64) {
	k := s.find(source, sink)
	if k < 0 {
		s.Plan[sink] = append(s.Plan[sink], Shipment{source, mass})
		return
	}
	if s.Plan[sink][k].Mass += mass; s.Plan[sink][k].Mass <= 0 {
		s.Plan[sink] = slices.Delete(s.Plan[sink], k, k+1)
	}
}
