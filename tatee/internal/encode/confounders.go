package encode

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// This file finds a confounder of many levels. A learner cannot adjust for it as
// labels, since each has few rows, or as a number, if that is only a code.

// leastLevels is the fewest repeated levels that are many.
const leastLevels = 20

// units are the independent parts of a column's levels: the rows, or a cluster's rows within a level.
type units struct {
	// level and rows have each unit's level, and its rows of the table.
	level []int
	rows  [][]int
	// sizes counts each level's units, and next gives the level of the next value, if the values have an order.
	sizes, next []int
}

func (d discovery) unitsOf(c suspect, rows []int, clusters []float64) units {
	levels := groupBy(c.values, rows)
	parts := grouping{of: make([]int, len(rows)), sizes: make([]int, len(rows))}
	for k := range rows {
		parts.of[k] = k
	}
	if clusters != nil {
		parts = levels.refinedBy(clusters)
	}
	u := units{level: make([]int, len(parts.sizes)), rows: make([][]int, len(parts.sizes)), sizes: make([]int, len(levels.sizes))}
	for k, unit := range parts.of {
		if u.rows[unit] == nil {
			u.level[unit] = levels.of[k]
			u.sizes[levels.of[k]]++
		}
		u.rows[unit] = append(u.rows[unit], rows[k])
	}
	if c.ordered {
		u.next = make([]int, len(levels.sizes))
		order := levels.inOrder()
		for k, level := range order {
			u.next[level] = order[(k+1)%len(order)]
		}
	}
	return u
}

// centred returns each unit's mean of a value of the rows, less the mean of those means.
func (u units) centred(value func(row int) float64) []float64 {
	means := make([]float64, len(u.rows))
	for unit, rows := range u.rows {
		for _, row := range rows {
			means[unit] += value(row) / float64(len(rows))
		}
	}
	floats.AddConst(-stat.Mean(means, nil), means)
	return means
}

// levelCovariance returns, in standard errors, the covariance of a and b between different
// units of one level. If the values have an order it first takes away that between
// neighbouring levels, which a smooth function of the value would explain, and it returns 0
// unless a quarter is left. The standard error is from the spread over levels, so no few levels can decide.
func (u units) levelCovariance(a, b []float64) float64 {
	sumA, sumB, own := make([]float64, len(u.sizes)), make([]float64, len(u.sizes)), make([]float64, len(u.sizes))
	for unit, level := range u.level {
		sumA[level], sumB[level], own[level] = sumA[level]+a[unit], sumB[level]+b[unit], own[level]+a[unit]*b[unit]
	}
	var whole, rough, squares float64
	for level, size := range u.sizes {
		if size < 2 {
			continue
		}
		n, neighbouring := float64(size), 0.0
		within := (sumA[level]*sumB[level] - own[level]) / (n * (n - 1))
		if u.next != nil {
			next := u.next[level]
			neighbouring = (sumA[level]*sumB[next] + sumA[next]*sumB[level]) / (2 * n * float64(u.sizes[next]))
		}
		weight := min(n-1, 5) // a larger level says little more about how levels differ
		term := weight * (within - neighbouring)
		whole, rough, squares = whole+weight*within, rough+term, squares+term*term
	}
	if !(rough/whole > 0.25) {
		return 0
	}
	return rough / math.Sqrt(squares)
}

// confounding returns how strongly a column's levels carry both the arm and the outcome, in
// standard errors. It is that of their covariance, which is the bias of ignoring the levels.
// That counts double once the levels are known to carry one of the two.
func (d discovery) confounding(c suspect, rows []int, clusters []float64) (strength float64) {
	u := d.unitsOf(c, rows, clusters)
	outcome := u.centred(func(row int) float64 { return d.y[row] })
	inOutcome := u.levelCovariance(outcome, outcome)
	for arm := 1; arm < len(d.Schema.Arms.Labels); arm++ {
		treated := u.centred(func(row int) float64 { return indicator(d.arms[row] == arm) })
		both := math.Abs(u.levelCovariance(treated, outcome))
		if inArm := u.levelCovariance(treated, treated); max(inOutcome, inArm) > leastConfounding {
			both = max(2*both, min(inOutcome, inArm))
		}
		strength = max(strength, both)
	}
	return strength
}

// leastConfounding is the strength that chance gives about one column in 100,000.
const leastConfounding = 4.4

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// hasManyLevels reports whether a column could be codes or labels that are too many or too small for an input each.
func (c suspect) hasManyLevels(rows int) bool {
	repeated, _ := c.screened.repeated()
	levels := len(c.screened.sizes)
	if c.ordered {
		return repeated >= leastLevels && (c.dates || c.screened.isWhole())
	}
	return repeated >= leastLevels && (levels > MaxLevels || rows < leastMeanRows*levels)
}

// findStrata takes a confounder of many levels as the strata. The finest serves for any that it lies within.
func (d discovery) findStrata() error {
	var clusters []float64
	if d.columns.cluster != nil {
		clusters = cellsOf(*d.columns.cluster, true).values
	}
	var found []suspect
	for _, c := range d.suspects {
		own := clusters
		if c.Name() == nameOf(d.columns.cluster) {
			if kappa, _ := d.armsBy(c.screened).purity(); kappa >= leastPurity {
				continue // the arms cannot be compared within it
			}
			own, c.covariate = nil, true
		}
		if c.covariate && c.hasManyLevels(len(d.TableRows)) && d.confounding(c, d.screen, own) > leastConfounding/3 && d.confounding(c, d.TableRows, own) > leastConfounding {
			c.screened = groupBy(c.values, d.TableRows)
			found = append(found, c)
		}
	}
	if len(found) == 0 {
		return nil
	}
	if d.columns.strata == nil {
		finest := slices.MaxFunc(found, func(a, b suspect) int { return len(a.screened.sizes) - len(b.screened.sizes) })
		d.columns.strata, d.strataWereFound = &finest.Column, true
		d.notef("Both the arm and the outcome differ between the %d levels of %q, so the arms are compared within them, as --strata does.", len(finest.screened.sizes), finest.Name())
	}
	strata := groupBy(cellsOf(*d.columns.strata, true).values, d.TableRows)
	for _, c := range found {
		if len(strata.refinedBy(c.values).sizes) > len(strata.sizes) {
			return fmt.Errorf("the columns %q and %q each have many levels, and both the arm and the outcome differ between them; only one such column can be adjusted for, "+
				"so join the two into one, or leave one out with --exclude (Config.Exclude)", d.columns.strata.Name(), c.Name())
		}
	}
	return nil
}
