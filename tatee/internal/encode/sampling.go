package encode

import (
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/table"
)

// This file reads how the rows were sampled: which are used, their weights and their clusters.

// dropRows leaves out the rows of the table for which drop holds, and counts them in a notice.
func (s *Study) dropRows(why string, drop func(row int) bool) {
	before := len(s.TableRows)
	s.TableRows = slices.DeleteFunc(s.TableRows, drop)
	if dropped := before - len(s.TableRows); dropped > 0 {
		s.notef("Rows %s are left out: %d.", why, dropped)
	}
}

// chooseRows keeps the rows that can be compared, and makes a sample of them.
func (s *Study) chooseRows(data *table.Table, roles Roles, cells roleCells) error {
	arms, y := cells.arms, cells.y
	s.TableRows = make([]int, len(arms))
	for row := range arms {
		s.TableRows[row] = row
	}
	if cells.amounts != nil {
		s.dropRows("with no treatment", func(row int) bool { return math.IsNaN(cells.amounts[row]) })
		s.dropRows("with no instrument", func(row int) bool { return arms[row] == NoArm })
	}
	s.dropRows("with no treatment", func(row int) bool { return arms[row] == NoArm })
	s.dropRows("with another arm", func(row int) bool { return arms[row] == OtherArm })
	s.dropRows("with no outcome", func(row int) bool { return math.IsNaN(y[row]) })
	s.dropRows("with no status", func(row int) bool { return cells.status != nil && math.IsNaN(cells.status[row]) })
	weights, err := s.readWeights()
	if err != nil {
		return err
	}
	if err := s.requireRowsInEachArm(arms); err != nil {
		return s.suggestingDose(err)
	}
	if err := s.discover(data, roles, arms, y); err != nil {
		return err
	}
	if s.comparesWithinStrata() {
		if err := s.dropIncompleteStrata(arms); err != nil {
			return err
		}
		if err := s.requireRowsInEachArm(arms); err != nil {
			return err
		}
	}

	s.Design.Sample = design.Independent(gather(y, s.TableRows), gather(arms, s.TableRows), len(s.Schema.Arms.Labels))
	if weights != nil {
		s.Design.Weight = gather(weights, s.TableRows)
		largest := slices.Max(s.Design.Weight)
		for i := range s.Design.Weight {
			s.Design.Weight[i] /= largest // so that equal weights are exactly 1
		}
	}
	return s.readClusters()
}

func gather[T any](values []T, rows []int) []T {
	picked := make([]T, len(rows))
	for k, row := range rows {
		picked[k] = values[row]
	}
	return picked
}

// readWeights returns the table's weights, or nil if it has none. It leaves out the rows of no weight.
func (s *Study) readWeights() ([]float64, error) {
	column := s.columns.weights
	if column == nil {
		return nil, nil
	}
	weights, err := numbers(*column)
	if err != nil {
		return nil, fmt.Errorf("weights: %w", err)
	}
	for _, row := range s.TableRows {
		if math.IsNaN(weights[row]) {
			return nil, cellError(column, row, "the weight is missing; give every row one, or 0 to leave it out")
		}
		if weights[row] < 0 {
			return nil, cellError(column, row, "the weight is %v; weights cannot be negative", weights[row])
		}
	}
	s.dropRows("with a weight of 0", func(row int) bool { return weights[row] == 0 })
	return weights, nil
}

func (s *Study) requireRowsInEachArm(arms []int) error {
	labels := s.Schema.Arms.Labels
	counts := make([]int, len(labels))
	for _, row := range s.TableRows {
		counts[arms[row]]++
	}
	fewest := slices.Min(counts)
	switch {
	case fewest >= design.LeastPerArm:
		return nil
	case len(labels) == 2:
		return fmt.Errorf("there are %d treated rows (%q) and %d controls (%q) with an outcome; each arm needs at least %d",
			counts[1], labels[1], counts[0], labels[0], design.LeastPerArm)
	}
	return fmt.Errorf("the arm %q has %d rows with an outcome; each arm needs at least %d", labels[slices.Index(counts, fewest)], fewest, design.LeastPerArm)
}

// levelsOf numbers the levels of a column in the rows used, in the order in which
// they first occur. No cell may be missing, unless the column was taken for
// the strata without being named; those cells are then one more level. role says what a level is.
func (s *Study) levelsOf(column *table.Column, role string) (numbers []int, labels []string, err error) {
	const unseen = -1
	codes, all := column.Levels()
	all = append(all, "(missing)")
	numberOf := slices.Repeat([]int{unseen}, len(all))
	for _, row := range s.TableRows {
		code := int(codes[row])
		if code < 0 && column == s.columns.strata && s.strataWereFound {
			code = len(all) - 1
		}
		if code < 0 {
			return nil, nil, cellError(column, row, "the %s is missing; every row needs one", role)
		}
		if numberOf[code] == unseen {
			numberOf[code], labels = len(labels), append(labels, all[code])
		}
		numbers = append(numbers, numberOf[code])
	}
	return numbers, labels, nil
}

func (s *Study) readClusters() (err error) {
	column, d := s.columns.cluster, &s.Design
	if column == nil {
		return nil
	}
	var labels []string
	if d.Cluster, labels, err = s.levelsOf(column, "cluster"); err != nil {
		return err
	}
	for arm, members := range d.ByArm() {
		if d.Clusters(members) < 2 {
			return fmt.Errorf("the arm %q is in only one cluster, %q of column %q, so its effect cannot be told from that cluster's; each arm needs at least 2 clusters",
				s.Schema.Arms.Labels[arm], labels[d.Cluster[members[0]]], column.Name())
		}
	}
	return nil
}
