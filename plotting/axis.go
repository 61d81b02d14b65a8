package plotting

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// drawable reports whether v is finite, with room left for an axis's margins.
func drawable(v float64) bool { return math.Abs(v) <= 1e300 }

// leftOut is the note for n values that are not drawable.
func leftOut(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("Left out for not being finite: %d", n)
}

// span is the closed interval that an axis must show.
type span struct{ lo, hi float64 }

// emptySpan returns the span that holds nothing.
func emptySpan() span { return span{math.Inf(1), math.Inf(-1)} }

func (s *span) include(values ...float64) {
	for _, v := range values {
		s.lo, s.hi = min(s.lo, v), max(s.hi, v)
	}
}

// opened returns s, widened if it is too narrow for ticks with short, distinct labels.
func (s span) opened() span {
	size := max(math.Abs(s.lo), math.Abs(s.hi))
	switch {
	case s.lo > s.hi || size < 1e-300:
		return span{0, 1}
	case s.hi-s.lo < 1e-4*size:
		return span{s.lo - size/10, s.hi + size/10}
	}
	return s
}

// apply makes the axis show s. It comes after Plot.Add, which moves the axes.
func (s span) apply(axis *plot.Axis) {
	s = s.opened()
	axis.Min, axis.Max = s.lo, s.hi
}

// roundTicks marks the multiples of 1, 2 or 5 times a power of ten. gonum's
// default aims at three ticks, and can round all their labels to one number.
func roundTicks(lo, hi float64) []plot.Tick {
	const mostIntervals = 6
	least := (hi - lo) / mostIntervals
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	var step float64
	for _, factor := range []float64{1, 2, 5, 10} {
		if step = factor * power; step >= least {
			break
		}
	}

	var ticks []plot.Tick
	first := math.Ceil(lo / step)
	for i := range mostIntervals + 1 {
		if v := (first + float64(i)) * step; v <= hi {
			ticks = append(ticks, plot.Tick{Value: v, Label: strconv.FormatFloat(v, 'g', 7, 64)})
		}
	}
	return ticks
}

// spacedTicks is roundTicks for a horizontal axis, where long labels would run
// together. It leaves enough ticks bare for the rest to fit the narrowest panel.
func spacedTicks(lo, hi float64) []plot.Tick {
	const characters = 26 // across that panel
	ticks := roundTicks(lo, hi)
	if len(ticks) < 2 {
		return ticks
	}
	longest := 0
	for _, tick := range ticks {
		longest = max(longest, len(tick.Label))
	}
	room := characters * ((ticks[1].Value - ticks[0].Value) / (hi - lo))
	stride := int(math.Ceil(float64(longest+1) / room))
	for i := range ticks {
		if i%stride != 0 {
			ticks[i].Label = ""
		}
	}
	return ticks
}

// relabelled is roundTicks with other labels.
func relabelled(label func(float64) string) plot.TickerFunc {
	return func(lo, hi float64) []plot.Tick {
		ticks := roundTicks(lo, hi)
		for i := range ticks {
			ticks[i].Label = label(ticks[i].Value)
		}
		return ticks
	}
}

// applyLog is apply for a logarithmic axis. s must be positive.
func (s span) applyLog(axis *plot.Axis) {
	axis.Min, axis.Max, axis.Scale, axis.Tick.Marker = s.lo/1.15, s.hi*1.15, logScale{}, plot.TickerFunc(logTicks)
}

// logScale is gonum's, but for the midpoint of the ends. There gonum looks for the
// axis's label, and would leave a wide margin for it, though it draws it in the middle.
type logScale struct{ plot.LogScale }

func (s logScale) Normalize(lo, hi, v float64) float64 {
	if v == (lo+hi)/2 {
		return 0.5
	}
	return s.LogScale.Normalize(lo, hi, v)
}

// logTicks marks 1, 2 and 5 times the powers of ten or, over a wide range, some of the powers alone.
func logTicks(lo, hi float64) (ticks []plot.Tick) {
	factors, decades := []float64{1, 2, 5}, math.Log10(hi/lo)
	if decades > 2.2 {
		factors = factors[:1]
	}
	for power := int(math.Floor(math.Log10(lo))); math.Pow10(power) <= hi; power++ {
		for _, factor := range factors {
			if v := factor * math.Pow10(power); v >= lo && v <= hi && power%int(1+decades/6) == 0 {
				ticks = append(ticks, plot.Tick{Value: v, Label: strconv.FormatFloat(v, 'g', 5, 64)})
			}
		}
	}
	return ticks
}

// named returns ticks at 0, 1, 2 and so on.
func named(labels ...string) (ticks plot.ConstantTicks) {
	for k, label := range labels {
		ticks = append(ticks, plot.Tick{Value: float64(k), Label: label})
	}
	return ticks
}

// categories makes an axis show the labels, at 0, 1, 2 and so on.
func categories(axis *plot.Axis, labels []string) {
	axis.Min, axis.Max, axis.Tick.Marker = -0.4, float64(len(labels))-0.6, named(labels...)
}
