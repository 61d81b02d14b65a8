package grid

import (
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// Choice is what the widgets are set to.
type Choice struct {
	// Data is an index into [Session.Sources].
	Data   int
	Method tatee.Method
	Noise  datasets.Noise
	Score  sweep.Score
	// Each of these stands for the rungs of its [Ladder] that lie within it.
	Balance, Topo, Batch, Rate Range
}

// Range is the values between two ends, inclusive, which may come in either order.
type Range struct{ From, To float64 }

// DefaultChoice returns a grid that takes about 20 seconds of one core on the simulator.
func DefaultChoice() Choice {
	return Choice{
		Method: tatee.TATEE, Score: sweep.DefaultScore,
		Balance: Range{0, 1}, Topo: Range{0, 0.1}, Batch: Range{64, 64}, Rate: Range{0.01, 0.01},
	}
}

// Ladder is the values that a setting can take, and the choice's range of them.
type Ladder struct {
	// Name is that of the search's axis, and Label is for a widget.
	Name, Label string
	Rungs       []float64
	*Range
}

// Ladders returns the ladders of balance, topo, batch and rate.
func (c *Choice) Ladders() []Ladder {
	return []Ladder{
		{"balance", "Balance weight λ", []float64{0, 0.001, 0.01, 0.1, 1, 10}, &c.Balance},
		{"topo", "Topology weight λ_topo", []float64{0, 0.001, 0.01, 0.1, 1, 10}, &c.Topo},
		{"batch", "Batch size", []float64{16, 32, 64, 128, 256, 512}, &c.Batch},
		{"rate", "Learning rate", []float64{0.0003, 0.001, 0.003, 0.01, 0.03, 0.1}, &c.Rate},
	}
}

// search returns the choice as a search that starts from cfg, and names the axes
// that it leaves out because the method lacks them.
func (c Choice) search(data *sweep.Data, cfg tatee.Config, folds int) (s sweep.Search, lacking []string, err error) {
	cfg.Method = c.Method
	s = sweep.Search{Data: data, Noise: c.Noise, Config: cfg.Applicable(), Folds: folds, Score: c.Score}
	if _, err := s.Candidates(); err != nil {
		return s, nil, err
	}
	for _, l := range c.Ladders() {
		probe := s
		probe.Axes = []sweep.Axis{sweep.Numbers(l.Name, slices.Max(l.Rungs))}
		if _, err := probe.Candidates(); err != nil {
			lacking = append(lacking, l.Name)
			continue
		}
		rungs := slices.DeleteFunc(slices.Clone(l.Rungs), func(v float64) bool { return v < min(l.From, l.To) || v > max(l.From, l.To) })
		if len(rungs) == 0 {
			return s, nil, fmt.Errorf("%s from %v to %v holds none of the values %v", l.Name, l.From, l.To, l.Rungs)
		}
		s.Axes = append(s.Axes, sweep.Numbers(l.Name, rungs...))
	}
	return s, lacking, nil
}
