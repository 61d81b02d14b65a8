package traits

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"
)

// cut is the value at which a bin starts. It is a multiple of step, so a larger step is rounder.
type cut struct{ value, step float64 }

// sortedSample returns the values, less the missing ones, of rows that are evenly spaced.
func sortedSample(values []float64, rows []int) (sample []float64) {
	count := min(len(rows), 10_000)
	for k := range count {
		if v := values[rows[k*len(rows)/count]]; !math.IsNaN(v) {
			sample = append(sample, v)
		}
	}
	slices.Sort(sample)
	return sample
}

// cuts parts sorted values into at most so many bins. If the values are more
// than that, each cut is the roundest in a window around one of their quantiles.
func (kind Kind) cuts(sorted []float64, bins int) (cuts []cut) {
	edges := slices.Compact(slices.Clone(sorted))
	isQuantiles := len(edges) > bins
	if isQuantiles {
		edges = edges[:bins]
		for k := range edges {
			edges[k] = sorted[(2*k+1)*len(sorted)/(2*bins)]
		}
	}
	for k := 1; k < len(edges); k++ {
		above, upTo := edges[k-1], edges[k]
		if above == upTo {
			continue
		}
		// A common value, such as no spending, gets a cut just above it.
		first, _ := slices.BinarySearch(sorted, above)
		next, _ := slices.BinarySearch(sorted, math.Nextafter(above, math.Inf(1)))
		if isQuantiles && next-first > 2*len(sorted)/bins {
			upTo = sorted[next]
		}
		cuts = append(cuts, kind.roundest(above, upTo))
	}
	return cuts
}

// roundest returns the roundest cut that is over above, and at most upTo.
func (kind Kind) roundest(above, upTo float64) cut {
	if kind == Date {
		return roundestDate(above, upTo)
	}
	if above < 0 && upTo >= 0 {
		return cut{0, math.Inf(1)}
	}
	largest := int(math.Floor(math.Log10(max(-above, upTo))))
	for exponent := largest; exponent > largest-15; exponent-- {
		for _, digit := range []float64{5, 1} {
			step := digit * math.Pow10(exponent)
			multiple := math.Round((above/2 + upTo/2) / step)
			for _, m := range []float64{multiple, multiple + 1} {
				// Through its spelling, since 3 × 0.1 is not 0.3.
				v, _ := strconv.ParseFloat(fmt.Sprintf("%.0fe%d", m*digit, exponent), 64)
				if above < v && v <= upTo {
					return cut{v, step}
				}
			}
		}
	}
	return cut{upTo, 0}
}

// roundestDate prefers the start of a year, then of a month, a day, an hour and a minute.
func roundestDate(above, upTo float64) cut {
	const day = 24 * time.Hour
	last := time.Unix(int64(math.Round(upTo*day.Seconds())), 0).UTC()
	for _, start := range []struct {
		time.Time
		days float64
	}{
		{time.Date(last.Year(), 1, 1, 0, 0, 0, 0, time.UTC), 365},
		{time.Date(last.Year(), last.Month(), 1, 0, 0, 0, 0, time.UTC), 30},
		{last.Truncate(day), 1}, {last.Truncate(time.Hour), 1.0 / 24}, {last.Truncate(time.Minute), 1.0 / (24 * 60)},
	} {
		if v := float64(start.Unix()) / day.Seconds(); above < v && v <= upTo {
			return cut{v, start.days}
		}
	}
	return cut{upTo, 0}
}
