package encode

import (
	"math"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/table"
)

// This file finds rows that were assigned together, though no cluster was named.

// armsByGroup counts each group's rows in each arm.
type armsByGroup struct {
	grouping
	arms   int
	counts []float64
}

func (d discovery) armsBy(g grouping) armsByGroup {
	a := armsByGroup{grouping: g, arms: len(d.Schema.Arms.Labels)}
	a.counts = make([]float64, len(g.sizes)*a.arms)
	for k, row := range g.rows {
		a.in(g.of[k])[d.arms[row]]++
	}
	return a
}

func (a armsByGroup) in(group int) []float64 { return a.counts[group*a.arms:][:a.arms] }

// purity returns how nearly the rows of a group share an arm: Cohen's κ over pairs of
// them, which is 0 by chance and 1 if they always do. evidence is −log of the chance
// of groups so pure, if rows had their arms independently.
func (a armsByGroup) purity() (kappa, evidence float64) {
	shares := make([]float64, a.arms)
	for group := range a.sizes {
		floats.AddScaled(shares, 1/float64(len(a.rows)), a.in(group))
	}
	var observed, expected float64
	for group, size := range a.sizes {
		if size < 2 {
			continue
		}
		n, counts := float64(size), a.in(group)
		observed += n * (1 - (floats.Dot(counts, counts)-n)/(n*(n-1)))
		expected += n * (1 - floats.Dot(shares, shares))
		if floats.Max(counts) == n {
			chance := 0.0
			for _, share := range shares {
				chance += math.Pow(share, n)
			}
			evidence -= math.Log(max(chance, 1e-300))
			continue
		}
		// The log-likelihood ratio, less a price for choosing the group's own shares.
		gain := -float64(a.arms) * math.Log(n+1)
		for arm, count := range counts {
			gain += count * math.Log(max(count, 1)/n/max(shares[arm], 1e-300))
		}
		evidence += max(gain, 0)
	}
	return 1 - observed/expected, evidence
}

// The least κ that counts as fixing the arm, which allows for a few rows that crossed over,
// and the least evidence: in the screening sample, and in all rows, where it is odds of 500 million to one.
const leastPurity, screeningEvidence, fullEvidence = 0.85, 3, 20

func (a armsByGroup) fixTheArm(leastEvidence float64) bool {
	kappa, evidence := a.purity()
	return kappa >= leastPurity && evidence >= leastEvidence
}

// groupsOfEachArm counts the groups in which each arm is the commonest.
func (a armsByGroup) groupsOfEachArm() []float64 {
	groups := make([]float64, a.arms)
	for group := range a.sizes {
		groups[floats.MaxIdx(a.in(group))]++
	}
	return groups
}

// followAThreshold reports whether the arm changes far less often along the values than by
// chance, as under a rule such as "from age 65". That is a lack of overlap, and no clustering.
func (a armsByGroup) followAThreshold() bool {
	order, changes := a.inOrder(), 0
	for k := 1; k < len(order); k++ {
		if floats.MaxIdx(a.in(order[k])) != floats.MaxIdx(a.in(order[k-1])) {
			changes++
		}
	}
	groups, n := a.groupsOfEachArm(), float64(len(a.sizes))
	byChance := (n - 1) * (1 - floats.Dot(groups, groups)/(n*n))
	return changes < a.arms || float64(changes) < byChance/4
}

// groupName matches the name of a column that numbers such groups as are assigned together.
var groupName = regexp.MustCompile(`(?i)^(school|class(room)?|store|shop|village|cluster|site|hospital|clinic|household|person|subject|patient|user|customer)[ _.-]?(id|no|num|number|code)?$`)

// findClusters takes the coarsest column whose repeated values fix the arm, or else rows that are copies.
func (d discovery) findClusters() {
	var best *suspect
	var bestGroups grouping
	leastCost := math.Inf(1)
	for k, c := range d.suspects {
		if !d.armsBy(c.screened).fixTheArm(screeningEvidence) {
			continue
		}
		g := d.armsBy(groupBy(c.values, d.TableRows))
		named := identifierName.MatchString(c.Name()) || groupName.MatchString(c.Name())
		// A column that the user left out may be an effect of the treatment, with a few values in each arm.
		leastGroups := 5.0
		if c.covariate {
			leastGroups = 2
		}
		if !canBeClusters(g) || floats.Min(g.groupsOfEachArm()) < leastGroups || c.ordered && !named && g.followAThreshold() {
			continue
		}
		// A measured value may be shared by chance, so an identifier wins unless it has far more groups.
		cost := float64(len(g.sizes))
		if !named {
			cost *= 1.15
		}
		if !named && c.ordered && !g.isWhole() {
			cost *= 1.15
		}
		if cost < leastCost {
			best, bestGroups, leastCost = &d.suspects[k], g.grouping, cost
		}
	}
	if best == nil {
		d.findCopiedRows()
		return
	}
	d.takeAsClusters(best.Name(), bestGroups)
	d.clusterIsCovariate = best.ordered && !identifierName.MatchString(best.Name()) && (best.dates || !bestGroups.isWhole() || d.trends(bestGroups))
	d.notef("Rows with the same %q share their arm far beyond chance, so its %d values are taken as clusters. To choose others, name them with --cluster (Config.Cluster).",
		best.Name(), len(bestGroups.sizes))
}

func canBeClusters(g armsByGroup) bool {
	_, rows := g.repeated()
	return 20*rows >= len(g.rows) && g.fixTheArm(fullEvidence)
}

// trends reports whether the groups' outcomes or arms rise or fall with their values, as they would not with mere codes.
func (d discovery) trends(g grouping) bool {
	outcomes, controls := make([]float64, len(g.sizes)), make([]float64, len(g.sizes))
	for k, row := range g.rows {
		group := g.of[k]
		outcomes[group] += d.y[row] / float64(g.sizes[group])
		controls[group] = float64(min(d.arms[row], 1))
	}
	order := g.inOrder()
	return slices.ContainsFunc([][]float64{outcomes, controls}, func(means []float64) bool {
		return math.Abs(stat.Correlation(gather(g.values, order), gather(means, order), nil))*math.Sqrt(float64(len(order))) > 3
	})
}

// copiedRows names the clusters that are no column's.
const copiedRows = "(copied rows)"

// findCopiedRows takes rows as clusters if they agree in every covariate, or else in those and the
// outcome, and then in the arm beyond chance. Rows that agree by chance differ in their arms.
func (d discovery) findCopiedRows() {
	patterns := func(rows []int, withOutcome bool) armsByGroup {
		var columns [][]float64
		for _, c := range d.suspects {
			numbersTheRows := len(c.screened.sizes) == len(d.screen) && c.screened.isWhole()
			if c.covariate && !numbersTheRows {
				columns = append(columns, c.values)
			}
		}
		if withOutcome {
			columns = append(columns, d.y)
		}
		return d.armsBy(groupByAll(columns, rows))
	}
	for _, withOutcome := range []bool{false, true} {
		screened := patterns(d.screen, withOutcome)
		if len(screened.sizes) == len(d.screen) {
			return
		}
		if !screened.fixTheArm(screeningEvidence) {
			continue
		}
		// A few patterns that fix the arm are a rule, or an effect with no noise.
		if g := patterns(d.TableRows, withOutcome); canBeClusters(g) && floats.Min(g.groupsOfEachArm()) >= 20 {
			d.takeAsClusters(copiedRows, g.grouping)
			d.notef("Only %d of the %d rows differ, so the copies of a row are taken as one cluster. To choose others, name them with --cluster (Config.Cluster).", len(g.sizes), len(g.rows))
			return
		}
	}
}

// takeAsClusters makes the groups a column of clusters, under the given name.
func (d discovery) takeAsClusters(name string, g grouping) {
	d.columns.cluster = new(groupColumn(name, g, len(d.arms)))
}

// groupColumn returns a column of so many rows, with the number of each one's group.
func groupColumn(name string, g grouping, tableRows int) table.Column {
	numbers := make([]float64, tableRows)
	for k, row := range g.rows {
		numbers[row] = float64(g.of[k])
	}
	return table.Numbers(name, numbers)
}
