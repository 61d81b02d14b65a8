package splines

import "math"

// Effort says how hard a chain works.
type Effort struct {
	// Sweeps is the number of passes over the terms, for a table of up to smallRows rows. The first third are discarded.
	Sweeps int
	// Draws is the most draws that are kept.
	Draws int
	// MostRows is the most rows to learn from. Beyond it, the commonest arms and outcomes are sampled.
	MostRows int
	// Seen is the number of rows that the chain had when it last ended, if it goes on from there. No smaller sample is then taken.
	Seen int
}

const (
	// smallRows is the most rows in a first stage, and each later one has growth times as many.
	smallRows, growth = 8000, 3
	// Beyond smallRows, a stage's sweeps fall as its rows to this power.
	thrift = 0.9
	// For each so many rows, one more sweep passes between two updates of the baseline.
	rowsPerRest = 130_000
)

// stage is a run of sweeps on one sample.
type stage struct {
	rows, sweeps, draws int
	// baselineEvery is the number of sweeps to one that updates the baseline.
	baselineEvery int
	// pace is the number of steps that a sweep counts for, in proportion to its time.
	pace int
}

// stages plans a chain on a table of so many rows. On a large one it finds the large terms in a
// small sample, where sweeps are cheap, and then goes on to larger samples, with fewer sweeps.
// Those spend most of their time on the effects, since the baseline's errors are by then far below the noise.
func (e Effort) stages(rows int) (stages []stage) {
	size := float64(min(rows, e.MostRows))
	count := 1 + max(0, int(math.Ceil(math.Log(size/smallRows)/math.Log(growth))))
	for k := range count {
		s := stage{rows: int(math.Round(size / math.Pow(growth, float64(count-1-k))))}
		excess := max(1, float64(s.rows)/smallRows)
		s.sweeps = max(int(float64(e.Sweeps)/math.Pow(excess, thrift)), 12)
		s.baselineEvery = min(1+s.rows/rowsPerRest, 8)
		s.pace = max(1, int(excess*(1+2/float64(s.baselineEvery))/3))
		if k == count-1 {
			s.draws = e.Draws
		}
		if k == count-1 || s.rows > e.Seen {
			stages = append(stages, s)
		}
	}
	return stages
}

// keeps reports whether the draw after a sweep is kept.
func (s stage) keeps(sweep int) bool {
	if s.draws == 0 {
		return false
	}
	every, left := max(1, 2*s.sweeps/3/s.draws), s.sweeps-1-sweep
	return 3*sweep >= s.sweeps && left%every == 0 && left/every < s.draws
}

// Steps is the number of steps that a chain reports, on a table of so many rows.
func (e Effort) Steps(rows int) (steps int) {
	for _, s := range e.stages(rows) {
		steps += s.sweeps * s.pace
	}
	return steps
}

// Work is the time that a chain takes on a table of so many rows, in sweeps over one row.
func (e Effort) Work(rows int) float64 { return float64(e.Steps(rows) * min(rows, smallRows)) }
