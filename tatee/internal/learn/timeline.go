package learn

import (
	"slices"
)

// timeline parts the time up to a horizon into steps. Step k runs from ends[k−1], or from 0, to ends[k].
// Events fall within a step, and follow-up can stop only at the end of one.
type timeline struct {
	ends []float64
	// usual is the mean time of the events in each step.
	usual []float64
	// steps counts those that each row was followed through, or into if it ended there in the event.
	steps []int
	ended []bool
	time  []float64
}

// mostSteps is far more than the shape of a hazard needs. It keeps the error from rounding the times of censoring negligible.
const mostSteps = 64

// newTimeline ends a step at each of the times if they are few, and otherwise at their quantiles.
func newTimeline(time []float64, ended []bool, horizon float64) *timeline {
	before := slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(time), func(t float64) bool { return t >= horizon })))
	ends := slices.Compact(slices.Clone(before))
	if len(ends) >= mostSteps {
		ends = slices.Compact(spaced(before, mostSteps)[1:])
	}
	l := &timeline{ends: append(ends, horizon), time: time}
	l.usual = slices.Clone(l.ends)
	counts := make([]float64, len(l.ends))
	for i, t := range time {
		k, _ := slices.BinarySearch(l.ends, min(t, horizon))
		seen := ended[i] && t <= horizon
		if seen {
			counts[k]++
			l.usual[k] += (t - l.usual[k]) / counts[k]
		} else if t < (l.start(k)+l.ends[k])/2 {
			k-- // censoring moves to the nearer end
		}
		l.steps, l.ended = append(l.steps, k+1), append(l.ended, seen)
	}
	return l
}

func (l *timeline) start(step int) float64 {
	if step == 0 {
		return 0
	}
	return l.ends[step-1]
}

// risk says that a row was exposed to something in the steps before end, and whether that happened in the last of them.
type risk func(i int) (end int, happened bool)

// ofEvent is the risk of the event.
func (l *timeline) ofEvent(i int) (end int, happened bool) { return l.steps[i], l.ended[i] }

// ofCensoring is the risk that follow-up stops just before a step. Only a row that is still free of the event runs it.
func (l *timeline) ofCensoring(i int) (end int, happened bool) {
	if l.ended[i] || l.steps[i] == len(l.ends) {
		return l.steps[i], false
	}
	return l.steps[i] + 1, true
}
