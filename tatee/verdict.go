package tatee

import (
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/infer"
)

// Verdict is what a [Contrast] shows, whichever direction is good. All advice follows from it.
type Verdict struct {
	// Average is where the headline effect lies, beside zero.
	Average Side
	// Differences lists each way in which the effect is shown to differ between rows, the plainest first.
	Differences []Difference
	// Fragile says that the effect would no longer be shown if a hidden confounder could be as strong as a measured one.
	Fragile bool
}

// Difference is some groups whose effects are shown not to be all the same.
type Difference struct {
	Source Source
	// By is the column of groups that were Asked for.
	By     string
	Groups []Group
}

// Name names one of the groups, so that it stands alone.
func (d Difference) Name(g Group) string {
	switch d.Source {
	case Asked:
		return d.By + " " + g.Label
	case Ranked:
		return "predicted rank " + g.Label
	}
	return g.Label
}

// Source says what parted some groups.
type Source int

// The sources.
const (
	Found  Source = iota // the search for groups in words
	Asked                // Config.By or Config.AlsoBy
	Ranked               // the model's predictions
)

// Side says where an interval lies, beside some mark.
type Side int

// The sides.
const (
	Unknown Side = iota // there is no interval
	Around
	Above
	Below
)

// SideOf returns where an estimate's interval lies.
func SideOf(e Estimate, mark float64) Side {
	switch {
	case !e.HasInterval:
		return Unknown
	case e.Lower > mark:
		return Above
	case e.Upper < mark:
		return Below
	}
	return Around
}

// Verdict returns what the contrast shows. The columns that were asked for share one test of size 5%.
func (c Contrast) Verdict() Verdict {
	v := Verdict{Average: SideOf(c.Headline(), 0)}
	if len(c.Found) > 0 {
		v.Differences = append(v.Differences, Difference{Source: Found, Groups: c.Found})
	}
	breakdowns := c.Breakdowns()
	for _, b := range breakdowns {
		if b.GroupsP != nil && *b.GroupsP < infer.TestSize/float64(len(breakdowns)) {
			v.Differences = append(v.Differences, Difference{Asked, b.By, b.Groups})
		}
	}
	if c.Heterogeneity.Detected {
		v.Differences = append(v.Differences, Difference{Source: Ranked, Groups: c.Quantiles})
	}
	if s := c.Sensitivity; s != nil && len(s.Benchmarks) > 0 {
		v.Fragile = v.Average != Around && s.Benchmarks[0].Strength >= s.IntervalRobustness
	}
	return v
}

// DiffersBy reports whether the effect is shown to differ between the groups of a column that was asked for.
func (v Verdict) DiffersBy(column string) bool {
	return slices.ContainsFunc(v.Differences, func(d Difference) bool { return d.Source == Asked && d.By == column })
}
